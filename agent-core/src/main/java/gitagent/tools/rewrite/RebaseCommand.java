package gitagent.tools.rewrite;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.util.Optional;

/**
 * The command of a rebase that does only what is shown, whatever the {@code rebase.*} settings ask
 * for.
 */
public final class RebaseCommand {
  private RebaseCommand() {}

  public static GitCommand starting(Repo repo) {
    return bare(repo)
        .with("--merge", "--no-autostash", "--no-autosquash")
        .with(
            "--no-update-refs", "--no-rebase-merges", "--no-fork-point", "--no-rerere-autoupdate");
  }

  static GitCommand bare(Repo repo) {
    // With commit.cleanup=strip, replaying would drop the "#" lines of every message.
    return GitCommand.of()
        .withIf(
            repo.config("commit.cleanup").equals(Optional.of("strip")),
            "-c",
            "commit.cleanup=whitespace")
        .withIf(
            repo.config("rebase.missingcommitscheck").isPresent(),
            "-c",
            "rebase.missingCommitsCheck=ignore")
        .with("rebase");
  }
}
