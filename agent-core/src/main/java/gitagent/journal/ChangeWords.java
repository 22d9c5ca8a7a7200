package gitagent.journal;

import gitagent.git.Commit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The lines of an undo's preview. */
final class ChangeWords {
  private static final int LISTED = 100;

  private ChangeWords() {}

  static List<String> of(List<Change> changes) {
    Set<Key> keys = changes.stream().map(Change::key).collect(Collectors.toSet());
    List<String> all =
        changes.stream()
            .filter(c -> !c.is(Part.INDEX) || !keys.contains(new Key(Part.FILE, c.name())))
            .sorted(Comparator.comparing((Change c) -> c.key().part()))
            .map(
                c ->
                    c.is(Part.FILE) && keys.contains(new Key(Part.INDEX, c.name()))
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

  private static String line(Change change) {
    if (change.key().isIncidental()) {
      return "";
    }
    String what = change.key().words();
    String verb =
        change.to().isEmpty() ? "remove " : change.from().isEmpty() ? "bring back " : "restore ";
    return switch (change.key().part()) {
      case HEAD -> {
        Head to = Head.parse(change.to());
        boolean same = !to.ref().isEmpty() && to.ref().equals(Head.parse(change.from()).ref());
        yield same ? "" : (to.ref().isEmpty() ? "detach HEAD at " : "switch to ") + to.words();
      }
      case REF ->
          change.to().isEmpty() || change.to().startsWith(GitParts.SYMBOLIC)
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
      case CONFIG -> verb + what;
      case INDEX -> "restore " + what;
      case FILE ->
          !change.isDirectory()
              ? verb + what
              : verb + what + (change.to().isEmpty() ? "/ if it is empty" : "/");
      case STATE -> change.isDirectory() ? "" : state(change);
    };
  }

  private static String state(Change change) {
    if (change.name().startsWith("git-agent")) {
      return "restore git-agent's notes on stashes and parked work";
    }
    return change.name().equals("config.worktree") || change.name().startsWith("info/")
        ? "restore " + change.key().words()
        : "restore the state of the merge, rebase or other operation";
  }
}
