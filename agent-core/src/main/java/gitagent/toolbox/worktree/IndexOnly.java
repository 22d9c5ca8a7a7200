package gitagent.toolbox.worktree;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.diff.EntryChange;
import gitagent.diff.LineCount;
import gitagent.diff.Lines;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.text.Words;
import gitagent.tool.Loss;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Staged lines that are in neither HEAD nor the work tree, which go when the entry is replaced. */
final class IndexOnly {
  private static final Pattern HUNK =
      Pattern.compile("@@ -(\\d+)(?:,(\\d+))? \\+(\\d+)(?:,(\\d+))? @@");

  private IndexOnly() {}

  static List<Loss> losses(Repo repo, List<Status.Change> changes) {
    Set<String> twice =
        changes.stream()
            .filter(
                c -> c.index() != '.' && c.index() != 'D' && c.worktree() != '.' && !c.submodule())
            .map(Status.Change::path)
            .collect(Collectors.toSet());
    if (twice.isEmpty()) {
      return List.of();
    }
    List<Loss> losses = new ArrayList<>();
    for (EntryChange change :
        EntryChange.toIndex(repo, LineCount.base(repo), twice::contains).values()) {
      String path = change.path();
      // Both sets count the lines of the staged version.
      BitSet added = lines(repo, GitCommand.of("diff", "--cached"), path, 3);
      added.and(lines(repo, GitCommand.of("diff"), path, 1));
      if (!added.isEmpty()) {
        losses.add(
            new Loss(
                "the staged version of "
                    + path
                    + " ("
                    + Words.count(added.cardinality(), "line")
                    + " found nowhere else)",
                "staged " + path + " " + change.after().id()));
      }
    }
    return losses;
  }

  /**
   * The lines that a diff's hunks cover on one side, whose start is the given group of a header.
   */
  private static BitSet lines(Repo repo, GitCommand diff, String path, int side) {
    GitCommand hunks =
        diff.with("--text", "--unified=0", "--inter-hunk-context=0").paths(List.of(path));
    return repo.read(
        hunks,
        out -> {
          BitSet covered = new BitSet();
          Lines lines = new Lines(out, 100);
          for (byte[] line = lines.next(); line != null; line = lines.next()) {
            Matcher hunk = HUNK.matcher(new String(line, UTF_8));
            if (hunk.lookingAt()) {
              int start = Integer.parseInt(hunk.group(side));
              covered.set(
                  start,
                  start + Integer.parseInt(Objects.requireNonNullElse(hunk.group(side + 1), "1")));
            }
          }
          return covered;
        });
  }
}
