package gitagent.knowledge;

import gitagent.knowledge.item.Memory;
import gitagent.text.Prompts;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A word that carries a sentence's meaning, in a form that other wordings share. Chinese has no
 * spaces, so there a term is one character, which is known by its neighbours.
 *
 * @param forms an English stem; or the pairs that a character is part of, if any, or else itself
 * @param denied whether it follows a word such as "not" or "than" in its clause
 */
record MemoryTerm(String text, List<String> forms, boolean denied) {
  private static final int SHORTEST_PART = 3;
  private static final Properties LISTS = Prompts.properties("forgetting.properties");
  private static final Set<String> DENYING = words("denying");
  private static final Set<String> EMPTY = words("empty");
  private static final Pattern PIECE =
      Pattern.compile(
          Stream.concat(DENYING.stream(), EMPTY.stream())
                  .filter(word -> Words.isChinese(word) && word.length() > 1)
                  .collect(Collectors.joining("|"))
              + "|\\d+(?:\\.\\d+)+|\\p{IsHan}|[\\p{L}\\p{N}&&[^\\p{IsHan}]]+(?:'[a-z]+|[+#]+)?|[,;。]|\\. ");
  private static final Pattern ENDING =
      Pattern.compile("(?<=\\p{L}{3})(?:ations?|ing|ed|es|(?<!s)s|e|'s)$");
  private static final Pattern DOUBLED = Pattern.compile("(?<=\\p{L}{2})(\\p{L})\\1$");

  static List<MemoryTerm> in(String sentence) {
    List<String> pieces =
        PIECE.matcher(Memory.gist(sentence)).results().map(MatchResult::group).toList();
    List<MemoryTerm> terms = new ArrayList<>();
    boolean denied = false;
    for (int at = 0; at < pieces.size(); at++) {
      String piece = pieces.get(at);
      if (!Character.isLetterOrDigit(piece.codePointAt(0)) || piece.equals("but")) {
        denied = false;
      } else if (DENYING.contains(piece)) {
        denied = true;
      } else if (!EMPTY.contains(piece)) {
        terms.add(new MemoryTerm(piece, forms(pieces, at), denied));
      }
    }
    return terms;
  }

  boolean isSameAs(MemoryTerm other) {
    return (text.equals(other.text) && forms.contains(text))
        || !Collections.disjoint(forms, other.forms);
  }

  /** Whether it is the other term or a part of it, as "conv" is of "conventional". */
  boolean isPartOf(MemoryTerm other) {
    return isSameAs(other)
        || (Math.min(text.length(), other.text.length()) >= SHORTEST_PART
            && (other.text.contains(text) || text.startsWith(other.text)));
  }

  /** Two Chinese characters say about as much as one English word. */
  double weight() {
    return Words.isChinese(text) ? 0.5 : 1;
  }

  private static List<String> forms(List<String> pieces, int at) {
    String piece = pieces.get(at);
    if (!Words.isChinese(piece)) {
      String stem = ENDING.matcher(piece.replaceFirst("(?<=..)ie[sd]$", "y")).replaceFirst("");
      return List.of(DOUBLED.matcher(stem).replaceFirst("$1"));
    }
    List<String> pairs = new ArrayList<>();
    if (at > 0 && joins(pieces.get(at - 1))) {
      pairs.add(pieces.get(at - 1) + piece);
    }
    if (at + 1 < pieces.size() && joins(pieces.get(at + 1))) {
      pairs.add(piece + pieces.get(at + 1));
    }
    return pairs.isEmpty() ? List.of(piece) : pairs;
  }

  private static boolean joins(String piece) {
    return Words.isChinese(piece) && !EMPTY.contains(piece) && !DENYING.contains(piece);
  }

  private static Set<String> words(String list) {
    return Set.of(LISTS.getProperty(list).split(" +", -1));
  }
}
