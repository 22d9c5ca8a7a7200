package gitagent.tools.history;

import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.tools.remote.LatestTip;
import java.util.ArrayList;
import java.util.List;

public final class ForceReset implements Tool<ForceReset.Args> {
  record Args(@Arg(kind = Arg.Kind.COMMIT) String hash) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "force_reset",
        "reset --hard: drops later commits and all uncommitted edits to tracked files.",
        Args.class,
        Risk.DESTRUCTIVE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    return plan(context.repo(), args.hash());
  }

  static Plan plan(Repo repo, String ref) {
    LatestTip latest = LatestTip.of(repo, ref);
    return latest.before(plan(repo, target(repo, latest.revision())));
  }

  private static Plan plan(Repo repo, Commit target) {
    BranchTip head = new BranchTip(repo);
    List<Commit> dropped = head.beyond(List.of(target.hash()));
    List<String> edited = new ArrayList<>(RepoPath.names(repo.status().conflicts()));
    // The reset does not enter submodules, so their own edits stay.
    repo.status().changes().stream()
        .filter(c -> !c.submodule() || c.index() != '.')
        .forEach(c -> edited.add(c.name()));

    GitCommand reset = GitCommand.of("reset", "--hard", target.hash(), "--");
    Step step =
        Step.of(
                "Reset " + head.name() + " and its files to " + target.oneLine(),
                new Action.AfterRefresh(Action.git(reset)))
            .rated(Risk.DESTRUCTIVE);
    return Plan.of(
        step,
        BranchTip.reporting(
            Outcome.of(
                    "Dropped "
                        + Words.count(dropped.size(), "commit")
                        + (edited.isEmpty()
                            ? ""
                            : " and the edits to " + Words.count(edited.size(), "file"))
                        + ".")
                .with("mode", "hard")
                .with("commits", dropped.size())
                .with("discarded", edited)));
  }

  /** The commit to go to, with a better word than "not found" for going back past the first. */
  static Commit target(Repo repo, String ref) {
    if (ref.matches("HEAD[~^]+\\d*")
        && repo.status().head() != null
        && repo.resolve(ref).isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "The history does not go back as far as " + ref + ".",
          "show_commit_log lists the commits; amend_commit changes a first commit.");
    }
    return repo.commit(ref);
  }
}
