package gitagent.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.GitCommand;
import gitagent.git.InstalledGit;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.host.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of all sources, strongest first: flags, variables, {@code .env} files, git config. */
final class SettingSources {
  private static final int MAX_FILE_BYTES = 1_000_000;

  private final List<SettingValue> values = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  SettingSources(Settings.Flags flags, Environment environment, @Nullable Repo repo) {
    add(Setting.MODEL, flags.model(), "--model");
    add(Setting.MAX_TURNS, Objects.toString(flags.maxTurns(), null), "--max-turns");
    values.addAll(variables(environment.variables(), null));
    if (repo == null) {
      addDotEnv(environment.directory().resolve(".env"), null);
    } else {
      if (!repo.layout().prefix().isEmpty()) {
        addDotEnv(repo.root().resolve(repo.layout().prefix() + ".env"), repo);
      }
      addDotEnv(repo.root().resolve(".env"), repo);
    }
    Map<String, String> config =
        repo == null ? new InstalledGit(environment).config() : repo.config();
    for (Setting setting : Setting.values()) {
      if (setting.configKey != null) {
        String text = config.get(setting.configKey.toLowerCase(Locale.ROOT));
        add(setting, text, "git config " + setting.configKey);
      }
    }
  }

  Optional<SettingValue> get(Setting setting) {
    return get(setting, null);
  }

  /** The strongest value, or given a file, only that file's. */
  Optional<SettingValue> get(Setting setting, @Nullable Path file) {
    for (SettingValue value : values) {
      if (value.setting() == setting && (file == null || file.equals(value.file()))) {
        return Optional.of(value);
      }
    }
    return Optional.empty();
  }

  void warn(String sentence) {
    warnings.add(sentence);
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  private void add(Setting setting, @Nullable String text, String origin) {
    if (text != null && !text.isBlank()) {
      values.add(new SettingValue(setting, text.strip(), origin, null));
    }
  }

  private static List<SettingValue> variables(Map<String, String> variables, @Nullable Path file) {
    List<SettingValue> found = new ArrayList<>();
    for (Setting setting : Setting.values()) {
      String text = setting.variable == null ? "" : variables.getOrDefault(setting.variable, "");
      if (!text.isBlank()) {
        String origin = setting.variable + (file == null ? "" : " in " + file);
        found.add(new SettingValue(setting, text.strip(), origin, file));
      }
    }
    return found;
  }

  private void addDotEnv(Path file, @Nullable Repo repo) {
    // A Python virtual environment is often a directory of this name.
    if (!Files.isRegularFile(file)) {
      return;
    }
    List<SettingValue> found = variables(DotEnv.parse(read(file)), file);
    if (found.isEmpty()) {
      return;
    }
    if (mayBeTracked(file, repo)) {
      warn(
          file
              + " is not read, because git tracks it and a cloned repository must not choose where"
              + " diffs and keys go. Use the environment, git config or an untracked .env.");
      return;
    }
    for (SettingValue value : found) {
      if (value.text().startsWith("$") || value.text().contains("${")) {
        warn(value.origin() + " is ignored: variables are not expanded there. Write the value.");
      } else {
        values.add(value);
      }
    }
  }

  private String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      String text = new String(bytes, UTF_8);
      if (bytes.length > MAX_FILE_BYTES) {
        warn(file + " is not read, because it is over 1 MB.");
      } else if (text.indexOf('\0') >= 0) {
        warn(file + " is not read, because it is not UTF-8 text. Save it as UTF-8.");
      } else {
        return text;
      }
    } catch (IOException e) {
      warn(file + " could not be read. Check its permissions.");
    }
    return "";
  }

  private static boolean mayBeTracked(Path file, @Nullable Repo repo) {
    if (repo == null) {
      // Git may have declined to open a repository here, as it does another user's.
      return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
          .anyMatch(folder -> Files.exists(folder.resolve(".git/HEAD")));
    }
    // Where the file system ignores case, a tracked ".ENV" is this file.
    String path = ":(literal,icase)" + FileNames.between(repo.root(), file);
    return !repo.text(GitCommand.of("ls-files", "-z", "--", path)).isEmpty();
  }
}
