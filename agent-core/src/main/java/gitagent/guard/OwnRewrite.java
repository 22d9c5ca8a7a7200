package gitagent.guard;

import gitagent.contract.Effect;
import gitagent.contract.Loss;
import gitagent.contract.Preview;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.git.Commit;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Recognises the everyday rewrite: one step that only replaces a person's own commits, on a branch
 * of their own, by new versions. Amending is one such step, and pushing the result is another.
 */
final class OwnRewrite {
  private static final String COMMIT = Loss.sourceOf("");

  private OwnRewrite() {}

  /** Whether the plan is that and nothing more, so that the question about the loss says it all. */
  static boolean isAllOf(Preview preview, Repo repo) {
    List<Step> changes = preview.steps().stream().filter(step -> step.risk() != Risk.READ).toList();
    if (changes.size() != 1 || changes.get(0).losses().isEmpty()) {
      return false;
    }
    Step step = changes.get(0);
    String branch = repo.branch().orElse(null);
    if (branch == null
        || branch.matches("main|master")
        || !step.losses().stream().allMatch(loss -> loss.key().startsWith(COMMIT))
        || !step.pushes().stream().allMatch(push -> push.ref().equals("refs/heads/" + branch))) {
      return false;
    }
    Set<String> lost =
        step.losses().stream()
            .map(loss -> loss.key().substring(COMMIT.length()))
            .collect(Collectors.toSet());
    List<Commit> own =
        repo.log(lost, othersOnRemotes(branch, repo)).stream()
            .filter(commit -> lost.contains(commit.hash()))
            .filter(
                commit ->
                    repo.config("user.email").filter(commit.email()::equalsIgnoreCase).isPresent())
            .toList();
    // What the person pushed from another machine is theirs too, but they have not rewritten it
    // here.
    return own.size() == lost.size()
        && Reflog.onceHeld(repo, branch, lost)
        && areReplaced(own, step, repo);
  }

  /** The tips of the remotes' other branches. What they hold is shared. */
  private static List<String> othersOnRemotes(String branch, Repo repo) {
    return repo.refs().entrySet().stream()
        .filter(ref -> ref.getKey().startsWith("refs/remotes/"))
        .filter(ref -> !ref.getKey().replaceFirst("refs/remotes/[^/]+/", "").equals(branch))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** A new version keeps the author and the date, and the subject or the parents. */
  private static boolean areReplaced(List<Commit> old, Step step, Repo repo) {
    List<String> pushed =
        step.pushes().stream().flatMap(push -> Stream.ofNullable(push.commit())).toList();
    List<Commit> fresh = new ArrayList<>(repo.log(pushed, old.stream().map(Commit::hash).toList()));
    Effect effect = step.effect();
    fresh.addAll(effect == null ? List.of() : effect.made());
    return old.stream().allMatch(was -> fresh.stream().anyMatch(now -> isVersionOf(was, now)));
  }

  private static boolean isVersionOf(Commit was, Commit now) {
    return now.email().equals(was.email())
        && now.date().equals(was.date())
        && (now.subject().equals(was.subject()) || now.parents().equals(was.parents()));
  }
}
