package gitagent.toolbox.history;

import gitagent.git.Blobs;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.TreeMerge;
import gitagent.text.Words;
import gitagent.tool.Loss;
import gitagent.tool.Plan;
import gitagent.tool.Step;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The plans and the command of replaying commits. */
public final class Rebase {
  private Rebase() {}

  /** A rebase that does only what is shown, whatever the {@code rebase.*} settings ask for. */
  static GitCommand command(Repo repo) {
    return bare(repo)
        .with("--merge", "--no-autostash", "--no-autosquash")
        .with(
            "--no-update-refs", "--no-rebase-merges", "--no-fork-point", "--no-rerere-autoupdate");
  }

  /** With {@code commit.cleanup=strip}, replaying would drop the "#" lines of every message. */
  static GitCommand bare(Repo repo) {
    return repo.config("commit.cleanup").equals(Optional.of("strip"))
        ? GitCommand.of("-c", "commit.cleanup=whitespace", "rebase")
        : GitCommand.of("rebase");
  }

  /** Moves the branch's own commits onto a commit that it does not contain yet. */
  static Plan onto(Repo repo, String name, String onto) {
    return onto(repo, name, onto, onto, false);
  }

  /** The same, leaving behind the commits up to {@code upstream}. */
  static Plan onto(Repo repo, String name, String onto, String upstream, boolean keepMerges) {
    Head head = new Head(repo);
    List<Commit> own = head.beyond(List.of(onto, upstream));
    List<Loss> merges = mergesAmong(own);
    String what =
        Words.count(own.size() - merges.size(), "commit") + " of " + head.name() + " onto " + name;
    Step step =
        Step.git(
                own.isEmpty() ? "Move " + head.name() + " to " + name : "Rebase " + what,
                command(repo)
                    .withIf(keepMerges, "--rebase-merges")
                    .withIf(!upstream.equals(onto), "--onto", onto)
                    .with(upstream))
            .detailed(Head.listing(own))
            .losing(merges);
    List<Commit> all = upstream.equals(onto) ? own : head.beyond(List.of(onto));
    Set<Commit> replayed = Set.copyOf(own);
    step =
        step.losing(
            all.stream().filter(commit -> !replayed.contains(commit)).map(Loss::of).toList());
    step = all.isEmpty() ? head.advancing(step, List.of()) : head.rewriting(step, all);
    TreeMerge whole = TreeMerge.foresee(repo, head.commit(), onto);
    Set<String> written = touched(repo, onto);
    written.addAll(whole.changed());
    if (keepMerges) {
      // Each side branch is replayed from a checkout of its own base.
      Set<String> hashes = own.stream().map(Commit::hash).collect(Collectors.toSet());
      own.stream()
          .flatMap(commit -> commit.parents().stream())
          .filter(parent -> !hashes.contains(parent))
          .distinct()
          .forEach(base -> written.addAll(Blobs.differing(repo, head.commit(), base)));
    }
    return new Arrival(repo, "rebase", List.copyOf(written), whole.conflicts(), List.of(onto))
        .plan(
            step,
            (after, output) ->
                Head.outcome(
                    after,
                    own.isEmpty()
                        ? "Moved " + head.name() + " to " + name + "."
                        : "Rebased " + what + ".",
                    "onto",
                    name,
                    "commits",
                    own.size() - merges.size()));
  }

  /** A rebase drops a merge commit or merges afresh, so what was resolved in it goes. */
  public static List<Loss> mergesAmong(List<Commit> commits) {
    return commits.stream()
        .filter(commit -> commit.parents().size() > 1)
        .map(
            c ->
                new Loss(
                    "merge commit " + c.oneLine() + ", with any conflict resolution in it",
                    Loss.commitKey(c.hash())))
        .toList();
  }

  /** The paths written by checking out a commit and replaying HEAD's commits on it. */
  static Set<String> touched(Repo repo, String start) {
    String head = new Head(repo).commit();
    Set<String> paths = new TreeSet<>(Blobs.differing(repo, head, start));
    paths.addAll(Blobs.touchedBy(repo, List.of(head, "^" + start)));
    return paths;
  }
}
