package gitagent.interpret.reader.ground;

import gitagent.interpret.reader.learned.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbers, lines, times and addresses in a request, which need no repository to be read. */
final class WrittenValues {
  private static final List<String> NUMBERS =
      List.of("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");
  private static final List<String> ORDINALS =
      List.of("first", "second", "third", "fourth", "fifth");
  private static final String CHINESE = "一二三四五六七八九十";
  private static final String NUMBER =
      "(\\d{1,6}|" + String.join("|", NUMBERS) + "|couple|[两俩" + CHINESE + "])";
  private static final String ORDINAL = "(\\d)(?:st|nd|rd|th)|(" + String.join("|", ORDINALS) + ")";
  private static final String UNIT = "(min|hour|day|week|month|year|分钟|小时|天|周|星期|月|年)(?:ute)?s?";
  private static final Map<String, String> UNITS =
      Map.of(
          "min", "minute", "分钟", "minute", "小时", "hour", "天", "day", "周", "week", "星期", "week", "月",
          "month", "年", "year");
  private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
  private static final String THROUGH = " *(?:-|–|to|through|到|至) *";
  private static final String BESIDES = " *(?:, *and|[,，、和]|and) *";

  private final RequestText request;
  private final List<Mention> found = new ArrayList<>();

  private WrittenValues(RequestText request) {
    this.request = request;
  }

  static List<Mention> in(RequestText request) {
    WrittenValues values = new WrittenValues(request);
    values.findNumbers();
    values.findTimes();
    values.find(
        "v?\\d+(?:\\.\\d+)+(?:[-+][\\w.]+)?|v\\d+", Placeholder.VERSION, MatchResult::group);
    values.find("[\\w.+-]+@[\\w-]+(?:\\.[\\w-]+)+", Placeholder.EMAIL, MatchResult::group);
    values.find(
        "(?:\\w+://|\\w+@[\\w.-]+:)[\\w./:~@%+-]*[\\w/]|[\\w./~-]+\\.git",
        Placeholder.URL, MatchResult::group);
    return values.found;
  }

  private void findNumbers() {
    find("[-#]?" + NUMBER, Placeholder.N, match -> "" + number(match.group(1)));
    find(
        "\\d{1,7}(?:(?:" + THROUGH + "|" + BESIDES + ")\\d{1,7}){0,100}",
        Placeholder.LINES,
        match -> match.group().replaceAll(THROUGH, "-").replaceAll(BESIDES, ","));
    find(
        NUMBER + " commits? (?:ago|back)",
        Placeholder.COMMIT,
        match -> "HEAD~" + number(match.group(1)));
    find(
        "(?:" + ORDINAL + ")[ -](?:to[ -]|from )?(?:last|latest|newest|most recent)",
        Placeholder.COMMIT,
        match -> "HEAD~" + (ordinal(match) - 1));
    find(
        "倒数第 ?" + NUMBER + "(?: ?[个次条])?",
        Placeholder.COMMIT,
        match -> "HEAD~" + (number(match.group(1)) - 1));
    find(
        "penultimate|next[ -]to[ -]last|(?:one |commit )before (?:the )?last|上上[一]?[个次条]?",
        Placeholder.COMMIT,
        match -> "HEAD~1");
    find(ORDINAL, Placeholder.STASH, match -> "stash@{" + (ordinal(match) - 1) + "}");
    find("stash@\\{\\d+}", Placeholder.STASH, MatchResult::group);
  }

  /** Each is put into words that git reads. */
  private void findTimes() {
    find(
        "(?:(?:the )?(?:last|past) |最近 ?|过去 ?)?(?:"
            + NUMBER
            + "|an?) ?个?"
            + UNIT
            + "(?: ago|[以之]?前|内)?",
        Placeholder.TIME,
        match ->
            (match.group(1) == null ? 1 : number(match.group(1)))
                + " "
                + unit(match.group(2))
                + "s ago");
    find(
        "(?:(?:the )?(?:last|past) |this |[本这上]个?)" + UNIT,
        Placeholder.TIME,
        match -> "1 " + unit(match.group(1)) + " ago");
    find("today|this morning|今天|今早", Placeholder.TIME, match -> "today");
    find("yesterday|last night|昨天|昨晚", Placeholder.TIME, match -> "yesterday");
    find("前天", Placeholder.TIME, match -> "2 days ago");
    find(
        "(?:last )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|\\d{4}[-/]\\d\\d?[-/]\\d\\d?",
        Placeholder.TIME, MatchResult::group);
    find(
        "(?:"
            + MONTH
            + " \\d\\d?(?:st|nd|rd|th)?|\\d\\d?(?:st|nd|rd|th)? "
            + MONTH
            + ")(?:,? \\d{4})?",
        Placeholder.TIME,
        MatchResult::group);
    find(
        "(\\d{4}) ?年 ?(\\d\\d?) ?月 ?(\\d\\d?) ?[日号]",
        Placeholder.TIME, match -> match.group(1) + "-" + match.group(2) + "-" + match.group(3));
  }

  private void find(String pattern, Placeholder kind, Function<MatchResult, String> value) {
    Matcher match = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(request.text());
    while (match.find()) {
      // "One" and 一 are far more often plain words than the other numbers are.
      double cost = match.group().matches("(?i)one|一|first") ? 5 : 1;
      request
          .at(match.start(), match.end())
          .ifPresent(stretch -> found.add(stretch.as(kind, value.apply(match), cost)));
    }
  }

  private static String unit(String typed) {
    return UNITS.getOrDefault(typed.toLowerCase(Locale.ROOT), typed);
  }

  private static int ordinal(MatchResult match) {
    return match.group(1) != null
        ? Integer.parseInt(match.group(1))
        : ORDINALS.indexOf(match.group(2).toLowerCase(Locale.ROOT)) + 1;
  }

  private static int number(String typed) {
    if (Character.isDigit(typed.charAt(0))) {
      return Integer.parseInt(typed);
    }
    int index = Math.max(NUMBERS.indexOf(typed.toLowerCase(Locale.ROOT)), CHINESE.indexOf(typed));
    // The words that are in neither list all mean two.
    return index < 0 ? 2 : index + 1;
  }
}
