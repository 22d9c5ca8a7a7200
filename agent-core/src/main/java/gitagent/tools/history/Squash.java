package gitagent.tools.history;

import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import gitagent.tools.rewrite.Trailers;
import gitagent.worktree.EditedTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plan of making one commit of several. The oldest gives its author and date, as in a rebase.
 *
 * @param joined oldest first
 * @param base where the commit goes; null for the oldest one's parent
 * @param foldsDown whether a branch that ends among them is meant to gain the later ones
 */
record Squash(
    Context context,
    List<Commit> joined,
    List<Commit> later,
    @Nullable String base,
    boolean foldsDown) {
  Plan plan(@Nullable String given) {
    Repo repo = context.repo();
    int count = joined.size();
    Commit oldest = joined.get(0);
    String parent = base != null ? base : oldest.parents().stream().findFirst().orElse(null);
    Draft draft =
        given != null
            ? new Draft(given, List.of())
            : MessageWriter.forSquash(context, parent, joined);
    String message = Trailers.kept(repo, draft.message(), joined);
    RewritePlan plan = new RewritePlan(repo);
    EditedTree tree = EditedTree.of(joined.get(count - 1).hash());
    String squashed =
        base == null
            ? plan.remake(oldest, tree, message)
            : plan.remakeOn(base, oldest, tree, message);
    joined.forEach(commit -> plan.succeed(commit, squashed));
    joined.subList(0, foldsDown ? 0 : count - 1).forEach(plan::keepBranchesAt);
    Rewrite rewrite = new Rewrite(plan.endAt(plan.replay(later, squashed)), context);
    String words =
        later.isEmpty()
            ? "Squash the last " + count + " commits of " + new BranchTip(repo).name() + " into one"
            : "Squash " + count + " commits into one" + BranchTip.replaying(later);
    List<Commit> shown = new ArrayList<>(joined);
    Collections.reverse(shown);
    // The files stay as they are, so whatever a merge resolved is in the new commit.
    List<String> merges =
        joined.stream()
            .filter(commit -> commit.parents().size() > 1)
            .map(commit -> Loss.sourceOf(commit.hash()))
            .toList();
    return rewrite
        .plan(
            rewrite
                .step(words, "squash")
                .detailed(BranchTip.listing(shown) + "\n\nMessage:\n" + message)
                .owning("Message:")
                .saying(draft.message())
                .keeping(merges),
            Outcome.of("Squashed " + count + " commits into one.")
                .with("squashed", count)
                .with("message", message))
        .warning(draft.warnings())
        .pinning("message", draft.message());
  }
}
