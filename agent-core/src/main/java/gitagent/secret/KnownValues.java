package gitagent.secret;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The values of some credential files, to be found again in any text, however git has framed them.
 * A value such as "true" or "production" is found only behind its name, since hiding it everywhere
 * would garble code and paths. A password or a random string is found anywhere.
 */
final class KnownValues {
  private static final String KIND = "a value of a credential file";
  private static final int KEY = 3;
  private static final int SHORTEST_ALONE = 6;

  /** This much of a random string is recognised, wherever a cut or a search has split it. */
  private static final int FRAGMENT = 10;

  /** A line that agrees for this long is the same line, cut short. */
  private static final int CUT_LINE = 40;

  private static final int MOST_FRAGMENTS = 200_000;

  /** Text to look for, of which the part from {@code valueStart} on is secret. */
  private record Needle(String text, int valueStart) {}

  private final Map<String, Set<Needle>> byStart = new HashMap<>();
  private final Set<Needle> lines = new HashSet<>();
  private final Set<String> fragments = new HashSet<>();
  private final Set<String> blobIds = new HashSet<>();

  void learn(SecretFile file, String text) {
    if (file == SecretFile.NONE) {
      return;
    }
    SecretScanner scanner = new SecretScanner("");
    boolean holdsKey = text.contains("PRIVATE KEY");
    for (String line : text.replace("\uFEFF", "").split("\r?\n", -1)) {
      for (Secret value : file.values(line)) {
        learn(line, value, file);
        lines.add(new Needle(line, value.start()));
      }
      for (Secret shaped : scanner.scan(line)) {
        if (shaped.sure() || holdsKey) {
          learnAlone(line.substring(shaped.start(), shaped.end()));
          learnRandomWords(line.substring(shaped.start(), shaped.end()));
        }
      }
    }
  }

  private void learn(String line, Secret place, SecretFile file) {
    int name = place.start();
    while (name > 0 && !Chars.isAlphanumeric(line.charAt(name - 1))) {
      name--;
    }
    while (name > 0 && isWordCharacter(line.charAt(name - 1))) {
      name--;
    }
    String lead = line.substring(name, place.start());
    String value = line.substring(place.start(), place.end());
    if (!lead.isBlank() || value.length() >= SHORTEST_ALONE) {
      add(new Needle(lead + value, lead.length()));
    }
    if (file == SecretFile.NAMED_VALUES ? place.sure() : SettingLines.promisesSecret(lead)) {
      learnAlone(unquoted(value));
    } else if (file == SecretFile.ALL_VALUES && lead.endsWith(":")) {
      // In .pgpass and .htpasswd the password is the last field.
      learnAlone(value.substring(value.lastIndexOf(':') + 1));
    }
    learnRandomWords(value);
  }

  private static String unquoted(String value) {
    int end = Chars.isQuote(value.charAt(0)) ? value.indexOf(value.charAt(0), 1) : -1;
    int comment = value.indexOf(" #");
    return end > 0 ? value.substring(1, end) : comment > 0 ? value.substring(0, comment) : value;
  }

  private void learnAlone(String value) {
    if (value.length() >= SHORTEST_ALONE && !Assignments.isStandIn(value)) {
      add(new Needle(value, 0));
    }
  }

  private void learnRandomWords(String value) {
    for (int start = 0; start < value.length(); start++) {
      int end = Chars.skip(value, start, "");
      String word = value.substring(start, end);
      if (word.length() >= FRAGMENT && (Chars.isMixed(word) || Chars.looksRandom(word))) {
        for (int at = 0; at + FRAGMENT <= word.length(); at++) {
          String fragment = word.substring(at, at + FRAGMENT);
          // "production" in "production2024" is an ordinary word.
          if (fragments.size() < MOST_FRAGMENTS
              && (Chars.isMixed(fragment) || Chars.looksRandom(fragment))) {
            fragments.add(fragment);
          }
        }
      }
      start = end;
    }
  }

  private void add(Needle needle) {
    if (needle.text.length() >= KEY) {
      byStart.computeIfAbsent(needle.text.substring(0, KEY), key -> new HashSet<>()).add(needle);
    }
  }

  /** Notes that a blob is a version of a credential file, for diffs that name it only by id. */
  void learnBlob(String id) {
    blobIds.add(id);
  }

  boolean isBlob(String abbreviated) {
    return abbreviated.length() >= 4 && blobIds.stream().anyMatch(id -> id.startsWith(abbreviated));
  }

  List<Secret> find(String line) {
    List<Secret> found = new ArrayList<>(0);
    for (int at = 0; !byStart.isEmpty() && at + KEY <= line.length(); at++) {
      for (Needle needle : byStart.getOrDefault(line.substring(at, at + KEY), Set.of())) {
        int length = 0;
        while (length < needle.text.length()
            && at + length < line.length()
            && needle.text.charAt(length) == line.charAt(at + length)) {
          length++;
        }
        if (length >= CUT_LINE
            || (length == needle.text.length() && standsApart(needle, line, at))) {
          found.add(new Secret(KIND, at + needle.valueStart, at + length, true));
        }
      }
    }
    for (int start = 0; !fragments.isEmpty() && start < line.length(); start++) {
      int end = Chars.skip(line, start, "");
      for (int at = start; at + FRAGMENT <= end; at++) {
        if (fragments.contains(line.substring(at, at + FRAGMENT))) {
          found.add(new Secret(KIND, start, end, true));
          break;
        }
      }
      start = end;
    }
    return found;
  }

  /** Masks the match in a line of "path:number:match" if it is any piece of a value's line. */
  String withoutPiece(String line) {
    for (int at = 0; at < line.length(); at++) {
      if (at == 0 || line.charAt(at - 1) == ':' || line.charAt(at - 1) == '\0') {
        String piece = line.substring(at);
        for (Needle known : lines) {
          int start = known.text.lastIndexOf(piece);
          if (start >= 0 && start + piece.length() > known.valueStart) {
            return line.substring(0, at) + Redactor.MASK;
          }
        }
      }
    }
    return line;
  }

  /** Whether a match is more than a part of a longer word or, if it is a plain word, of a path. */
  private static boolean standsApart(Needle needle, String line, int at) {
    char before = Chars.at(line, at - 1);
    char after = Chars.at(line, at + needle.text.length());
    if (needle.valueStart > 0) {
      return !Chars.isAlphanumeric(after);
    }
    boolean inPath = before == '/' || after == '/' || after == '.';
    return Chars.isMixed(needle.text)
        || needle.text.length() >= 12
        || !(isWordCharacter(before) || isWordCharacter(after) || inPath);
  }

  private static boolean isWordCharacter(char c) {
    return Chars.isAlphanumeric(c) || c == '_';
  }
}
