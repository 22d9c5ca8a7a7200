package gitagent.interpret;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Outcome;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells in Chinese how an interpreter's calls ended. */
public final class ChineseReply {
  private static final Pattern FIELD = Pattern.compile("\\{(\\w+)}");

  private ChineseReply() {}

  public static String to(List<Result> results) {
    ReplyTexts replies = new ReplyTexts(true);
    return results.stream()
        .filter(result -> !result.failedWith(ErrorCode.SKIPPED))
        .map(result -> sentence(result, replies))
        .distinct()
        .collect(Collectors.joining());
  }

  private static String sentence(Result result, ReplyTexts replies) {
    Outcome outcome = result.outcome();
    if (result.error() != null) {
      return replies.find("error." + result.error().code().id()).orElse(replies.get("error"));
    } else if (outcome == null) {
      return replies.get("dry_run");
    } else if (result.operation() == null && result.preview() != null) {
      return "";
    }
    String fallback = replies.get(result.operation() == null ? "read" : "done");
    String template =
        replies
            .find((result.operation() == null ? "read." : "done.") + result.tool())
            .orElse(fallback);
    Matcher field = FIELD.matcher(template);
    StringBuilder text = new StringBuilder();
    while (field.find()) {
      JsonNode value =
          result.args().has(field.group(1))
              ? result.args().path(field.group(1))
              : outcome.data().path(field.group(1));
      if (value.isMissingNode() || value.isNull()) {
        return fallback;
      }
      field.appendReplacement(
          text,
          Matcher.quoteReplacement(
              value.isArray() ? String.valueOf(value.size()) : value.asText()));
    }
    return field.appendTail(text).toString();
  }
}
