package gitagent.tools.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.patch.Lines;
import gitagent.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The part of a file that a call asked for, as far as it fits a result.
 *
 * @param last less than {@code first} if it holds no line
 * @param total the lines of the whole file
 */
record Window(String text, long first, long last, long total, boolean binary, boolean cut) {
  private static final Pattern RANGE =
      Pattern.compile("\\s*([1-9]\\d{0,8})\\s*(?:(-|,|:|\\.\\.)\\s*([1-9]\\d{0,8})?)?\\s*");

  /** Reads the range, such as "10-20", "10-" or "10"; everything, given none. */
  static Window read(InputStream in, @Nullable String range, int budget) throws IOException {
    Matcher asked = RANGE.matcher(range == null || range.isBlank() ? "1-" : range);
    long from = asked.matches() ? Long.parseLong(asked.group(1)) : 0;
    long to =
        from == 0
            ? -1
            : asked.group(2) == null
                ? from
                : asked.group(3) == null ? Long.MAX_VALUE : Long.parseLong(asked.group(3));
    if (to < from) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "\"" + range + "\" is not a range of lines.",
          "Write it as 12 or 10-20, counting from 1.");
    }
    Lines lines = new Lines(in);
    StringBuilder text = new StringBuilder();
    long number = 0;
    long first = from;
    long last = from - 1;
    long size = 0;
    boolean inKey = false;
    for (byte[] bytes = lines.next(); bytes != null; bytes = lines.next()) {
      String line = new String(bytes, UTF_8);
      if (++number <= 100 && line.indexOf('\0') >= 0) {
        return new Window("", 1, 0, 0, true, false);
      }
      // Redaction knows a private key by its first line, so a range never starts below that.
      if (number < from && line.contains("PRIVATE KEY")) {
        inKey = line.contains("BEGIN") && !line.contains("-END ");
        first = inKey ? number : from;
        text.setLength(0);
        size = 0;
      }
      if ((inKey || number >= from) && number <= to) {
        size += bytes.length;
        if (size <= budget) {
          text.append(line);
          last = number;
        }
      }
    }
    if (from > Math.max(1, number)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "The file has only " + Words.count(number, "line") + ".",
          "Ask for lines within it.");
    }
    return new Window(text.toString(), first, last, number, false, size > budget);
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (cut) {
      warnings.add(
          last < first
              ? "Line "
                  + first
                  + " is too long for a result. Ask for lines \""
                  + (first + 1)
                  + "-\" to go on."
              : "Cut after line "
                  + last
                  + " of "
                  + total
                  + ". Ask for lines \""
                  + (last + 1)
                  + "-\" to get the rest.");
    }
    if (text.indexOf('\uFFFD') >= 0) {
      warnings.add("The file is not UTF-8, so some bytes show as \uFFFD.");
    }
    return warnings;
  }
}
