package gitagent.settings;

import java.net.URI;
import java.util.Optional;

/** A hosted provider with a key variable of its own, which goes to no other host. */
enum Provider {
  DEEPSEEK("https://api.deepseek.com", Setting.DEEPSEEK_KEY),
  OPENAI("https://api.openai.com/v1", Setting.OPENAI_KEY);

  static final String DEEPSEEK_MODEL = "deepseek-flash";

  final String url;
  final Setting key;

  Provider(String url, Setting key) {
    this.url = url;
    this.key = key;
  }

  static Optional<Provider> serving(URI address) {
    boolean secure =
        address.getScheme().equals("https") && (address.getPort() < 0 || address.getPort() == 443);
    for (Provider provider : values()) {
      if (secure && URI.create(provider.url).getHost().equalsIgnoreCase(address.getHost())) {
        return Optional.of(provider);
      }
    }
    return Optional.empty();
  }
}
