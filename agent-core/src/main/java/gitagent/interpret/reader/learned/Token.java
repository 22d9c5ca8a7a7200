package gitagent.interpret.reader.learned;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, a Chinese character, a pause or a quotation, with its place in the request.
 *
 * @param word in lower case and without apostrophes. Every pause is a comma
 */
public record Token(String word, int start, int end, boolean quoted) {
  private static final String LETTER = "[\\p{L}\\p{N}&&[^\\p{IsHan}]]";
  private static final String PART =
      "(?:"
          + LETTER
          + "|[_*@~^/#={}$%+-]|[.:](?="
          + LETTER
          + "|[./*_])|['’](?![sS]\\b)(?=[a-zA-Z]))";
  private static final Pattern NEXT =
      Pattern.compile(
          "(\"[^\"]+\"|“[^”]+”|‘[^’]+’|「[^」]+」|`[^`]+`|(?<![a-zA-Z0-9])'.+?'(?![a-zA-Z0-9]))"
              + "|['’][sS]\\b|(?!['’])"
              + PART
              + "++|\\p{IsHan}|[&:：]|([,;.!?()—–，；。！？（）、])");

  public static List<Token> all(String text) {
    List<Token> tokens = new ArrayList<>();
    // The brackets of "greet()" are no pause.
    Matcher next = NEXT.matcher(text.replace("()", "  "));
    while (next.find()) {
      boolean quoted = next.group(1) != null;
      String word =
          next.group().toLowerCase(Locale.ROOT).replace("'", "").replace("’", "").replace('：', ':');
      if (next.group(2) == null && !word.equals("-") && !word.equals("--")) {
        tokens.add(
            new Token(
                word.equals("&") || word.equals("+") ? "and" : word,
                next.start(),
                next.end(),
                quoted));
      } else if (!tokens.isEmpty() && !tokens.get(tokens.size() - 1).isPause()) {
        tokens.add(new Token(",", next.start(), next.end(), false));
      }
    }
    boolean trails = !tokens.isEmpty() && tokens.get(tokens.size() - 1).isPause();
    return trails ? tokens.subList(0, tokens.size() - 1) : tokens;
  }

  public boolean isPause() {
    return word.equals(",");
  }

  public static boolean isHan(String word) {
    return !word.isEmpty() && Character.isIdeographic(word.codePointAt(0));
  }

  /** The same for "merge", "merges", "merged" and "merging". */
  public static String stem(String word) {
    for (String ending : List.of("ing", "ed", "es", "s", "e")) {
      if (word.length() > ending.length() + 2 && word.endsWith(ending)) {
        return word.substring(0, word.length() - ending.length());
      }
    }
    return word;
  }
}
