package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Moves refs, HEAD and the stash list. A ref moves only if it still has the value expected. */
final class RefRestore {
  private static final String REASON = "git-agent: undo";
  private static final GitCommand UPDATE = GitCommand.of("update-ref", "--no-deref", "-m", REASON);

  private final GitWriter git;

  RefRestore(GitWriter git) {
    this.git = git;
  }

  void move(List<Change> refs) {
    List<String> deletions = new ArrayList<>();
    List<String> updates = new ArrayList<>();
    for (Change ref : refs) {
      String expected = ref.from().startsWith(GitParts.SYMBOLIC) ? "" : " " + ref.from();
      if (ref.to().isEmpty()) {
        deletions.add("delete " + ref.name() + expected);
      } else if (!ref.to().startsWith(GitParts.SYMBOLIC)) {
        updates.add(
            ref.from().isEmpty()
                ? "create " + ref.name() + " " + ref.to()
                : "update " + ref.name() + " " + ref.to() + expected);
      }
    }
    // Apart, since one transaction cannot replace the branch a/b with the branch a.
    for (List<String> batch : List.of(deletions, updates)) {
      if (!batch.isEmpty()) {
        git.run(UPDATE.with("--stdin").input(Records.feed(batch, '\n')));
      }
    }
    for (Change ref : refs) {
      if (ref.to().startsWith(GitParts.SYMBOLIC)) {
        String target = ref.to().substring(GitParts.SYMBOLIC.length());
        git.run(GitCommand.of("symbolic-ref", Names.text(ref.name()), Names.text(target)));
      }
    }
  }

  void moveHead(Change change) {
    Head from = Head.parse(change.from());
    Head to = Head.parse(change.to());
    // `git switch -` reads this wording from the reflog.
    String reason = "checkout: moving from " + from.words() + " to " + to.words();
    if (to.ref().isEmpty()) {
      git.run(GitCommand.of("update-ref", "--no-deref", "-m", reason, "HEAD", to.commit()));
    } else if (!to.ref().equals(from.ref())) {
      git.run(GitCommand.of("symbolic-ref", "-m", reason, "HEAD", Names.text(to.ref())));
    }
  }

  /** Puts each stash back in its old place, among any that have been made since. */
  void restack(List<Change> changes, List<String> oldOrder) {
    if (changes.isEmpty()) {
      return;
    }
    Map<String, String> values = GitParts.stashes(git.repo());
    List<String> have = new ArrayList<>(values.keySet());
    Collections.reverse(have);
    List<String> want = new ArrayList<>(have);
    changes.forEach(change -> want.remove(change.name()));
    for (Change change : changes) {
      if (!change.to().isEmpty()) {
        values.put(change.name(), change.to());
        want.add(place(change.name(), want, oldOrder), change.name());
      }
    }
    int kept = 0;
    List<Integer> dropped = new ArrayList<>();
    for (int i = 0; i < have.size(); i++) {
      if (kept < want.size() && want.get(kept).equals(have.get(i))) {
        kept++;
      } else {
        dropped.add(i);
      }
    }
    int top = have.size() - 1;
    for (int position : dropped) {
      git.run(GitCommand.of("stash", "drop", "-q", "stash@{" + (top - position) + "}"));
    }
    for (String name : want.subList(kept, want.size())) {
      String[] entry = Objects.requireNonNull(values.get(name)).split(" ", 2);
      git.run(
          GitCommand.of("update-ref", "--create-reflog")
              .withIf(!entry[1].isEmpty(), "-m", entry[1])
              .with("refs/stash", GitParts.stashCommit(name))
              .variable("GIT_COMMITTER_DATE", entry[0]));
    }
  }

  /** Just above the stashes that were older, in a list that has the oldest first. */
  private static int place(String name, List<String> list, List<String> oldOrder) {
    int rank = oldOrder.indexOf(name);
    if (rank < 0) {
      return list.size();
    }
    return oldOrder.subList(rank + 1, oldOrder.size()).stream()
            .mapToInt(list::indexOf)
            .max()
            .orElse(-1)
        + 1;
  }
}
