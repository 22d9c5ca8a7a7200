package gitagent.message;

import java.util.List;
import java.util.regex.Pattern;

/** Takes a commit message out of what a model wraps around it. */
final class ReplyCleaner {
  private static final Pattern THOUGHT =
      Pattern.compile("(?is)\\A.*</(think|thinking|reasoning)>|<(think|thinking|reasoning)>.*");
  private static final Pattern PREAMBLE =
      Pattern.compile(
          "(?i)[#* ]*((sure|certainly|okay|ok|of course)[!,.].*|(here is|here's|here’s|based on|以下是|好的).*[:：]"
              + "|((suggested|proposed|the) )?(commit message|提交信息|提交消息)( is)?[:：]?)[* ]*");
  private static final Pattern LABEL =
      Pattern.compile("(?i)\\A[#* ]*(commit message|subject|提交信息)\\**[:：]\\**\\s*");
  private static final Pattern REMARK =
      Pattern.compile(
          "(?i)[*_( ]*(let me know|feel free|(i )?hope (this|that)|would you like|do you want|if you('d| would| want| need)"
              + "|(this|the) (commit )?message |i('ve| have)? (used|chose|kept|wrote) |explanation\\b|---+$|希望|如果你|如果您|如需|这条提交信息)");

  private ReplyCleaner() {}

  /** The message, or nothing if the reply holds none. */
  static String clean(String reply) {
    List<String> lines =
        unfenced(withoutThoughts(reply).lines().map(String::stripTrailing).toList());
    List<String> kept =
        lines.stream()
            .dropWhile(line -> line.isBlank() || PREAMBLE.matcher(line).matches())
            .toList();
    int end = Math.min(1, kept.size());
    while (end < kept.size() && !REMARK.matcher(kept.get(end)).lookingAt()) {
      end++;
    }
    String text = String.join("\n", kept.subList(0, end)).strip();
    String[] parts = unwrap(LABEL.matcher(text).replaceFirst("")).split("\n", 2);
    String subject = unwrap(parts[0].strip());
    return parts.length == 1 || parts[1].isBlank() ? subject : subject + "\n\n" + parts[1].strip();
  }

  static String withoutThoughts(String reply) {
    return THOUGHT.matcher(reply).replaceAll("").replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", "");
  }

  /** A fence after a subject belongs to the body; any other holds the whole message. */
  private static List<String> unfenced(List<String> lines) {
    int open = 0;
    while (open < lines.size() && !isFence(lines.get(open))) {
      open++;
    }
    if (open == lines.size()) {
      return lines;
    }
    String first = lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("").strip();
    if (!isFence(first) && !PREAMBLE.matcher(first).matches() && !first.matches(".*[:：.。!]")) {
      return lines;
    }
    return lines.stream().skip(open + 1L).takeWhile(line -> !isFence(line)).toList();
  }

  private static boolean isFence(String line) {
    return line.strip().matches("(```+|~~~+)[\\w-]*");
  }

  private static String unwrap(String text) {
    for (String mark : List.of("```", "**", "\"", "'", "`")) {
      int last = text.length() - mark.length();
      if (text.startsWith(mark) && last > 0 && text.indexOf(mark, mark.length()) == last) {
        return text.substring(mark.length(), last).strip();
      }
    }
    return text;
  }
}
