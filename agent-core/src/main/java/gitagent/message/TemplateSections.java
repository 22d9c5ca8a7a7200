package gitagent.message;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fills a Markdown template without a model. It ticks no box, and drops none of its questions. */
final class TemplateSections {
  private static final String COMMENT = "(?s)<!--.*?-->";

  /** A comment or a fence, in which nothing is a heading; or else a heading in any of its forms. */
  private static final Pattern PART =
      Pattern.compile(
          "(?m)<!--(?s:.*?)-->|^ {0,3}(```|~~~)(?s:.*?)^ {0,3}\\1"
              + "|^(?<heading> {0,3}#{1,6} .*|\\*\\*[^*\\n]+\\*\\*:? *|\\w.*\\n(?:={3,}|-{3,}) *)$");

  private static final Pattern ABOUT_THE_CHANGE =
      Pattern.compile(
          "(?i)summary|descri|overview|\\bwhat\\b|\\bchanges?\\b|purpose|描述|说明|概述|摘要|变更|改动");
  private static final Pattern ABOUT_SOMETHING_ELSE =
      Pattern.compile(
          "(?i)\\b(types?|kind|check|test|breaking|screenshot|issue|current|user-facing|release)|类型|测试|检查");

  private TemplateSections() {}

  /** Puts a text under the heading that asks what changed, or else above the template. */
  static String fill(String template, String text) {
    List<MatchResult> headings = new ArrayList<>();
    for (Matcher part = PART.matcher(template); part.find(); ) {
      if (part.group("heading") != null) {
        headings.add(part.toMatchResult());
      }
    }
    for (int at = 0; at < headings.size(); at++) {
      MatchResult heading = headings.get(at);
      String words = heading.group().replaceAll(COMMENT, "");
      if (ABOUT_THE_CHANGE.matcher(words).find() && !ABOUT_SOMETHING_ELSE.matcher(words).find()) {
        int end = at + 1 < headings.size() ? headings.get(at + 1).start() : template.length();
        // Its comments and empty bullets only say what to write there, which is now done.
        String rest =
            template
                .substring(heading.end(), end)
                .replaceAll(COMMENT, "")
                .replaceAll("(?m)^ *[-*] *$", "");
        return joined(template.substring(0, heading.end()), text, rest, template.substring(end));
      }
    }
    return joined(text, template);
  }

  private static String joined(String... parts) {
    return Stream.of(parts)
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }
}
