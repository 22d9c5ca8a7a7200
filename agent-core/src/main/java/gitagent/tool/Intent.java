package gitagent.tool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a step means, so that gates and team policy judge every route to it alike. */
public sealed interface Intent {
  /**
   * Records new content or a new message on the current branch.
   *
   * @param message null if it keeps a message or git writes one
   * @param index whether what is staged goes in
   * @param files the files whose work-tree content goes in, over the index's
   */
  record Commits(@Nullable String message, boolean index, List<String> files) implements Intent {}

  /** Adds to a branch by merge, revert or cherry-pick; {@code picked} are the commits it copies. */
  record Advances(String branch, List<String> picked) implements Intent {}

  /** Moves a branch other than forward. */
  record Rewrites(String branch) implements Intent {}

  record CreatesBranch(String name) implements Intent {}

  record DeletesBranch(String name) implements Intent {}

  /** Sets a remote's ref, given by its full name, to a commit; a null commit deletes it. */
  record Pushes(String remote, String ref, @Nullable String commit, boolean force)
      implements Intent {}
}
