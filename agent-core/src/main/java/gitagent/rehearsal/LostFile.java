package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.contract.Effect;
import gitagent.contract.Forecast;
import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.git.TreeListing;
import gitagent.host.Exit;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a file whose uncommitted content a step drops, kept before a later step can write
 * over them. A text is null if it is binary, too large or unreadable.
 *
 * @param staged the blob in the index before the step, if the path had exactly one
 */
record LostFile(
    RepoPath path,
    Effect effect,
    @Nullable ObjectId staged,
    @Nullable String before,
    @Nullable String after) {
  private static final int MOST_BYTES = 1 << 20;

  static LostFile of(RepoPath path, Effect effect, Difference difference, UncommittedWork work) {
    List<IndexEntry> entries = work.at(path);
    return new LostFile(
        path,
        effect,
        entries.size() == 1 && !entries.get(0).isConflicted() ? entries.get(0).id() : null,
        read(difference.earlier.locate(path)),
        read(path.in(difference.repo.root())));
  }

  /** Adds the work as it shows among the changes: first what is staged, and then what is not. */
  void addTo(DiffCollector diffs, Repo shadow) {
    ObjectId committed =
        TreeListing.at(shadow, effect.head().from().commit(), Set.of(path)).get(path);
    boolean stagedGoes =
        staged != null && effect.index().containsKey(path) && !staged.equals(committed);
    if (stagedGoes) {
      diffs.addFile(Forecast.Source.STAGED, path, read(shadow, committed), read(shadow, staged));
    }
    Transition<FileState> file = effect.files().get(path);
    if (file == null || !file.changes()) {
      return;
    }
    // Where HEAD moves, the file also changes by commits, which are not the person's edits.
    String base =
        staged != null && (stagedGoes || effect.head().changes()) ? read(shadow, staged) : after;
    if (staged == null && committed == null && isIgnored(shadow.original())) {
      diffs.addFile(Forecast.Source.FILE, path, null, null);
    } else if (!stagedGoes || before == null || !before.equals(base)) {
      diffs.addFile(Forecast.Source.FILE, path, base, before);
    }
  }

  /** Such a file may hold credentials, and its lines are shown nowhere else either. */
  private boolean isIgnored(Repo real) {
    GitCommand check = GitCommand.of("check-ignore", "--no-index", "-z", "--stdin");
    return real.attempt(check.input(RawRecords.feed(List.of("./" + path.raw()), '\0'))).ok();
  }

  private static @Nullable String read(Path file) {
    try {
      if (Files.isSymbolicLink(file)) {
        return Files.readSymbolicLink(file).toString();
      } else if (!Files.isRegularFile(file)) {
        return "";
      }
      return Files.size(file) > MOST_BYTES ? null : text(Files.readAllBytes(file));
    } catch (IOException unreadable) {
      return null;
    }
  }

  private static @Nullable String read(Repo repo, @Nullable ObjectId blob) {
    if (blob == null) {
      return "";
    }
    Exit<byte[]> read =
        repo.stream(
            GitCommand.of("cat-file", "blob", blob.hex()), out -> out.readNBytes(MOST_BYTES + 1));
    return read.ok() && read.out().length <= MOST_BYTES ? text(read.out()) : null;
  }

  /** Line endings are evened out, since git may convert them between a file and its blob. */
  private static @Nullable String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf('\0') >= 0 ? null : text.replace("\r\n", "\n");
  }
}
