package gitagent.message;

import java.util.List;

/**
 * A message that we wrote.
 *
 * @param warnings what the model was not shown
 */
public record Draft(String message, List<String> warnings) {}
