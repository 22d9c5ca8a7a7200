package gitagent.tools.stash;

import gitagent.git.Repo;
import gitagent.git.Stash;
import java.util.Optional;

/** The stashes that stash_push made in this worktree, whichever process ran it. */
public final class OwnStashes {
  private OwnStashes() {}

  /** The newest that was made on this branch; the empty name stands for a detached HEAD. */
  public static Optional<Stash> newest(Repo repo, String branch) {
    return repo.stashes().stream()
        .filter(
            stash ->
                StashNote.read(repo, stash.hash())
                    .filter(note -> note.branch().equals(branch))
                    .isPresent())
        .findFirst();
  }
}
