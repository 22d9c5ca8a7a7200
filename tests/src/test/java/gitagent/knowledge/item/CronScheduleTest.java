package gitagent.knowledge.item;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronScheduleTest {
  private static String nextThree(String schedule, String after, String zone, String format) {
    ZonedDateTime time = LocalDateTime.parse(after).atZone(ZoneId.of(zone));
    List<String> times = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      time = CronSchedule.parse(schedule).next(time).orElseThrow();
      times.add(time.format(DateTimeFormatter.ofPattern(format, Locale.ROOT)));
    }
    return String.join(" ", times);
  }

  /** The first of January 2027 is a Friday. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 9 */2 * 1          | 27-01-11 27-01-25 27-02-01
          0 9 1-31/2 * 1       | 27-01-03 27-01-04 27-01-05
          0 9 1-10 * */3       | 27-01-02 27-01-03 27-01-06
          0 9 13 * FRI         | 27-01-08 27-01-13 27-01-15
          0 9 1-31 * 1         | 27-01-02 27-01-03 27-01-04
          0 9 * * sat-sun      | 27-01-02 27-01-03 27-01-09
          0 9 * * 7            | 27-01-03 27-01-10 27-01-17
          @weekly              | 27-01-03 27-01-10 27-01-17
          0 9 31 feb-apr,*/6 * | 27-01-31 27-03-31 27-07-31
          0 9 29 2 */7         | 32-02-29 60-02-29 88-02-29
          """)
  void aStarredDayFieldNarrowsTheOtherAndAPlainOneAddsToIt(String schedule, String days) {
    assertThat(nextThree(schedule, "2027-01-01T12:00", "UTC", "yy-MM-dd")).isEqualTo(days);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          30 2 * * *     | 2027-03-28T01:00 | Europe/Berlin       | 28T03:00+02 29T02:30+02 30T02:30+02
          0,30 2,3 * * * | 2027-03-28T01:00 | Europe/Berlin       | 28T03:00+02 28T03:30+02 29T02:00+02
          30 * * * *     | 2027-03-28T01:00 | Europe/Berlin       | 28T01:30+01 28T03:30+02 28T04:30+02
          */30 2 * * *   | 2027-03-28T01:00 | Europe/Berlin       | 29T02:00+02 29T02:30+02 30T02:00+02
          30 2 * * *     | 2027-10-31T01:00 | Europe/Berlin       | 31T02:30+02 01T02:30+01 02T02:30+01
          */30 2 * * *   | 2027-10-31T01:00 | Europe/Berlin       | 31T02:00+02 31T02:30+02 31T02:00+01
          @hourly        | 2027-10-31T01:00 | Europe/Berlin       | 31T02:00+02 31T02:00+01 31T03:00+01
          @daily         | 2018-11-03T12:00 | America/Sao_Paulo   | 04T01:00-02 05T00:00-02 06T00:00-02
          0 9 * * *      | 2011-12-29T12:00 | Pacific/Apia        | 31T09:00+14 01T09:00+14 02T09:00+14
          """)
  void whenTheClocksChangeAFixedTimeRunsOnceAndAStarredOneFollowsThem(
      String schedule, String after, String zone, String times) {
    assertThat(nextThree(schedule, after, zone, "dd'T'HH:mmx")).isEqualTo(times);
  }

  @Test
  void aDayThatDoesNotExistNeverComes() {
    assertThat(CronSchedule.parse("0 0 30 2 *").next(ZonedDateTime.parse("2027-01-01T00:00Z")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          60 * * * *     | "60" does not fit the minute
          */0 * * * *    | "*/0" does not fit the minute
          1, * * * *     | "1," does not fit the minute
          0 22-2 * * *   | "22-2" does not fit the hour
          0 0 L * *      | "l" does not fit the day of month
          0 0 * * monday | "monday" does not fit the day of week
          0 0 0 * * *    | has 6
          """)
  void aWrongScheduleNamesItsWrongPart(String schedule, String words) {
    assertThatThrownBy(
            () -> Automation.parse("a", "a.yaml", "{schedule: '" + schedule + "', workflow: w}"))
        .hasMessageContainingAll("a.yaml", words);
  }
}
