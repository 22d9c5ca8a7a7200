package gitagent.text.wording;

import java.util.ArrayList;
import java.util.List;

/**
 * A text with numbered holes, such as {@code Rebase {1:count commit} onto {2}}.
 *
 * @param literals the text before each hole, and then the text after the last
 */
public record Template(List<String> literals, List<Hole> holes) {
  /** A hole, and what follows the colon in it, if anything. */
  public record Hole(int number, String kind) {}

  public static Template parse(String text) {
    List<String> literals = new ArrayList<>();
    List<Hole> holes = new ArrayList<>();
    int from = 0;
    for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', open + 1)) {
      int close = text.indexOf('}', open);
      // In stash@{0} the braces are git's.
      if (close > open + 1
          && Character.isDigit(text.charAt(open + 1))
          && !text.startsWith("@", open - 1)) {
        literals.add(text.substring(from, open));
        holes.add(
            new Hole(
                text.charAt(open + 1) - '0', text.substring(Math.min(open + 3, close), close)));
        from = close + 1;
      }
    }
    literals.add(text.substring(from));
    return new Template(literals, holes);
  }

  /** The longest stretch of fixed text, which any text that fits must hold. */
  String clue() {
    String longest = "";
    for (String literal : literals) {
      longest = literal.length() > longest.length() ? literal : longest;
    }
    return longest;
  }

  int fixedLength() {
    int length = 0;
    for (String literal : literals) {
      length += literal.length();
    }
    return length;
  }

  String first() {
    return literals.get(0);
  }

  String last() {
    return literals.get(holes.size());
  }

  /** What this template says of the hole with that number. */
  public String kindOf(int number) {
    for (Hole hole : holes) {
      if (hole.number() == number) {
        return hole.kind();
      }
    }
    return "";
  }

  /** The text with the first value in hole 1, and so on. */
  public String filled(List<String> values) {
    StringBuilder text = new StringBuilder(first());
    for (int at = 0; at < holes.size(); at++) {
      text.append(values.get(holes.get(at).number() - 1)).append(literals.get(at + 1));
    }
    return text.toString();
  }
}
