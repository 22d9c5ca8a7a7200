package gitagent.settings;

import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.llm.Model;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force.
 *
 * @param model null when none is configured; making one connects to nothing and loads no client
 * @param modelLine names the model in use, or the setting that is missing
 * @param contextTokens how much a conversation may hold before old turns are compacted
 */
public record Settings(
    @Nullable Model model,
    String modelLine,
    int maxTurns,
    int contextTokens,
    boolean shortcuts,
    boolean autoApproveLocal,
    List<String> warnings) {

  public static final int MAX_TURNS = 10;

  /** The flags that outrank every other source. */
  public record Flags(@Nullable String model, boolean offline, @Nullable Integer maxTurns) {
    public static final Flags NONE = new Flags(null, false, null);
  }

  /** Reads the settings, or fails with {@code invalid_settings}. There may be no repository. */
  public static Settings load(Flags flags, Environment environment, @Nullable Repo repo) {
    return new Settings(
        null,
        "No model is set.",
        Objects.requireNonNullElse(flags.maxTurns(), MAX_TURNS),
        64_000,
        true,
        false,
        List.of());
  }
}
