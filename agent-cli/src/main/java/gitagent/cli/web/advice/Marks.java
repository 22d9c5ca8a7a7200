package gitagent.cli.web.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Sets a control apart within a wording. The marks go into a template before its holes are filled,
 * so nothing that fills a hole can become a control. They are Unicode's noncharacters, and a text
 * that holds one itself must not be worded.
 */
final class Marks {
  private static final char START = '\uFDD0';
  private static final char END = '\uFDD1';
  private static final Pattern MARKED = Pattern.compile(START + "([A-Z]+) ([^" + END + "]*)" + END);

  /** Stands where words were changed or left out, so that such a change is counted too. */
  static final String CHANGED = around(AdvicePart.Kind.TEXT, "");

  private Marks() {}

  static String around(AdvicePart.Kind kind, String words) {
    return START + kind.name() + " " + words + END;
  }

  static int count(String text) {
    return (int) text.chars().filter(c -> c == START || c == END).count();
  }

  /** The parts of a worded text, none of them empty. */
  static List<AdvicePart> parts(String worded) {
    String text = worded.replaceAll(" ?" + CHANGED, "").strip();
    List<AdvicePart> parts = new ArrayList<>();
    int from = 0;
    for (MatchResult marked : MARKED.matcher(text).results().toList()) {
      parts.add(AdvicePart.of(AdvicePart.Kind.TEXT, text.substring(from, marked.start())));
      AdvicePart.Kind kind = AdvicePart.Kind.valueOf(marked.group(1));
      parts.add(
          kind == AdvicePart.Kind.CALL
              ? OwnCommand.control(marked.group(2))
              : AdvicePart.of(kind, marked.group(2)));
      from = marked.end();
    }
    parts.add(AdvicePart.of(AdvicePart.Kind.TEXT, text.substring(from)));
    return parts.stream().filter(part -> !part.text().isEmpty()).toList();
  }
}
