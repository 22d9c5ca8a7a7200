package gitagent.tools.inspect;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the ends of a period as a person means them. */
final class Dates {
  private static final Pattern DAY = Pattern.compile("(\\d{4})[-/.年](\\d{1,2})[-/.月](\\d{1,2})日?");
  private static final String WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)day";

  private static final LocalDate FIRST = LocalDate.of(1970, 1, 2);
  private static final LocalDate LAST = LocalDate.of(2099, 12, 30);

  private Dates() {}

  /** A day counts whole, where git would start or end it at the present time of day. */
  static Instant read(Repo repo, String given, boolean isEnd) {
    String text =
        given.strip().toLowerCase(Locale.ROOT).replaceFirst("^" + WEEKDAY + "$", "last $0");
    Matcher day = DAY.matcher(text);
    boolean wholeDay =
        day.matches()
            || text.matches("today|yesterday|last " + WEEKDAY)
            || text.matches("[^:]*\\b[a-z]{3,}\\b[^:]*\\b\\d{4}");
    if (day.matches()) {
      try {
        LocalDate date =
            LocalDate.of(
                Integer.parseInt(day.group(1)),
                Integer.parseInt(day.group(2)),
                Integer.parseInt(day.group(3)));
        // Git would put a date beyond these into the present year.
        text = (date.isBefore(FIRST) ? FIRST : date.isAfter(LAST) ? LAST : date).toString();
      } catch (DateTimeException e) {
        throw invalid(given);
      }
    } else if (!text.matches("today|now")) {
      // Git takes what it cannot read for the present moment, and says nothing.
      List<Instant> both = ask(repo, text, "now");
      if (Duration.between(both.get(0), both.get(1)).abs().toSeconds() <= 1) {
        throw invalid(given);
      }
    }
    return ask(repo, wholeDay ? text + (isEnd ? " 23:59:59" : " 00:00:00") : given).get(0);
  }

  private static List<Instant> ask(Repo repo, String... dates) {
    return repo.text(
            GitCommand.of("rev-parse")
                .with(Arrays.stream(dates).map(date -> "--since=" + date).toList()))
        .lines()
        .map(
            line ->
                Instant.ofEpochSecond(
                    Long.parseUnsignedLong(line.substring("--max-age=".length()))))
        .toList();
  }

  private static Failure invalid(String given) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENTS,
        "\"" + given + "\" is not a date that git can read.",
        "Write it as 2024-01-31, \"yesterday\", \"last wednesday\" or \"2 weeks ago\".");
  }
}
