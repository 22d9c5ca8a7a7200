package gitagent.tools.raw;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.parking.Parked;
import gitagent.text.Words;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * Protects work that is parked in a linked worktree's own git directory. Git knows nothing of it,
 * and deletes that directory when it removes or forgets the worktree.
 */
final class ParkedInWorktrees {
  private static final int FILES_NAMED = 10;
  private static final String BRING_BACK =
      "`git-agent -C %s tool continue_operation --yes` to bring the work back, and commit or move it.";

  private ParkedInWorktrees() {}

  static void requireNoneIn(Repo worktree) {
    Optional<Parked> parked = Parked.find(worktree);
    if (parked.isPresent()) {
      throw refusal(
          worktree.root() + " holds",
          parked.get(),
          "Run " + BRING_BACK.formatted(GitCommand.quote(worktree.root().toString())));
    }
  }

  /** Fails if a worktree that git would prune has parked work. */
  static void requireNoneInPrunable(Repo repo) {
    Layout own = repo.original().layout();
    try {
      for (Path gitDir : PrivateFiles.list(own.commonDir().resolve("worktrees"))) {
        if (!Files.exists(gitDir.resolve("locked"))) {
          requirePresentOrEmpty(own, gitDir);
        }
      }
    } catch (IOException e) {
      throw Failure.io("read the list of worktrees", e);
    }
  }

  private static void requirePresentOrEmpty(Layout own, Path gitDir) throws IOException {
    Optional<Parked> parked =
        Parked.find(new Layout(gitDir, gitDir, own.commonDir(), "", own.format(), null));
    if (parked.isEmpty()) {
      return;
    }
    Path pointer = gitDir.resolve("gitdir");
    String named = Files.exists(pointer) ? Files.readString(pointer).strip() : "";
    if (named.isEmpty()) {
      throw refusal(
          "Git has lost the place of the worktree " + gitDir.getFileName() + ", which holds",
          parked.get(),
          "Run `git worktree repair` from a shell in that worktree, and then continue_operation.");
    }
    Path dotGit = gitDir.resolve(named).normalize();
    if (!Files.exists(dotGit)) {
      Path root = Objects.requireNonNull(dotGit.getParent());
      String quoted = GitCommand.quote(root.toString());
      throw refusal(
          "The worktree " + root + " is gone, but it still holds",
          parked.get(),
          "If it was moved, run `git worktree repair` from a shell in its new place. Otherwise make it again with"
              + " `mkdir -p %s && git worktree repair && git -C %s checkout-index -a`. Then run "
                  .formatted(quoted, quoted)
              + BRING_BACK.formatted(quoted));
    }
  }

  private static Failure refusal(String holder, Parked parked, String hint) {
    return new Failure(
        ErrorCode.DIRTY_WORKTREE,
        holder
            + " uncommitted work that was parked for a "
            + parked.operation()
            + ", which no snapshot would save: "
            + Words.list(parked.paths(), FILES_NAMED)
            + ".",
        hint);
  }
}
