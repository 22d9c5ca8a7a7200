package gitagent.toolbox.history;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.TreeMerge;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Loss;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import java.util.List;
import java.util.Set;

final class DropCommit implements HistoryTool<DropCommit.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) String ref) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "drop_commit",
        "Remove one commit and its changes from the branch. Carries uncommitted work.",
        Args.class,
        Risk.DESTRUCTIVE);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Head head = new Head(repo);
    Commit commit = head.own(args.ref());
    if (commit.parents().isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          commit.oneLine() + " is the first commit, so there is nothing to put the rest on.",
          "Use revert_commit, or squash_commits to fold it into later ones.");
    }
    List<Commit> line = head.lineFrom(commit, "drop");
    String parent = commit.parents().get(0);
    int later = line.size() - 1;
    Step step =
        Step.git(
                "Drop "
                    + commit.oneLine()
                    + " from "
                    + head.name()
                    + (later == 0
                        ? ""
                        : " and replay the " + Words.count(later, "commit") + " after it"),
                Rebase.command(repo)
                    .with(
                        "--empty=keep", "--reapply-cherry-picks", "--onto", parent, commit.hash()))
            .detailed(Head.listing(line.subList(0, later)))
            .losing(List.of(Loss.of(commit)));
    TreeMerge whole = TreeMerge.foresee(repo, commit.hash(), head.commit(), parent);
    Set<String> written = Rebase.touched(repo, parent);
    written.addAll(whole.changed());
    return new Arrival(repo, "rebase", List.copyOf(written), whole.conflicts(), List.of(parent))
        .plan(
            head.rewriting(step, line),
            (after, output) ->
                Head.outcome(after, "Dropped " + commit.oneLine() + ".", "dropped", commit.hash()));
  }

  @Override
  public Step outline(Args args, String branch, Repo repo) {
    return Step.git(
            "Drop " + args.ref() + " from " + branch + Arrival.CARRYING_ANY,
            GitCommand.of("rebase", "--onto", args.ref() + "^", args.ref()))
        .rated(Risk.DESTRUCTIVE);
  }
}
