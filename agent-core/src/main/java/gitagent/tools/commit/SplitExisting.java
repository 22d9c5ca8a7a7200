package gitagent.tools.commit;

import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.message.MessageWriter;
import gitagent.patch.Patch;
import gitagent.tools.history.BranchTip;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import gitagent.tools.rewrite.Trailers;
import gitagent.worktree.EditedTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plan of replacing one commit by a series. Each part keeps its author, date and trailers. */
record SplitExisting(Context context, Commit commit) {
  Plan plan(List<GivenGroups.Given> given, @Nullable String pinned) {
    Repo repo = context.repo();
    List<Commit> line = new BranchTip(repo).oldestFirstFrom(commit, "split");
    List<Commit> later = line.subList(1, line.size());
    String base = commit.parents().stream().findFirst().orElse(null);
    Patch patch = Patch.between(base, commit.hash());
    GivenGroups spelt = given.isEmpty() ? null : new GivenGroups(patch, repo, given);
    List<Piece> pieces = spelt == null ? Pieces.of(patch, repo) : spelt.pieces;
    Grouping grouping =
        new Grouping(pieces, patch, repo, new MessageWriter(context, repo.status().branch()));
    String own = repo.text(GitCommand.of("log", "-1", "--format=%B", commit.hash(), "--")).strip();
    List<Grouping.Group> groups =
        pinned != null
            ? Series.shown(pinned, pieces)
            : spelt == null ? chosen(grouping, own) : named(spelt.sort(given), grouping, own);
    if (groups.size() < 2) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          spelt == null
              ? commit.oneLine() + " has no more than one hunk, so it cannot be split by itself."
              : "One group takes all of " + commit.oneLine() + ".",
          "Give groups that leave something for another commit. To go line by line, roll it back and commit lines.");
    }
    Series series = Series.of(groups, pieces);
    RewritePlan plan = new RewritePlan(repo);
    List<EditedTree> trees = SeriesTrees.of(repo, base, commit.hash(), series.parts(), plan.blobs);
    int heir = Math.max(0, series.messages().indexOf(own));
    List<String> messages = new ArrayList<>();
    String place = "";
    for (int at = 0; at < trees.size(); at++) {
      String message = series.messages().get(at);
      messages.add(
          at == heir
              ? Trailers.kept(repo, message, List.of(commit))
              : Trailers.shared(repo, message, commit));
      place = plan.remake(commit, trees.get(at), messages.get(at));
    }
    Rewrite rewrite = new Rewrite(plan.endAt(plan.replay(later, place)), context);
    String words = commit.oneLine() + " into " + groups.size() + " commits";
    Step step =
        rewrite
            .step("Split " + words + BranchTip.replaying(later), "split")
            .detailed(new Series(messages, series.parts()).describe())
            .owning(series.ownLines());
    for (String message : series.messages()) {
      step = step.saying(message.equals(own) ? null : message);
    }
    return rewrite
        .plan(
            step,
            (after, output) ->
                series
                    .report("Split " + words + ".", after, "HEAD~" + later.size(), "")
                    .with("replaced", commit.hash()))
        .warning(grouping.warnings)
        .pinning("series", Series.pinned(groups, pieces));
  }

  /**
   * Without a model, the largest part keeps the message, since that may say more than any made from
   * its diff.
   */
  private List<Grouping.Group> chosen(Grouping grouping, String own) {
    List<Grouping.Group> groups =
        new ArrayList<>(
            grouping.chooseSeveral(
                context.model(), "They were one commit, with this message: " + own));
    if (context.model() == null && !groups.isEmpty()) {
      Grouping.Group largest = Collections.max(groups, Comparator.comparingLong(grouping::size));
      groups.set(groups.indexOf(largest), new Grouping.Group(own, largest.pieces()));
    }
    return groups;
  }

  /** The last group with no message of its own keeps the commit's. */
  private static List<Grouping.Group> named(
      List<Grouping.Group> groups, Grouping grouping, String own) {
    List<Grouping.Group> named = new ArrayList<>(groups);
    boolean kept = false;
    for (int at = groups.size() - 1; at >= 0; at--) {
      Grouping.Group group = groups.get(at);
      if (group.message().isEmpty()) {
        named.set(
            at, new Grouping.Group(kept ? grouping.plain(group.pieces()) : own, group.pieces()));
        kept = true;
      }
    }
    return named;
  }
}
