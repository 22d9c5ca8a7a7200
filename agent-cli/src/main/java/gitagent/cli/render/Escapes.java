package gitagent.cli.render;

import java.util.HexFormat;

/** Makes visible the characters that could redraw a terminal or reorder what it shows. */
public final class Escapes {
  private Escapes() {}

  /** Text that must stay on one line, such as a file name in a question. */
  public static String line(String text) {
    return block(text).replace("\n", "\\n");
  }

  /** Text that keeps its line breaks and tabs. */
  public static String block(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\r') {
        safe.append("\\r");
      } else if (isUnsafe(c)) {
        // This is the escape that JSON uses, so JSON output keeps its meaning.
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  private static boolean isUnsafe(char c) {
    return (Character.isISOControl(c) && c != '\n' && c != '\t')
        || c == 0x061c
        || c == 0x200e
        || c == 0x200f
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
