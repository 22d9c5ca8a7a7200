package gitagent.tools.stash;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Stash;
import java.io.IOException;
import java.util.List;

/**
 * Drops a stash by its id, since another worktree may have shifted the names, and our note on it.
 */
record DropStash(Stash stash) implements Action {
  @Override
  public List<String> commands() {
    return List.of(command(stash).display());
  }

  @Override
  public String apply(GitWriter git) {
    String output =
        Stashes.withHash(git.repo(), stash.hash()).map(now -> git.run(command(now))).orElse("");
    try {
      StashNote.sweep(git.repo());
    } catch (IOException e) {
      throw Failure.io("delete the note on " + stash.name(), e);
    }
    return output;
  }

  private static GitCommand command(Stash stash) {
    return GitCommand.of("stash", "drop", stash.name());
  }
}
