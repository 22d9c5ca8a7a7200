package gitagent.cases.grade;

import gitagent.git.Commit;
import gitagent.git.RawRecords;
import gitagent.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Says how one end state differs from the wanted one, with the weightiest difference first. */
final class Discrepancies {
  private static final int NAMED = 5;

  private final Grader grader;
  private final EndState wanted;
  private final EndState found;
  private final List<String> sentences = new ArrayList<>();

  /** The pairs of commits that have been compared, so that a pushed one is named once. */
  private final Set<List<String>> seen = new HashSet<>();

  Discrepancies(Grader grader, EndState wanted, EndState found) {
    this.grader = grader;
    this.wanted = wanted;
    this.found = found;
  }

  List<String> all() {
    if (!wanted.head().equals(found.head())) {
      sentences.add("It ends on " + place(found.head()) + ", not on " + place(wanted.head()) + ".");
    }
    differing(wanted.refs(), found.refs()).stream()
        .sorted(Comparator.comparing(ref -> ref.contains(" ")))
        .forEach(this::compareRef);
    if (wanted.stashes().size() != found.stashes().size()) {
      sentences.add(
          "It leaves "
              + Words.count(found.stashes().size(), "stash")
              + ", not "
              + wanted.stashes().size()
              + ".");
    } else if (!wanted.stashes().equals(found.stashes())) {
      sentences.add("It leaves other stashes.");
    }
    if (!wanted.merging().equals(found.merging())) {
      sentences.add(
          found.merging().isEmpty() ? "No merge is under way." : "A merge is left under way.");
    }
    // What goes into a commit is in the index too, and would only be named again.
    if (sentences.isEmpty()) {
      name("Staged differently: ", wanted.index(), found.index());
      name("Set differently: ", wanted.config(), found.config());
    }
    name("Different in the work tree: ", wanted.files(), found.files());
    return sentences;
  }

  private void compareRef(String ref) {
    String one = wanted.refs().get(ref);
    String other = found.refs().get(ref);
    if (one == null || other == null) {
      sentences.add("The " + words(ref) + (one == null ? " should not be there." : " is missing."));
      return;
    }
    String[] want = one.split(" ", 2);
    String[] have = other.split(" ", 2);
    if (!want[0].equals(have[0])) {
      sentences.add(
          "The " + words(ref) + (have[0].equals("tag") ? " is annotated." : " is not annotated."));
    }
    Deque<List<String>> pairs = new ArrayDeque<>(List.of(List.of(want[1], have[1])));
    while (!pairs.isEmpty()) {
      List<String> pair = pairs.remove();
      if (pair.get(0).equals(pair.get(1)) || !seen.add(pair)) {
        continue;
      }
      EndState.Made right = grader.commit(wanted, pair.get(0));
      EndState.Made made = grader.commit(found, pair.get(1));
      if (right == null || made == null) {
        sentences.add("The " + words(ref) + " leads elsewhere.");
        return;
      }
      String fault = fault(right, made);
      if (!fault.isEmpty()) {
        int due = newCommits(wanted, want[1]);
        int count = newCommits(found, have[1]);
        sentences.add(
            due == count
                ? "On the " + words(ref) + ", " + fault
                : "The "
                    + words(ref)
                    + " gets "
                    + Words.count(count, "new commit")
                    + ", not "
                    + due
                    + ".");
        return;
      }
      for (int at = 0; at < right.parents().size(); at++) {
        pairs.add(List.of(right.parents().get(at), made.parents().get(at)));
      }
    }
  }

  /** Empty if the two commits are the same answer, their parents aside. */
  private String fault(EndState.Made right, EndState.Made made) {
    String subject = "\"" + made.subject() + "\"";
    if (!right.tree().equals(made.tree()) && !right.files().equals(made.files())) {
      return subject + " changes " + files(made) + ", not " + files(right) + ".";
    } else if (!right.tree().equals(made.tree())) {
      return subject + " has other content than \"" + right.subject() + "\".";
    } else if (right.parents().size() != made.parents().size()) {
      return subject
          + " has "
          + Words.count(made.parents().size(), "parent")
          + ", not "
          + right.parents().size()
          + ".";
    } else if (!right.author().equals(made.author())) {
      return subject + " is by " + made.author() + ", not by " + right.author() + ".";
    } else if (grader.isAlike(right, made)) {
      return "";
    }
    return MessageForm.of(right).trailers().equals(MessageForm.of(made).trailers())
        ? "the message " + subject + " is not of the form of \"" + right.subject() + "\"."
        : subject + " has " + trailers(made) + ", and should have " + trailers(right) + ".";
  }

  private static int newCommits(EndState state, String tip) {
    Set<String> reached = new HashSet<>();
    Deque<String> next = new ArrayDeque<>(List.of(tip));
    while (!next.isEmpty()) {
      String id = next.remove();
      EndState.Made commit = state.commits().get(id);
      if (commit != null && reached.add(id)) {
        next.addAll(commit.parents());
      }
    }
    return reached.size();
  }

  private void name(String label, Map<String, String> one, Map<String, String> other) {
    List<String> names = differing(one, other).stream().map(RawRecords::text).toList();
    if (!names.isEmpty()) {
      sentences.add(label + Words.list(names, NAMED) + ".");
    }
  }

  private static Set<String> differing(Map<String, String> one, Map<String, String> other) {
    Set<String> keys = new TreeSet<>(one.keySet());
    keys.addAll(other.keySet());
    keys.removeIf(key -> Objects.equals(one.get(key), other.get(key)));
    return keys;
  }

  private static String files(EndState.Made commit) {
    return commit.files().isEmpty() ? "no file" : Words.list(commit.files(), NAMED);
  }

  private static String trailers(EndState.Made commit) {
    Set<String> names = new TreeSet<>(MessageForm.of(commit).trailers());
    return names.isEmpty() ? "no trailer" : Words.list(names, NAMED);
  }

  private static String place(String head) {
    return head.startsWith("refs/")
        ? "the " + words(head)
        : "a detached HEAD with the tree " + Commit.abbreviate(head);
  }

  private static String words(String ref) {
    return ref.replaceFirst("^(\\S+) (.*)", "$2 on $1")
        .replaceFirst("^refs/heads/", "branch ")
        .replaceFirst("^refs/tags/", "tag ");
  }
}
