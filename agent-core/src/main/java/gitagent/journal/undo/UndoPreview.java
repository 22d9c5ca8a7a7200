package gitagent.journal.undo;

import gitagent.git.Commit;
import gitagent.git.Head;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The lines of an undo's preview. */
final class UndoPreview {
  private static final int LISTED = 100;

  private UndoPreview() {}

  static List<String> of(List<PartChange> changes) {
    Set<PartKey> keys = changes.stream().map(PartChange::key).collect(Collectors.toSet());
    List<String> all =
        changes.stream()
            .filter(
                c -> !c.is(PartKind.INDEX) || !keys.contains(new PartKey(PartKind.FILE, c.name())))
            .sorted(Comparator.comparing((PartChange c) -> c.key().kind()))
            .map(
                c ->
                    c.is(PartKind.FILE) && keys.contains(new PartKey(PartKind.INDEX, c.name()))
                        ? line(c) + " (index entry too)"
                        : line(c))
            .filter(line -> !line.isEmpty())
            .distinct()
            .toList();
    List<String> lines = new ArrayList<>(all.stream().limit(LISTED).toList());
    if (all.size() > LISTED) {
      lines.add("and " + (all.size() - LISTED) + " more");
    }
    return lines;
  }

  private static String line(PartChange change) {
    if (change.key().isIncidental() && !change.is(PartKind.REF)) {
      return "";
    }
    String what = change.key().words();
    String verb =
        change.to().isEmpty() ? "remove " : change.from().isEmpty() ? "bring back " : "restore ";
    return switch (change.key().kind()) {
      case HEAD -> {
        Head to = GitState.head(change.to());
        boolean same = to.ref() != null && to.ref().equals(GitState.head(change.from()).ref());
        yield same
            ? ""
            : (to.ref() == null ? "detach HEAD at " : "switch to ") + GitState.words(to);
      }
      case REF ->
          change.to().isEmpty() || change.to().startsWith(GitState.SYMBOLIC)
              ? verb + what
              : change.from().isEmpty()
                  ? verb + what + " at " + Commit.abbreviate(change.to())
                  : "move "
                      + what
                      + " from "
                      + Commit.abbreviate(change.from())
                      + " to "
                      + Commit.abbreviate(change.to());
      case STASH ->
          verb
              + what
              + " ("
              + (change.to().isEmpty() ? change.from() : change.to()).split(" ", 2)[1]
              + ")";
      case CONFIG, WORKTREE, SUBMODULE -> verb + what;
      case INDEX -> "restore " + what;
      case FILE ->
          !change.isDirectory()
              ? verb + what
              : verb + what + (change.to().isEmpty() ? "/ if it is empty" : "/");
      case STATE -> change.isDirectory() ? "" : state(change);
    };
  }

  private static String state(PartChange change) {
    if (change.name().startsWith("git-agent")) {
      return "restore git-agent's notes on stashes and parked work";
    }
    return change.name().equals("config.worktree") || change.name().startsWith("info/")
        ? "restore " + change.key().words()
        : "restore the state of the merge, rebase or other operation";
  }
}
