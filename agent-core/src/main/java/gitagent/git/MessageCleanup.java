package gitagent.git;

import java.util.Optional;

/** What commit.cleanup takes out of a new message. It is done first, so that a preview shows it. */
public final class MessageCleanup {
  private MessageCleanup() {}

  /** A message whose subject looks like a comment, such as "#12 Mend it", stays whole. */
  public static String of(Repo repo, String message) {
    if (!strips(repo) || wouldTakeSubject(repo, message)) {
      return message;
    }
    String kept = withoutComments(repo, message);
    return kept.replaceAll("\\s", "").equals(message.replaceAll("\\s", "")) ? message : kept;
  }

  public static boolean wouldTakeSubject(Repo repo, String message) {
    return strips(repo)
        && message
            .strip()
            .lines()
            .limit(1)
            .anyMatch(subject -> withoutComments(repo, subject).isEmpty());
  }

  /** No other mode takes text out of a message that is not written in an editor. */
  private static boolean strips(Repo repo) {
    return repo.config("commit.cleanup").equals(Optional.of("strip"));
  }

  /** Git knows what starts a comment here. */
  public static String withoutComments(Repo repo, String text) {
    return repo.text(GitCommand.of("stripspace", "--strip-comments").input(text)).stripTrailing();
  }
}
