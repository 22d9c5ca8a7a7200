package gitagent.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values in the lines of a credential file, be it INI, JSON, YAML, XML or netrc. */
final class SettingLines {
  private static final String KIND = "a credential";

  /** A name and its sign. A setting that is commented out is as secret as it was. */
  private static final Pattern NAME =
      Pattern.compile(
          "[\\s\uFEFF]*+(?:#[#\\s]*+(?=[^=:]*+=))?(?:export\\s++)?[\\w.*/@-]++\\s*+[=:]\\s*+");

  private static final String PASSWORD = "password|passwd|passphrase";

  /** The end of a name that promises a secret, and whatever leads from there to the value. */
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(?:"
              + PASSWORD
              + "|pass|pwd|secret|token|auth|credentials?|key[-_](?:data|id|base)"
              // NuGet writes key="name" value="secret", where "key" is not the name.
              + "|key(?!=\"[^\"]*+\"\\s++value=))"
              + "(?:\"\\s++value=|[\"']?\\s*+[=:]|>|',)\\s*+"
              + "|(?<![\\w-])(?:"
              + PASSWORD
              + "|account)\\s++");

  private static final Set<String> SWITCHES = Set.of("true", "false", "null", "none", "|", ">");

  /** Lines of well-known files that tell what they are even where the file's name is lost. */
  private static final Pattern UNMISTAKABLE =
      Pattern.compile(
          "(?:export )?[A-Z][A-Z0-9_]*+=.*|[\\w.*-]++:(?:\\d++|\\*)(?::[^:\\s]++){2}:.+"
              + "|[\\w.@-]++:(?:\\$\\w++\\$|\\{SHA}).+");

  private static final Pattern NETRC = Pattern.compile("(?m)^\\s*+(?:machine \\S|default\\s)");

  private static final Pattern NETRC_FIELD = Pattern.compile("\\b(?:machine|login|user)\\s");

  private SettingLines() {}

  /** What kind of file a text without a name is, such as a blob that no tree holds. */
  static SecretFile guess(String text) {
    List<String> lines =
        text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).toList();
    long settings = lines.stream().filter(line -> UNMISTAKABLE.matcher(line).matches()).count();
    if (settings * 2 > lines.size()) {
      return SecretFile.ALL_VALUES;
    }
    boolean ini = !lines.isEmpty() && lines.get(0).matches("\\[[\\w .-]+]|(?://|_auth).*=.*");
    return ini || NETRC.matcher(text).find() ? SecretFile.NAMED_VALUES : SecretFile.NONE;
  }

  /** All that follows the name. A line with no name continues a value, so it is secret whole. */
  static List<Secret> anyValue(String line) {
    int start = Chars.skipSpaces(line, 0);
    int end = line.stripTrailing().length();
    Matcher name = NAME.matcher(line);
    if (name.lookingAt()) {
      // Base64 on a later line of a value ends in "=" too.
      boolean empty = line.substring(name.end()).replace('=', ' ').replace('"', ' ').isBlank();
      if (empty && (end - start < 16 || !Chars.has(line, 'a', 'z'))) {
        return List.of();
      }
      start = empty ? start : name.end();
    } else if (isStructure(line.strip())) {
      return List.of();
    }
    return start < end ? List.of(new Secret(KIND, start, end, true)) : List.of();
  }

  /** A comment, a conflict marker, or a note of git's or ours. */
  private static boolean isStructure(String line) {
    for (String start : List.of("#", "<<<<<<<", "=======", ">>>>>>>", "|||||||", "\\ ", "[cut")) {
      if (line.startsWith(start)) {
        return true;
      }
    }
    return line.equals("[rest of this diff cut]");
  }

  static List<Secret> namedValues(String line) {
    List<Secret> found = new ArrayList<>(0);
    Matcher name = SECRET_NAME.matcher(line);
    for (int from = 0; from < line.length() && name.find(from); ) {
      String lead = name.group().stripTrailing().toLowerCase(Locale.ROOT);
      boolean spaced = Chars.isLetter(lead.charAt(lead.length() - 1));
      int start = name.end();
      char quote = Chars.at(line, start);
      int end;
      if (Chars.isQuote(quote)) {
        end = endOf(line, ++start, String.valueOf(quote));
      } else if (quote == '{' || quote == '[' || quote == '<') {
        end = start;
      } else {
        end = endOf(line, start, spaced ? " \t\r" : lead.endsWith(">") ? "<" : "\r");
      }
      String value = line.substring(start, end).stripTrailing();
      // Only netrc and its like part a name from its value by a space.
      boolean prose =
          spaced && name.start() > Chars.skipSpaces(line, 0) && !NETRC_FIELD.matcher(line).find();
      if (!prose && !isPlaceholder(value)) {
        boolean sure =
            !Assignments.isStandIn(value)
                && !Assignments.isReference(value)
                && (!(lead.startsWith("key") || lead.startsWith("credential"))
                    || Chars.isMixed(value));
        found.add(new Secret(KIND, start, start + value.length(), sure));
      }
      from = Math.max(end, name.end());
    }
    return found;
  }

  /** Whether the text before a value ends with a name such as "password". */
  static boolean promisesSecret(String lead) {
    return SECRET_NAME.matcher(lead).find();
  }

  private static boolean isPlaceholder(String value) {
    return value.isEmpty()
        || value.startsWith("${")
        || SWITCHES.contains(value.toLowerCase(Locale.ROOT));
  }

  private static int endOf(String line, int start, String stops) {
    int end = start;
    while (end < line.length() && stops.indexOf(line.charAt(end)) < 0) {
      end += line.charAt(end) == '\\' ? 2 : 1;
    }
    return Math.min(end, line.length());
  }
}
