package gitagent.llm;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a model is served.
 *
 * @param url the base URL; one that ends in {@code /responses} selects that API
 * @param patience how long the server may stay silent
 * @param caBundle certificates to trust besides Java's own
 */
public record Endpoint(
    URI url, String model, @Nullable Key key, Duration patience, @Nullable Path caBundle) {

  /** An API key, and the setting that it came from. It prints as the setting. */
  public record Key(String secret, String origin) {
    @Override
    public String toString() {
      return origin;
    }
  }

  /** The URL for messages: without its query, which may hold a token. */
  public String address() {
    return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
  }

  boolean isSecure() {
    return url.getScheme().equals("https");
  }

  boolean namesResponses() {
    return url.getRawPath().endsWith("/responses");
  }

  /** The URL of one API below the base. */
  String resolve(String path) {
    String base = namesResponses() ? address().replaceAll("/responses$", "") : address();
    return base + "/" + path + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
  }

  /** Whether the host or the model is that of a provider, given in lower case. */
  boolean mentions(String provider) {
    return (url.getHost() + " " + model).toLowerCase(Locale.ROOT).contains(provider);
  }
}
