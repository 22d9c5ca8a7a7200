package gitagent.host;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns what a program wrote for a terminal into the text that a person would have read there.
 * Hooks, scripts and remotes colour and redraw their output even when it goes to a pipe.
 */
public final class TerminalText {
  /** Titles and links, then colours and cursor moves, then the short escapes. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?:\\e[]PX^_]|\\x9d)[^\\a\\e\\x9c\\n]*+(?:\\a|\\e\\\\|\\x9c)?"
              + "|(?:\\e\\[|\\x9b)[0-?]*+[ -/]*+[@-~]?"
              + "|\\e[ -/]*+[0-~]?"
              + "|[\\a\\x0e\\x0f]");

  private TerminalText() {}

  /** Without its colours, and otherwise as it is. */
  public static String uncoloured(String written) {
    return written.replaceAll("\\e\\[[0-9;]*+m", "");
  }

  /** Without any escape, and with each line as it was drawn last. */
  public static String plain(String written) {
    if (written.chars().noneMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t')) {
      return written;
    }
    return Stream.of(ESCAPE.matcher(written).replaceAll("").split("\n", -1))
        .map(TerminalText::lastDrawn)
        .collect(Collectors.joining("\n"));
  }

  /** A progress meter draws its line again and again, after a return or some backspaces. */
  private static String lastDrawn(String line) {
    String last =
        Stream.of(line.split("\r", -1))
            .filter(drawn -> !drawn.isBlank())
            .reduce("", (earlier, later) -> later);
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < last.length(); at++) {
      if (last.charAt(at) != '\b') {
        text.append(last.charAt(at));
      } else if (!text.isEmpty()) {
        text.setLength(text.offsetByCodePoints(text.length(), -1));
      }
    }
    return text.toString();
  }
}
