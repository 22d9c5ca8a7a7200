package gitagent.toolbox.history;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.loss.Losses;
import gitagent.parking.HardReset;
import gitagent.parking.HiddenEdits;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Loss;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import java.util.ArrayList;
import java.util.List;

final class ForceReset implements HistoryTool<ForceReset.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) String hash) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "force_reset",
        "reset --hard: drops later commits and all uncommitted edits to tracked files.",
        Args.class,
        Risk.DESTRUCTIVE,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    return plan(context.repo(), args.hash());
  }

  static Plan plan(Repo repo, String ref) {
    Head head = new Head(repo);
    Commit target = target(repo, ref);
    List<Commit> dropped = head.beyond(List.of(target.hash()));
    List<String> edited = new ArrayList<>(repo.status().conflicts());
    // The reset does not enter submodules, so their own edits stay.
    repo.status().changes().stream()
        .filter(c -> !c.submodule() || c.index() != '.')
        .forEach(c -> edited.add(c.path()));

    int hidden = HiddenEdits.in(repo).ids().size();
    Step step =
        Step.git(
                "Reset " + head.name() + " and its files to " + target.oneLine(),
                GitCommand.of("reset", "--hard", "--no-recurse-submodules", target.hash(), "--"))
            .rated(Risk.DESTRUCTIVE)
            .losing(edited.isEmpty() ? List.of() : Losses.uncommitted(repo, edited));
    step = HardReset.to(target.hash(), step, repo).losing(dropped.stream().map(Loss::of).toList());
    step =
        dropped.isEmpty() && !target.hash().equals(head.commit())
            ? head.advancing(step, List.of())
            : head.rewriting(step, dropped);
    return Plan.of(
            step,
            (after, output) ->
                Head.outcome(
                    after,
                    "Dropped "
                        + Words.count(dropped.size(), "commit")
                        + (edited.size() + hidden == 0
                            ? ""
                            : " and the edits to " + Words.count(edited.size() + hidden, "file"))
                        + ".",
                    "mode",
                    "hard",
                    "commits",
                    dropped.size(),
                    "discarded",
                    edited))
        .warning(Head.forcePushWarning(step));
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

  @Override
  public Step outline(Args args, String branch, Repo repo) {
    return Step.git(
            "Reset "
                + branch
                + " and its files to "
                + args.hash()
                + "; you are asked again if that drops anything",
            GitCommand.of("reset", "--hard", args.hash()))
        .rated(Risk.DESTRUCTIVE);
  }
}
