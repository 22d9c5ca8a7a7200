package gitagent.tools.history;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that replace the last commit. */
final class Amend {
  private Amend() {}

  /** Stores the message as given, or keeps the old one. Git's clean-up would drop "#" lines. */
  static GitCommand command(@Nullable String message) {
    GitCommand amend = GitCommand.of("commit", "--amend", "--allow-empty", "--cleanup=verbatim");
    return message == null
        ? amend.with("--no-edit")
        : amend.with("--file=-").input(message.endsWith("\n") ? message : message + "\n");
  }

  /** Changes only the message, leaving what is staged out. */
  static GitCommand message(String message) {
    return command(message).with("--only");
  }

  /**
   * Commits files as they are in the work tree.
   *
   * @param untracked those among them that git must first be told of
   */
  record Files(GitCommand commit, List<String> untracked) implements Action {
    @Override
    public List<String> commands() {
      return Action.git(
              untracked.isEmpty() ? new GitCommand[] {commit} : new GitCommand[] {add(), commit})
          .commands();
    }

    @Override
    public String apply(GitWriter git) {
      if (untracked.isEmpty()) {
        return git.run(commit);
      }
      git.run(add());
      try {
        return git.run(commit);
      } catch (Failure refused) {
        git.uninterruptible()
            .run(
                GitCommand.of("update-index", "--force-remove", "-z", "--stdin")
                    .input(Blobs.separated(untracked)));
        throw refused;
      }
    }

    private GitCommand add() {
      return GitCommand.of("add", "--intent-to-add").manyPaths(untracked);
    }
  }
}
