package gitagent.settings;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.llm.Endpoint;
import gitagent.llm.Message;
import gitagent.llm.Model;
import gitagent.llm.RemoteModel;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which model the settings name, and which key may go to it.
 *
 * @param line names the model, or the setting that is missing
 */
record ModelChoice(@Nullable Model model, String line) {
  static final ModelChoice OFFLINE =
      new ModelChoice(null, "No model (--offline): the built-in phrasebook and reader answer.");

  private static final int HOSTED_SECONDS = 120;

  /**
   * A local model without a GPU can take minutes to read the prompt before it sends its first
   * token.
   */
  private static final int NEARBY_SECONDS = 600;

  static ModelChoice from(SettingSources sources, Environment environment) {
    try {
      return choose(sources, environment);
    } catch (Failure wrong) {
      sources.warn(wrong.getMessage());
      return new ModelChoice(new Unusable(wrong), "No usable model: " + wrong.getMessage());
    }
  }

  private static ModelChoice choose(SettingSources sources, Environment environment) {
    String name = sources.get(Setting.MODEL).map(SettingValue::text).orElse(null);
    SettingValue given = sources.get(Setting.BASE_URL).orElse(null);
    URI url = given == null ? impliedUrl(sources, name) : BaseUrl.parse(given);
    if (url == null) {
      return withoutEndpoint(sources, name);
    }
    Provider provider = Provider.serving(url).orElse(null);
    if (name == null && provider != Provider.DEEPSEEK) {
      return halfSet(sources, "GIT_AGENT_MODEL is not set, so " + url.getHost() + " is not used");
    }
    SettingValue key = key(sources, given, provider);
    if (key == null && provider != null) {
      return halfSet(sources, provider.key.variable + " is not set for " + url.getHost());
    }
    SettingValue timeout = sources.get(Setting.TIMEOUT).orElse(null);
    int usual = BaseUrl.isNearby(url) ? NEARBY_SECONDS : HOSTED_SECONDS;
    Endpoint endpoint =
        new Endpoint(
            url,
            Objects.requireNonNullElse(name, Provider.DEEPSEEK_MODEL),
            key == null ? null : new Endpoint.Key(key.text(), key.origin()),
            Duration.ofSeconds(timeout == null ? usual : timeout.number(1, 86_400)),
            sources.get(Setting.CA_BUNDLE).map(value -> path(value, environment)).orElse(null));
    return new ModelChoice(
        new RemoteModel(endpoint, environment),
        "Model: " + endpoint.model() + " at " + endpoint.address());
  }

  /** Many shells hold OPENAI_API_KEY for other programs, so it selects nothing by itself. */
  private static @Nullable URI impliedUrl(SettingSources sources, @Nullable String name) {
    boolean openAi =
        name != null
            && !name.toLowerCase(Locale.ROOT).startsWith("deepseek")
            && sources.get(Setting.OPENAI_KEY).isPresent();
    if (openAi) {
      return URI.create(Provider.OPENAI.url);
    }
    return sources.get(Setting.DEEPSEEK_KEY).isPresent() ? URI.create(Provider.DEEPSEEK.url) : null;
  }

  private static @Nullable SettingValue key(
      SettingSources sources, @Nullable SettingValue url, @Nullable Provider provider) {
    Path file = url == null ? null : url.file();
    // GIT_AGENT_API_KEY belongs to GIT_AGENT_BASE_URL, never to a provider that was only implied.
    SettingValue key = url == null ? null : sources.get(Setting.API_KEY, file).orElse(null);
    if (key == null && provider != null) {
      key = sources.get(provider.key, file).orElse(null);
    }
    if (key == null && file != null) {
      sources
          .get(Setting.API_KEY)
          .or(() -> provider == null ? Optional.empty() : sources.get(provider.key))
          .ifPresent(
              other ->
                  sources.warn(
                      other.origin()
                          + " is not sent: the URL in "
                          + file
                          + " gets only a key from that same file."));
    }
    if (key != null && !key.text().matches("[ -~]+")) {
      throw new Failure(
          ErrorCode.INVALID_SETTINGS,
          key.origin() + " holds a line break or a character that no key has.",
          "Copy the key again, with nothing around it.");
    }
    return key;
  }

  private static ModelChoice withoutEndpoint(SettingSources sources, @Nullable String name) {
    if (name != null) {
      return halfSet(
          sources,
          name + " needs GIT_AGENT_BASE_URL, DEEPSEEK_API_KEY or OPENAI_API_KEY, and none fits");
    } else if (sources.get(Setting.API_KEY).isPresent()) {
      return halfSet(sources, "GIT_AGENT_API_KEY needs GIT_AGENT_BASE_URL and GIT_AGENT_MODEL");
    } else if (sources.get(Setting.OPENAI_KEY).isPresent()) {
      return none("OPENAI_API_KEY is used only once GIT_AGENT_MODEL names a model");
    }
    return none("set DEEPSEEK_API_KEY, or GIT_AGENT_BASE_URL and GIT_AGENT_MODEL");
  }

  private static ModelChoice halfSet(SettingSources sources, String missing) {
    ModelChoice choice = none(missing);
    sources.warn(choice.line());
    return choice;
  }

  private static ModelChoice none(String missing) {
    return new ModelChoice(
        null, "No model: " + missing + ". The built-in phrasebook and reader answer.");
  }

  private static Path path(SettingValue value, Environment environment) {
    try {
      if (value.text().startsWith("~/")) {
        return environment.home().resolve(value.text().substring(2));
      }
      return value.file() == null
          ? environment.directory().resolve(value.text())
          : value.file().resolveSibling(value.text());
    } catch (InvalidPathException e) {
      throw new Failure(
          ErrorCode.INVALID_SETTINGS, value.origin() + " is not a path.", "Name a PEM file.");
    }
  }

  /** A model whose settings are wrong. That stops only what needs a model. */
  private record Unusable(Failure reason) implements Model {
    @Override
    public String name() {
      return "none";
    }

    @Override
    public Reply reply(
        List<Message> messages,
        List<ObjectNode> tools,
        Consumer<String> onText,
        Cancellation cancellation) {
      throw reason;
    }
  }
}
