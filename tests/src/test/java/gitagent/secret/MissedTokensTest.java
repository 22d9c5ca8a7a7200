package gitagent.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Measures missed tokens on generated ones, and prints the counts. In a format, {a40} is 40 letters
 * and digits, and likewise h is hexadecimal, d digits, c capitals, u URL-safe base64 and b base64.
 */
class MissedTokensTest {
  private static final int EACH = 50;
  private static final Pattern PART = Pattern.compile("\\{([ahdcub])(\\d+)}");
  private static final String DIGITS = "0123456789";
  private static final String CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + DIGITS;
  private static final String ALL = "abcdefghijklmnopqrstuvwxyz" + CAPITALS;
  private static final Map<String, String> ALPHABETS =
      Map.of(
          "a",
          ALL,
          "h",
          DIGITS + "abcdef",
          "d",
          DIGITS,
          "c",
          CAPITALS,
          "u",
          ALL + "_-",
          "b",
          ALL + "+/");

  /** None has a name such as "token" beside it, so the token alone must be recognised. */
  private static final List<String> PLACES =
      List.of("client = Client(\"%s\")", "  - %s", "run --with=%s now", "{\"value\": \"%s\"}");

  private static final String LISTED =
      """
      AKIA{c16} ABSK{b128} bedrock-api-key-{b200} AIza{u35} AQ.Ab8RN6{u44} GOCSPX-{u28} ya29.{u120}
      1//0{u100} {a3}8Q~{u34} LTAI{a20} AKID{a32} dop_v1_{h64} HRKU-AA{u58} fm2_{b200} nfp_{a36}
      tskey-auth-{a12}-{a32} ghp_{a36} ghs_{a36} github_pat_{a22}_{a59} glpat-{u20} glptt-{h40}
      ATATT3{u186} npm_{a36} pypi-AgEIcHlwaS5vcmc{u70} rubygems_{h48} dckr_pat_{u27} AKCp{a69}
      squ_{h40} pul-{h40} {a14}.atlasv1.{u67} sk-proj-{u156} sk-ant-api03-{u93}AA sk-or-v1-{h64}
      sk-{h32} gsk_{a52} xai-{a80} pplx-{a48} r8_{a37} hf_{a34} nvapi-{u64} lsv2_pt_{h32}_{h10}
      xoxb-{d12}-{d13}-{a24} xoxe-1-{c146} xoxe.xoxp-1-{c164} xapp-1-{c11}-{d13}-{h64}
      https://hooks.slack.com/services/{c9}/{c11}/{a24} {d10}:AA{u33} SK{h32} SG.{u22}.{u43}
      key-{h32} xkeysib-{h64}-{a16} re_{a8}_{a24} sk_live_{a99} whsec_{a32} sq0atp-{u22} shpat_{h32}
      dapi{h32} sbp_{h40} pscale_tkn_{u43} sntryu_{h64} glsa_{a32}_{h8} NRAK-{c27} ntn_{d11}{a35}
      lin_api_{a40} figd_{u40} PMAK-{h24}-{h34} hvs.{u95} dp.pt.{a43} ops_eyJ{b250}
      AGE-SECRET-KEY-1{c58} eyJ{u33}.eyJ{u60}.{u43}
      """;

  /** Invented tags, which stand for services that are not on the list. */
  private static final String UNLISTED = "acme_{a32} zz_live_{a40} qx-{a48} tool_key_{a64}";

  /** Nothing tells these from an id or a checksum. */
  private static final String SHAPELESS = "{h32} {a40} {b40} acme_{h40}";

  private final Random random = new Random(1);

  private String draw(String format) {
    return PART.matcher(format)
        .replaceAll(
            part -> {
              String alphabet = ALPHABETS.getOrDefault(part.group(1), "");
              StringBuilder text = new StringBuilder();
              random
                  .ints(Integer.parseInt(part.group(2)), 0, alphabet.length())
                  .forEach(i -> text.append(alphabet.charAt(i)));
              return text.toString();
            });
  }

  /** The share of tokens that the commit gate lets pass, or whose end is left unmasked. */
  private double missed(String name, String formats) {
    Map<String, Integer> misses = new TreeMap<>();
    String[] each = formats.strip().split("\\s+", -1);
    for (String format : each) {
      for (int i = 0; i < EACH * PLACES.size(); i++) {
        String token = draw(format);
        String line = PLACES.get(i % PLACES.size()).formatted(token);
        if (new SecretScanner("app.py").scan(line).stream().noneMatch(Secret::sure)
            || Redactor.redact(line).contains(token.substring(token.length() - 10))) {
          misses.merge(format, 1, Integer::sum);
        }
      }
    }
    int missed = misses.values().stream().mapToInt(count -> count).sum();
    int all = each.length * EACH * PLACES.size();
    System.out.printf(
        "%s: %d formats, %d of %d missed %s%n", name, each.length, missed, all, misses);
    return (double) missed / all;
  }

  @Test
  void tokensWithATagAreCaughtAndBareRandomStringsAreLeftAlone() {
    assertThat(missed("listed", LISTED)).isLessThan(0.002);
    assertThat(missed("unlisted", UNLISTED)).isLessThan(0.05);
    assertThat(missed("shapeless", SHAPELESS)).isGreaterThan(0.99);
  }
}
