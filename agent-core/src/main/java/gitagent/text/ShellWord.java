package gitagent.text;

import java.util.ArrayList;
import java.util.List;

/**
 * One word of a line, as a POSIX shell reads it. Nothing is expanded.
 *
 * @param text without its quotes and escapes
 * @param typed as it stands in the line
 */
public record ShellWord(Kind kind, String text, String typed) {
  public enum Kind {
    BARE,
    QUOTED,
    /** It holds a variable or a command, which a shell would replace. */
    EXPANDING,
    /** Its quote runs to the end of the line. */
    UNCLOSED,
    /** {@code &&} or a line break. */
    AND,
    /** A pipe, a redirection or any other separator. */
    OPERATOR
  }

  private static final String OPERATORS = "&|;<>\n";

  /** The words of a line, without its comments. */
  public static List<ShellWord> split(String line) {
    List<ShellWord> words = new ArrayList<>();
    for (int at = 0; at < line.length(); ) {
      char c = line.charAt(at);
      if (line.startsWith("\\\n", at)) {
        at += 2;
      } else if (c != '\n' && Character.isWhitespace(c)) {
        at++;
      } else if (line.startsWith("# ", at)) {
        at = line.indexOf('\n', at) < 0 ? line.length() : line.indexOf('\n', at);
      } else {
        ShellWord word = OPERATORS.indexOf(c) >= 0 ? operator(line, at) : word(line, at);
        words.add(word);
        at += word.typed.length();
      }
    }
    return words;
  }

  public boolean isOption() {
    return text.length() > 1 && text.startsWith("-");
  }

  private static ShellWord operator(String line, int at) {
    String text = line.startsWith("&&", at) ? "&&" : line.substring(at, at + 1);
    return new ShellWord(
        text.equals("&&") || text.equals("\n") ? Kind.AND : Kind.OPERATOR, text, text);
  }

  private static ShellWord word(String line, int start) {
    StringBuilder text = new StringBuilder();
    boolean expands = false;
    char quote = 0;
    int at = start;
    for (; at < line.length(); at++) {
      char c = line.charAt(at);
      char next = at + 1 < line.length() ? line.charAt(at + 1) : 0;
      if (quote == 0 && (Character.isWhitespace(c) || OPERATORS.indexOf(c) >= 0)) {
        break;
      } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (c == '\\'
          && next != 0
          && (quote == 0 || (quote == '"' && "\"\\$`\n".indexOf(next) >= 0))) {
        text.append(next == '\n' ? "" : String.valueOf(next));
        at++;
      } else {
        expands |=
            quote != '\''
                && (c == '`'
                    || (c == '$' && (Character.isLetter(next) || "({_".indexOf(next) >= 0)));
        text.append(c);
      }
    }
    String typed = line.substring(start, at);
    Kind plain = typed.contentEquals(text) ? Kind.BARE : Kind.QUOTED;
    return new ShellWord(
        quote != 0 ? Kind.UNCLOSED : expands ? Kind.EXPANDING : plain, text.toString(), typed);
  }
}
