package gitagent.settings;

import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.llm.Model;
import gitagent.llm.RemoteModel;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force.
 *
 * @param model null when none is configured; making one connects to nothing and loads no client
 * @param modelLine names the model in use, or the setting that is missing
 * @param contextTokens how much a conversation may hold before old turns are compacted
 * @param actor who is calling, for the journal
 */
public record Settings(
    @Nullable Model model,
    String modelLine,
    int maxTurns,
    int contextTokens,
    boolean shortcuts,
    boolean autoApproveLocal,
    List<String> warnings,
    String actor) {
  public static final int MAX_TURNS = 10;
  private static final int CONTEXT_TOKENS = 64_000;
  private static final String USER = "user";

  /** The flags that outrank every other source. */
  public record Flags(@Nullable String model, boolean offline, @Nullable Integer maxTurns) {
    public static final Flags NONE = new Flags(null, false, null);
  }

  /** Reads the settings, or fails with {@code invalid_settings}. There may be no repository. */
  public static Settings load(Flags flags, Environment environment, @Nullable Repo repo) {
    SettingSources sources = new SettingSources(flags, environment, repo);
    ModelChoice choice =
        flags.offline() ? ModelChoice.OFFLINE : ModelChoice.from(sources, environment);
    int maxTurns = maxTurns(sources);
    boolean autoApprove = autoApprove(sources);
    SettingValue context = sources.get(Setting.CONTEXT_TOKENS).orElse(null);
    SettingValue shortcuts = sources.get(Setting.SHORTCUTS).orElse(null);
    return new Settings(
        choice.model(),
        choice.line(),
        maxTurns,
        context == null ? CONTEXT_TOKENS : context.number(2_000, 10_000_000),
        shortcuts == null || shortcuts.isTrue(),
        autoApprove,
        sources.warnings(),
        sources.get(Setting.ACTOR).map(SettingValue::text).orElse(USER));
  }

  /** Whether a model was meant, but a setting that it needs is missing. */
  public boolean isHalfSet() {
    return warnings.contains(modelLine);
  }

  /** For a command that is about to call the model: starts loading the client meanwhile. */
  public void prepareModel() {
    if (model instanceof RemoteModel remote) {
      remote.prepare();
    }
  }

  private static int maxTurns(SettingSources sources) {
    SettingValue value = sources.get(Setting.MAX_TURNS).orElse(null);
    try {
      return value == null ? MAX_TURNS : value.number(1, 10_000);
    } catch (Failure wrong) {
      if (value == null || value.file() == null) {
        throw wrong;
      }
      // A name as common as MAX_TURNS in a project's .env may belong to another program.
      sources.warn(wrong.getMessage() + " It is ignored.");
      return MAX_TURNS;
    }
  }

  private static boolean autoApprove(SettingSources sources) {
    String text = sources.get(Setting.AUTO_APPROVE).map(SettingValue::text).orElse("none");
    String word = text.toLowerCase(Locale.ROOT);
    if (!List.of("local", "none", "never", "false", "no", "off").contains(word)) {
      sources.warn(
          "git config agent.autoApprove is \""
              + text
              + "\", not local or none, so all changes ask.");
    }
    return word.equals("local");
  }
}
