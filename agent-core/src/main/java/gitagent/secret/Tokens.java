package gitagent.secret;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cloud and service tokens, known by how they begin. */
final class Tokens {
  /**
   * One kind of token.
   *
   * @param shortest the fewest characters after the prefix
   * @param others what it may hold besides letters and digits
   * @param plain whether ordinary names begin this way too, so that the rest must look random
   */
  private record Shape(String prefix, int shortest, String others, boolean plain, String kind) {}

  /** A token is judged by its start, which keeps the scan linear. */
  private static final int JUDGED = 120;

  private static final Shape[][] BY_FIRST_LETTER = new Shape[128][0];

  static {
    add("an AWS access key", 16, "", false, "AKIA", "ASIA");
    add("a GitHub token", 20, "", false, "ghp_", "gho_", "ghu_", "ghs_", "ghr_");
    add("a GitHub token", 22, "_", false, "github_pat_");
    add("a GitLab token", 20, "_-", false, "glpat-", "glrt-", "gldt-");
    add("a Slack token", 10, "-", true, "xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-");
    add("a Slack webhook", 20, "/", false, "hooks.slack.com/services/");
    add("a Discord webhook", 40, "/_-", false, "discord.com/api/webhooks/");
    add("a Stripe key", 16, "", false, "sk_live_", "rk_live_", "sk_test_", "whsec_");
    add("an API key", 20, "_-", true, "sk-");
    add("an API key", 32, "", true, "gsk_", "xai-", "pplx-", "r8_");
    add("a Google API key", 30, "_-", false, "AIza");
    add("a Google OAuth secret", 24, "_-", true, "GOCSPX-", "ya29.");
    add("an npm token", 30, "", false, "npm_");
    add("a PyPI token", 30, "_-", false, "pypi-Ag");
    add("a Hugging Face token", 30, "", false, "hf_");
    add("a SendGrid key", 60, "._-", true, "SG.");
    add("a DigitalOcean token", 60, "", false, "dop_v1_", "doo_v1_");
    add("a Shopify token", 32, "", false, "shpat_", "shpss_");
    add("a Docker Hub token", 20, "_-", false, "dckr_pat_");
    add("a Vault token", 24, "_-", true, "hvs.");
    add("an Alibaba Cloud key", 12, "", true, "LTAI");
    add("a Tencent Cloud key", 32, "", true, "AKID");
    add("an age key", 50, "", false, "AGE-SECRET-KEY-1");
    add("a JSON web token", 40, "._-", true, "eyJ");
    add("a bearer token", 20, "._-+/=~", true, "Bearer ");
    add("a password in a header", 12, "+/=", false, "Authorization: Basic ");
  }

  private Tokens() {}

  private static void add(
      String kind, int shortest, String others, boolean plain, String... prefixes) {
    for (String prefix : prefixes) {
      Shape[] known = BY_FIRST_LETTER[prefix.charAt(0)];
      Shape[] more = Arrays.copyOf(known, known.length + 1);
      more[known.length] = new Shape(prefix, shortest, others, plain, kind);
      BY_FIRST_LETTER[prefix.charAt(0)] = more;
    }
  }

  /** The token that starts at this letter or digit, if one does. */
  static @Nullable Secret at(String line, int start) {
    for (Shape shape : BY_FIRST_LETTER[line.charAt(start)]) {
      if (line.startsWith(shape.prefix, start)) {
        int from = start + shape.prefix.length();
        String window = line.substring(from, Math.min(line.length(), from + JUDGED));
        if (fits(shape, window.substring(0, Chars.skip(window, 0, shape.others)), line, from)) {
          int end = Chars.skip(line, from, shape.others);
          return new Secret(shape.kind, shape.prefix.endsWith(" ") ? from : start, end, true);
        }
      }
    }
    return null;
  }

  private static boolean fits(Shape shape, String rest, String line, int from) {
    if (rest.length() < shape.shortest) {
      return false;
    }
    return switch (shape.prefix) {
      case "AKIA", "ASIA" -> rest.length() <= 20 && !Chars.has(rest, 'a', 'z');
      // Any JSON in base64 begins so; a token has a second such part.
      case "eyJ" ->
          line.substring(from, Math.min(line.length(), from + 4 * JUDGED)).contains(".eyJ");
      default -> !shape.plain || Chars.isMixed(rest) || Chars.skip(rest, 0, "") >= 32;
    };
  }
}
