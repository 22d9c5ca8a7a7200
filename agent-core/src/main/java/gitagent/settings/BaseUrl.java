package gitagent.settings;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads an endpoint's address as people copy it. */
final class BaseUrl {
  private static final Pattern NEARBY =
      Pattern.compile(
          "[^.:\\[]+|.*\\.(local|localhost|internal)|\\[::1]|0\\.0\\.0\\.0"
              + "|(127|10|192\\.168|172\\.(1[6-9]|2\\d|3[01]))\\.[\\d.]+",
          Pattern.CASE_INSENSITIVE);

  private BaseUrl() {}

  /** Whether the host is this machine or on a private network. */
  static boolean isNearby(URI url) {
    return NEARBY.matcher(url.getHost()).matches();
  }

  /** The address with a scheme and a path, and without {@code /chat/completions}. */
  static URI parse(SettingValue value) {
    boolean bare = !value.text().contains("://");
    URI url;
    try {
      url = new URI((bare ? "https://" : "") + value.text());
    } catch (URISyntaxException e) {
      throw invalid(value, "is not a URL");
    }
    String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
    if (!scheme.equals("http") && !scheme.equals("https")) {
      throw invalid(value, "does not start with http:// or https://");
    } else if (url.getHost() == null || url.getPort() == 0 || url.getPort() > 65_535) {
      throw invalid(value, "has no valid host and port");
    } else if (url.getUserInfo() != null) {
      throw invalid(value, "holds a user or password, which belongs in GIT_AGENT_API_KEY");
    }
    String path = url.getRawPath().replaceAll("/+$", "");
    return URI.create(
        (bare && isNearby(url) && url.getPort() != 443 ? "http" : scheme)
            + "://"
            + url.getRawAuthority()
            + (path.isEmpty() ? "/v1" : path.replaceAll("/chat/completions$", ""))
            + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()));
  }

  /** The text is not repeated, since a key is sometimes pasted in the wrong place. */
  private static Failure invalid(SettingValue value, String reason) {
    return new Failure(
        ErrorCode.INVALID_SETTINGS,
        value.origin() + " " + reason + ".",
        "Give the endpoint's address, such as http://localhost:11434/v1, or use --offline.");
  }
}
