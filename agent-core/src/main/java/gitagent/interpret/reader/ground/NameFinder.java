package gitagent.interpret.reader.ground;

import gitagent.interpret.calls.Spelling;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.Token;
import gitagent.interpret.reader.learned.WordOdds;
import gitagent.text.Prompts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds where a request names a thing: in full, with a slip, or by some of its words. */
final class NameFinder {
  /** A word that costs less than this is too common to stand for a thing by itself. */
  private static final double TELLING = 6.8;

  /** A word that costs less than this is as likely to be meant as itself. */
  private static final double RARE = 9;

  private static final double SLIP = 3;
  private static final int SHORTEST_WITH_SLIP = 4;
  private static final int LONG_NAME = 9;
  private static final int MOST_WORDS = 6;

  private final RequestText request;
  private final WordOdds odds;
  private final Map<String, List<RequestText.Stretch>> stretches;
  private final List<RequestText.Stretch> unknownWords = new ArrayList<>();
  private final List<String> stems;
  private final List<Map.Entry<String, RequestText.Stretch>> translated = new ArrayList<>();
  private final List<Mention> found = new ArrayList<>();

  NameFinder(RequestText request, WordOdds odds) {
    this.request = request;
    this.odds = odds;
    stretches = request.stretches();
    stems = request.tokens().stream().map(token -> Token.stem(token.word())).toList();
    if (request.tokens().stream().anyMatch(token -> Token.isHan(token.word()))) {
      translate();
    }
    for (int at = 0; at < stems.size(); at++) {
      String word = request.tokens().get(at).word();
      if (word.length() >= SHORTEST_WITH_SLIP && !odds.knows(word)) {
        unknownWords.add(request.stretch(at, at + 1));
      }
    }
  }

  /** Lets a Chinese word stand for the English one, since most names are in English. */
  private void translate() {
    for (String line :
        Prompts.read("reader/glossary.txt")
            .lines()
            .filter(each -> !each.startsWith("#"))
            .toList()) {
      String[] pair = line.split(" ", 2);
      for (RequestText.Stretch stretch : stretches.getOrDefault(pair[0], List.of())) {
        stretches.computeIfAbsent(pair[1], word -> new ArrayList<>()).add(stretch);
        translated.add(Map.entry(Token.stem(pair[1]), stretch));
      }
    }
  }

  List<Mention> found() {
    return found;
  }

  void add(Mention mention) {
    found.add(mention);
  }

  /** Whether any word could stand for a thing. If none can, the slower searches are left out. */
  boolean hasTellingWords() {
    return !translated.isEmpty()
        || request.tokens().stream().anyMatch(token -> isTelling(token.word()));
  }

  /** The whole name, in any letter case. */
  void whole(String name, Placeholder kind, String value, double cost) {
    for (RequestText.Stretch stretch :
        stretches.getOrDefault(name.toLowerCase(Locale.ROOT), List.of())) {
      found.add(stretch.as(kind, value, cost + (stretch.typed().equals(name) ? 0 : 0.2)));
    }
  }

  /** A short name, such as "login" for feature/login, which must not be an everyday word. */
  void nickname(String name, Placeholder kind, String value, double cost) {
    if (stretches.containsKey(name.toLowerCase(Locale.ROOT))
        && isTelling(name.toLowerCase(Locale.ROOT))) {
      whole(name, kind, value, cost);
    }
  }

  void misspelt(String name, Placeholder kind, String value, double cost) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (RequestText.Stretch word : unknownWords) {
      String typed = word.typed().toLowerCase(Locale.ROOT);
      // Versions that differ in one digit are different versions.
      boolean sameDigits =
          typed.chars().filter(Character::isDigit).sum()
              == lower.chars().filter(Character::isDigit).sum();
      if (sameDigits
          && !typed.equals(lower)
          && Spelling.isWithin(typed, lower, lower.length() < LONG_NAME ? 1 : 2)) {
        found.add(word.as(kind, value, cost + SLIP));
      }
    }
  }

  /** Words in a row that are all in a title, in any order and form: "typo fix" for "Fix typos". */
  void someWords(String title, Placeholder kind, String value, double cost) {
    Set<String> own = new HashSet<>();
    for (String word :
        title
            .toLowerCase(Locale.ROOT)
            .split("[^\\p{L}\\p{N}]+|(?<=\\p{IsHan})|(?=\\p{IsHan})", -1)) {
      own.add(Token.stem(word));
    }
    translated.stream()
        .filter(word -> own.contains(word.getKey()))
        .forEach(word -> found.add(word.getValue().as(kind, value, cost + 0.6 * own.size())));
    for (int start = 0; start < stems.size(); start++) {
      double rarest = 0;
      for (int end = start + 1;
          end <= Math.min(stems.size(), start + MOST_WORDS) && own.contains(stems.get(end - 1));
          end++) {
        rarest = Math.max(rarest, odds.cost(request.tokens().get(end - 1).word()));
        if (rarest > TELLING) {
          // The more of the title is said, the surer it is meant.
          found.add(
              request
                  .stretch(start, end)
                  .as(
                      kind,
                      value,
                      cost
                          + Math.max(0, RARE - rarest)
                          + 0.5 * (end - start)
                          + 0.3 * (own.size() - (end - start))));
        }
      }
    }
  }

  boolean hasRareWords() {
    return !rareWords().isEmpty();
  }

  /** One rare word that a long text has too. */
  void rareWordOf(String text, Placeholder kind, String value, double cost) {
    String lower = text.toLowerCase(Locale.ROOT);
    rareWords().stream()
        .filter(at -> lower.contains(stems.get(at)))
        .forEach(at -> found.add(request.stretch(at, at + 1).as(kind, value, cost)));
  }

  private List<Integer> rareWords() {
    return IntStream.range(0, stems.size())
        .filter(
            at ->
                stems.get(at).length() >= SHORTEST_WITH_SLIP
                    && odds.cost(request.tokens().get(at).word()) > RARE + 1)
        .boxed()
        .toList();
  }

  private boolean isTelling(String word) {
    return odds.cost(word) > TELLING;
  }
}
