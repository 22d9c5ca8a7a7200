package gitagent.tools.history;

import gitagent.git.GitCommand;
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
}
