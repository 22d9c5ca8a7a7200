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

  /**
   * Keeps a line for the next reader, if the input is a script. Its writer could not foresee the
   * question, so the line may be their next request.
   */
  default boolean putBack(String line) {
    return false;
  }
}
