package gitagent.tools.stack;

import gitagent.git.Commit;
import gitagent.tools.branch.Branches;
import gitagent.tools.branch.LocalBranch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A branch in its place in a stack.
 *
 * @param parent the branch that it sits on; null for the main branch
 * @param own its commits above that, oldest first and along first parents
 * @param behind whether the parent has moved on or been rewritten since
 * @param holdsOldTip whether its tip was made on another branch, which has since left that behind
 */
public record StackedBranch(
    LocalBranch branch,
    @Nullable String parent,
    List<Commit> own,
    boolean behind,
    boolean holdsOldTip) {
  public String name() {
    return branch.name();
  }

  /** The commit that its own commits start from; null if they go back to the first. */
  @Nullable String base() {
    return own.isEmpty() ? branch.tip() : own.get(0).parents().stream().findFirst().orElse(null);
  }

  /** Whether it only names another branch's tip, present or past. People keep the way back so. */
  public boolean isBackup() {
    return (holdsOldTip || (parent != null && own.isEmpty()))
        && !branch.upstream().startsWith(Branches.LOCAL);
  }
}
