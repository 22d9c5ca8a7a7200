package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.contract.Effect;
import gitagent.contract.Forecast;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.patch.FileDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the diffs of a forecast, for as long as there is room. */
final class DiffCollector {
  private static final int MOST_PIECES = 30;
  private static final int ROOM = 48 << 10;

  private final Repo repo;
  private final List<Forecast.Piece> pieces = new ArrayList<>();
  private int room = ROOM;
  private boolean cut;

  DiffCollector(Repo repo) {
    this.repo = repo;
  }

  Forecast.Diffs diffs(boolean more) {
    return new Forecast.Diffs(pieces, cut || more);
  }

  /** How a step's commits change what HEAD holds. */
  void addCommitted(Effect effect) {
    if (hasRoom()) {
      String from =
          ObjectFormat.orEmptyTree(repo, Objects.toString(effect.head().from().commit(), null));
      add(
          Forecast.Source.COMMIT,
          "",
          read(GitCommand.of("diff", from, String.valueOf(effect.head().to().commit()))));
    }
  }

  void addDropped(String hash, Forecast.Source source) {
    if (!hasRoom()) {
      return;
    }
    Commit commit = repo.commit(hash);
    GitCommand show = GitCommand.of("show", "--format=", "--no-notes");
    if (source == Forecast.Source.STASH) {
      // A stash's third parent holds its untracked files.
      String untracked =
          commit.parents().size() > 2 ? read(show.with("--root", commit.parents().get(2))) : "";
      add(source, commit.subject(), read(GitCommand.of("diff", hash + "^", hash)) + untracked);
    } else {
      add(source, commit.oneLine(), read(show.with("--root", "--diff-merges=first-parent", hash)));
    }
  }

  /** Only names the file if either version has no text. */
  void addFile(
      Forecast.Source source, RepoPath path, @Nullable String before, @Nullable String after) {
    if (hasRoom()) {
      // The piece names the file, and a name in the diff could pass for lines of it.
      String diff = before == null || after == null ? "" : FileDiff.of(repo, "file", before, after);
      add(source, path.toString(), diff.substring(diff.indexOf("\n@@ ") + 1));
    }
  }

  private boolean hasRoom() {
    cut |= pieces.size() == MOST_PIECES;
    return !cut;
  }

  private String read(GitCommand command) {
    byte[] start =
        repo.stream(command.with("-M", "--submodule=short", "--"), out -> out.readNBytes(room + 1))
            .out();
    cut |= start.length > room;
    return new String(start, UTF_8);
  }

  private void add(Forecast.Source source, String name, String diff) {
    cut |= diff.length() > room;
    String text = cut ? diff.substring(0, diff.lastIndexOf('\n', room - 1) + 1) : diff;
    room -= text.length();
    pieces.add(new Forecast.Piece(source, name, text));
  }
}
