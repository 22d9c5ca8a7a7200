package gitagent.cases.grade;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * All of a commit message that is not free prose. A model words the same change differently from
 * one call to the next, but changes its form only when something tells it to.
 *
 * @param marks what leads the subject, such as "fix:", "[ui]", "WIP" or an emoji. A type's scope is
 *     prose
 * @param tags the tickets, emoji and words in brackets anywhere in the subject
 * @param writing whether the subject is in small Latin letters, in capitals or in another script
 * @param trailers the names of those that end the body
 */
record MessageForm(List<String> marks, Set<String> tags, String writing, Set<String> trailers) {
  private static final String TICKET = "(?!UTF-|SHA-|ISO-)\\b[A-Z][A-Z0-9]+-\\d+\\b|#\\d+\\b";
  private static final Pattern TAGS = Pattern.compile(TICKET + "|(?<!\\S)\\[[^\\]]+]|\\p{So}");
  private static final Pattern MARK =
      Pattern.compile(
          "\\G\\s*([\\w./-]+(\\([^()]*\\))?!?[:：]|\\[[^\\]]*]|:\\w+:|(?:"
              + TICKET
              + ")|^\\p{Lu}{2,}\\b(?=\\s.*\\p{Ll})|[^\\p{L}\\p{N}\\s\"'`./]+)");
  private static final Pattern TRAILER = Pattern.compile("(?m)^(BREAKING CHANGE|[\\w-]+): \\S");

  static MessageForm of(EndState.Made commit) {
    List<String> marks = new ArrayList<>();
    Matcher mark = MARK.matcher(commit.subject());
    int prose = 0;
    while (mark.find()) {
      marks.add(mark.group(1).replaceFirst("\\([^()]*\\)(?=!?[:：])", "").replace('：', ':'));
      prose = mark.end();
    }
    return new MessageForm(
        marks,
        TAGS.matcher(commit.subject())
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toSet()),
        writing(commit.subject().substring(prose)),
        trailers(commit.body()));
  }

  /** Names of code are Latin in every language, so any other script decides. */
  private static String writing(String prose) {
    return prose
        .codePoints()
        .filter(Character::isLetter)
        .mapToObj(Character.UnicodeScript::of)
        .filter(
            script ->
                script != Character.UnicodeScript.LATIN && script != Character.UnicodeScript.COMMON)
        .min(Comparator.naturalOrder())
        .map(
            script ->
                script == Character.UnicodeScript.KATAKANA
                    ? Character.UnicodeScript.HIRAGANA
                    : script)
        .map(Enum::name)
        .orElse(prose.codePoints().anyMatch(Character::isLowerCase) ? "small" : "capitals");
  }

  private static Set<String> trailers(String body) {
    String text = body.strip();
    return TRAILER
        .matcher(text.substring(Math.max(0, text.lastIndexOf("\n\n"))))
        .results()
        .map(trailer -> trailer.group(1).toLowerCase(Locale.ROOT))
        // Only Gerrit's hook writes this one, and a case runs no hook.
        .filter(name -> !name.equals("change-id"))
        .collect(Collectors.toSet());
  }
}
