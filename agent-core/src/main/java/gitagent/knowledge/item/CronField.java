package gitagent.knowledge.item;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of a schedule's five fields.
 *
 * @param starred whether its text starts with a star, which changes how cron treats it even when a
 *     step follows
 */
record CronField(Set<Integer> values, boolean starred) {
  private static final Pattern RANGE =
      Pattern.compile("(?=.)(?:\\*|(?<from>\\w+)(?:-(?<to>\\w+))?)?(?:/(?<step>\\d{1,4}))?");

  /** What a field counts. Names stand for the numbers from the lowest on. */
  enum Unit {
    MINUTE(0, 59, ""),
    HOUR(0, 23, ""),
    DAY_OF_MONTH(1, 31, ""),
    MONTH(1, 12, "jan,feb,mar,apr,may,jun,jul,aug,sep,oct,nov,dec"),
    /** Both 0 and 7 are Sunday. */
    DAY_OF_WEEK(0, 7, "sun,mon,tue,wed,thu,fri,sat");

    private final int lowest;
    private final int highest;
    private final String names;

    Unit(int lowest, int highest, String names) {
      this.lowest = lowest;
      this.highest = highest;
      this.names = names;
    }

    private int number(String word) {
      int named = List.of(names.split(",", 0)).indexOf(word);
      int number =
          named >= 0 ? lowest + named : word.matches("\\d{1,4}") ? Integer.parseInt(word) : -1;
      if (number < lowest || number > highest) {
        throw unreadable(word);
      }
      return number;
    }

    private IllegalArgumentException unreadable(String text) {
      return new IllegalArgumentException(
          "\"%s\" does not fit the %s, which takes numbers, rising ranges and steps from %d to %d."
              .formatted(text, name().toLowerCase(Locale.ROOT).replace('_', ' '), lowest, highest));
    }
  }

  static CronField parse(String text, Unit unit) {
    Set<Integer> values = new HashSet<>();
    for (String part : text.toLowerCase(Locale.ROOT).split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        throw unit.unreadable(text);
      }
      String from = range.group("from");
      String to = range.group("to");
      String step = range.group("step");
      int first = from == null ? unit.lowest : unit.number(from);
      int last = from == null || step != null ? unit.highest : first;
      if (to != null) {
        // The range sat-sun ends at the Sunday that closes the week.
        last = unit == Unit.DAY_OF_WEEK && to.equals("sun") && first > 0 ? 7 : unit.number(to);
      }
      int stride = step == null ? 1 : Integer.parseInt(step);
      if (first > last || stride == 0) {
        throw unit.unreadable(part);
      }
      for (int value = first; value <= last; value += stride) {
        values.add(unit == Unit.DAY_OF_WEEK && value == 0 ? 7 : value);
      }
    }
    return new CronField(values, text.startsWith("*"));
  }

  boolean has(int value) {
    return values.contains(value);
  }
}
