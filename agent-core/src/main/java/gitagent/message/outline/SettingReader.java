package gitagent.message.outline;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the names in files of settings. It never keeps a value, which could be private. */
final class SettingReader implements LineReader {
  private static final Pattern KEY = Pattern.compile("\\s*+\"?([A-Za-z_][\\w.-]*+)\"?\\s*+[:=].*");
  private static final Pattern IGNORED = Pattern.compile("([\\w.*/!-]++)\\s*");

  private final boolean patterns;
  private @Nullable Place setting;
  private int depth;

  private SettingReader(boolean patterns) {
    this.patterns = patterns;
  }

  static Optional<LineReader> of(String ending) {
    if (ending.matches("(git|docker|npm)ignore")) {
      return Optional.of(new SettingReader(true));
    }
    return Set.of("ini", "cfg", "conf", "toml", "yaml", "yml", "properties", "editorconfig")
            .contains(ending)
        ? Optional.of(new SettingReader(false))
        : Optional.empty();
  }

  @Override
  public @Nullable Place read(String line) {
    int indent = line.length() - line.stripLeading().length();
    Matcher key = (patterns ? IGNORED : KEY).matcher(line);
    // A deeper key, such as the "run" of one step of one job, says little by itself.
    if (key.matches() && indent <= 2) {
      setting = new Place("", Definition.of(Definition.Kind.SETTING, key.group(1)));
      depth = indent;
    } else if (indent <= depth && !line.isBlank() && !line.stripLeading().startsWith("-")) {
      setting = null;
    }
    return setting;
  }
}
