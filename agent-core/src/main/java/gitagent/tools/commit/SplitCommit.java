package gitagent.tools.commit;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.message.MessageWriter;
import gitagent.text.Words;
import gitagent.tools.history.BranchTip;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Splits a commit that exists or, behind {@code commit --split}, the uncommitted work. */
public final class SplitCommit implements Tool<SplitCommit.Args> {
  /**
   * The arguments.
   *
   * @param series the grouping that was shown, with the content that it was made for
   */
  record Args(
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String ref,
      @Nullable List<GivenGroups.Given> groups,
      @Arg(unlisted = true) boolean all,
      @Arg(unlisted = true) boolean tracked,
      @Arg(unlisted = true) @Nullable String hint,
      @Arg(unlisted = true) @Nullable String series) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "split_commit",
        "Split the commit ref by file, or by show_commit's hunks. What no group takes comes last.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    if (args.ref() != null) {
      return new SplitExisting(context, new BranchTip(context.repo()).own(args.ref()))
          .plan(Objects.requireNonNullElse(args.groups(), List.of()), args.series());
    } else if (!context.request().trusted()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "split_commit needs ref.",
          "Name the commit, such as HEAD. `git-agent commit --split` splits uncommitted work.");
    }
    Repo repo = context.repo();
    CommitChoice selection =
        args.tracked() ? CommitChoice.tracked(repo) : CommitChoice.of(null, args.all(), repo);
    List<Piece> pieces = Pieces.of(selection.content(), repo);
    if (pieces.isEmpty()) {
      throw selection.nothingToCommit();
    }
    String branch = repo.status().branch();
    List<String> warnings = new ArrayList<>(selection.warnings());
    List<Grouping.Group> groups;
    if (args.series() == null) {
      Grouping grouping =
          new Grouping(pieces, selection.content(), repo, new MessageWriter(context, branch));
      groups = grouping.choose(context.model(), Objects.requireNonNullElse(args.hint(), ""));
      warnings.addAll(grouping.warnings);
    } else {
      groups = Series.shown(args.series(), pieces);
    }
    Series series = Series.of(groups, pieces);
    String commits = Words.count(groups.size(), "commit");
    Step step =
        Step.of(
                "Make " + commits + CommitChanges.on(branch),
                new MakeSeries(selection.staging().orElse(null), series.messages(), series.parts()))
            .detailed(series.describe())
            .owning(series.ownLines());
    for (String message : series.messages()) {
      step = step.saying(message);
    }
    return Plan.of(
            step,
            (after, output) ->
                series.report("Made " + commits + ", not pushed yet.", after, "HEAD", output))
        .warning(warnings)
        .pinning("series", Series.pinned(groups, pieces));
  }
}
