package gitagent.git;

import java.util.List;

/**
 * The cause of a failed git command. It keeps what git said on standard error apart from the rest
 * of the output, which may be a whole status listing.
 */
public final class Complaint extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient GitCommand command;
  private final String text;

  Complaint(GitCommand command, String text) {
    super(text);
    this.command = command;
    this.text = text;
  }

  public List<String> args() {
    return command.args();
  }

  public String text() {
    return text;
  }
}
