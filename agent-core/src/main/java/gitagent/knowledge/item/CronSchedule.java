package gitagent.knowledge.item;

import gitagent.knowledge.item.CronField.Unit;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The times at which Vixie cron and its heirs, such as cronie, would run a job. */
public record CronSchedule(
    CronField minute, CronField hour, CronField dayOfMonth, CronField month, CronField dayOfWeek) {
  /** Cron takes a larger jump of the clock for a correction, and goes on from the new time. */
  public static final Duration LARGEST_CLOCK_CHANGE = Duration.ofHours(3);

  /** The 29th of February falls on a given weekday at least this often. */
  private static final int YEARS_SEARCHED = 41;

  private static final Map<String, String> NICKNAMES =
      Map.of(
          "@hourly", "0 * * * *",
          "@daily", "0 0 * * *",
          "@midnight", "0 0 * * *",
          "@weekly", "0 0 * * 0",
          "@monthly", "0 0 1 * *",
          "@yearly", "0 0 1 1 *",
          "@annually", "0 0 1 1 *");

  /** Throws an IllegalArgumentException that names the wrong part. */
  static CronSchedule parse(String text) {
    String[] fields = NICKNAMES.getOrDefault(text.toLowerCase(Locale.ROOT), text).split("\\s+", 0);
    if (fields.length != 5) {
      throw new IllegalArgumentException("\"" + text + "\" has " + fields.length + ".");
    }
    return new CronSchedule(
        CronField.parse(fields[0], Unit.MINUTE),
        CronField.parse(fields[1], Unit.HOUR),
        CronField.parse(fields[2], Unit.DAY_OF_MONTH),
        CronField.parse(fields[3], Unit.MONTH),
        CronField.parse(fields[4], Unit.DAY_OF_WEEK));
  }

  /** The first time after this one, unless the schedule names no day that exists. */
  Optional<ZonedDateTime> next(ZonedDateTime after) {
    LocalDate first = after.toLocalDate();
    return first
        .datesUntil(first.plusYears(YEARS_SEARCHED))
        .filter(this::runsOn)
        .flatMap(
            day ->
                timesOn(day)
                    .flatMap(time -> moments(time, after.getZone()))
                    .filter(after::isBefore)
                    .min(Comparator.naturalOrder())
                    .stream())
        .findFirst();
  }

  /** Either day field is enough, unless one of them starts with a star. Then both must match. */
  private boolean runsOn(LocalDate day) {
    boolean byDate = dayOfMonth.has(day.getDayOfMonth());
    boolean byWeekday = dayOfWeek.has(day.getDayOfWeek().getValue());
    boolean needsBoth = dayOfMonth.starred() || dayOfWeek.starred();
    return month.has(day.getMonthValue())
        && (needsBoth ? byDate && byWeekday : byDate || byWeekday);
  }

  private Stream<LocalDateTime> timesOn(LocalDate day) {
    return hour.values().stream().flatMap(h -> minute.values().stream().map(m -> day.atTime(h, m)));
  }

  /**
   * A fixed time runs once when the clocks change: at the change if it is skipped, and the first
   * time round if it is repeated. A starred minute or hour simply follows the clock.
   */
  private Stream<ZonedDateTime> moments(LocalDateTime time, ZoneId zone) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    if (change == null
        || minute.starred()
        || hour.starred()
        || change.getDuration().abs().compareTo(LARGEST_CLOCK_CHANGE) > 0) {
      return zone.getRules().getValidOffsets(time).stream()
          .map(offset -> ZonedDateTime.ofStrict(time, offset, zone));
    }
    return Stream.of(change.isGap() ? change.getInstant().atZone(zone) : time.atZone(zone));
  }
}
