package gitagent.cli.command;

import gitagent.host.Cancellation;
import java.util.Optional;

/** Where answers come from. */
public interface Prompter {
  /**
   * Asks for one line, and gives nothing at the end of input. Ctrl-C fails with {@code
   * interrupted}.
   *
   * @param draft text that a terminal offers for editing
   */
  Optional<String> ask(String question, String draft, Cancellation cancellation);
}
