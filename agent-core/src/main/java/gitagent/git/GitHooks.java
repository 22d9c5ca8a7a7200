package gitagent.git;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The programs that git runs on the user's behalf. Any of them can rewrite any file. */
public final class GitHooks {
  private GitHooks() {}

  /** Whether there is one, in the hooks directory or, since git 2.54, in the config. */
  public static boolean areSetUp(Repo repo) {
    return isSetUp(repo, name -> !name.endsWith(".sample"));
  }

  /** Whether there is one that a rebase may run. Only those known not to are passed over. */
  public static boolean watchRebases(Repo repo) {
    return isSetUp(repo, name -> !name.matches(".*\\.sample|pre-commit|commit-msg|pre-push"));
  }

  /** Whether there is one that runs when nothing but a ref changes. */
  public static boolean watchRefs(Repo repo) {
    return isSetUp(repo, "reference-transaction"::equals);
  }

  /**
   * The settings under which git runs none, for work on a copy. Pointing git at an empty hooks
   * directory does not stop those in the config.
   */
  public static Map<String, String> turnedOff(Repo repo) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("core.hooksPath", "/dev/null");
    for (String key : repo.config().keySet()) {
      if (key.startsWith("hook.") && key.endsWith(".event")) {
        settings.put(key.replaceFirst("event$", "enabled"), "false");
      }
    }
    return settings;
  }

  /** The same as a value for GIT_CONFIG_PARAMETERS. */
  public static String turnedOffParameters(Repo repo) {
    return turnedOff(repo).entrySet().stream()
        .map(
            setting ->
                "'" + setting.getKey().replace("'", "'\\''") + "'='" + setting.getValue() + "'")
        .collect(Collectors.joining(" "));
  }

  private static boolean isSetUp(Repo repo, Predicate<String> event) {
    Path directory =
        repo.config("core.hookspath").isEmpty()
            ? repo.layout().commonDir().resolve("hooks")
            : repo.root()
                .resolve(
                    repo.text(GitCommand.of("rev-parse", "--git-path", "hooks")).stripTrailing());
    return Stream.of(Objects.requireNonNullElse(directory.toFile().list(), new String[0]))
            .anyMatch(event)
        || repo.configEntries().stream()
            .anyMatch(
                entry ->
                    entry.key().startsWith("hook.")
                        && entry.key().endsWith(".event")
                        && event.test(entry.value()));
  }
}
