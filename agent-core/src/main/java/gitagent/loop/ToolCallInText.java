package gitagent.loop;

import gitagent.contract.Registry;
import gitagent.tools.Finish;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises a tool call that a model wrote as text. Such a call is sent back and never run. */
final class ToolCallInText {
  static final String CORRECTION =
      "Error: you wrote a tool call as plain text, so nothing ran. Make it a real tool call.";

  private static final Pattern NAME =
      Pattern.compile(
          "\"(?:name|tool|function)\"\\s*:\\s*\"(\\w+)\"|<function=(\\w+)|^\\s*(\\w+) ?[({].*[)}]\\s*$",
          Pattern.MULTILINE);

  private ToolCallInText() {}

  static boolean isIn(String text, Registry registry) {
    return text.contains("<tool_call>")
        || NAME.matcher(text)
            .results()
            .flatMap(match -> Stream.of(match.group(1), match.group(2), match.group(3)))
            // An answer that ends in the text "finish()" leaves nothing undone.
            .filter(name -> name != null && !name.equals(Finish.NAME))
            .anyMatch(name -> registry.find(name).isPresent());
  }
}
