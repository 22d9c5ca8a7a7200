package gitagent.settings;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A setting's text, and where it was found.
 *
 * @param origin the flag, variable or config key, as a message names it
 * @param file the {@code .env} that holds it, if one does
 */
record SettingValue(Setting setting, String text, String origin, @Nullable Path file) {
  int number(int least, int most) {
    if (text.matches("\\+?[0-9]{1,9}")) {
      int number = Integer.parseInt(text);
      if (number >= least && number <= most) {
        return number;
      }
    }
    throw invalid("a whole number from " + least + " to " + most);
  }

  boolean isTrue() {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw invalid("true or false");
    };
  }

  private Failure invalid(String expected) {
    return new Failure(
        ErrorCode.INVALID_SETTINGS,
        origin + " is \"" + text + "\", which is not " + expected + ".",
        "Correct it, or remove it to get the default.");
  }

  /** Leaves out the text, which may be an API key. */
  @Override
  public String toString() {
    return origin;
  }
}
