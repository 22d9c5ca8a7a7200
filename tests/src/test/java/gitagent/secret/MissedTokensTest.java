package gitagent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.secret.TokenCorpus.Sample;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the scanner to the corpus that the benchmark measures it on, with another seed. */
class MissedTokensTest {
  private final TokenCorpus corpus = new TokenCorpus(1);

  private static boolean stops(String path, String line) {
    return new SecretScanner(path).scan(line).stream().anyMatch(Secret::sure);
  }

  private static boolean isSkipped(String line) {
    byte[] bytes = ("+" + line + "\n").getBytes(UTF_8);
    return new SecretScanner("").canSkip(bytes, 1, bytes.length - 1);
  }

  private static boolean isCaught(Sample sample) {
    String token = sample.token();
    return !isSkipped(sample.line())
        && stops(sample.place().file(), sample.line())
        && !Redactor.redact(sample.line()).contains(token.substring(token.length() - 10));
  }

  @Test
  void aTokenWithAMarkOrATellingNameIsStoppedAndHidden() {
    Map<String, Long> missed =
        corpus.samples(1).stream()
            .filter(sample -> sample.marked() || sample.place().named())
            .filter(sample -> !isCaught(sample))
            .collect(Collectors.groupingBy(Sample::format, Collectors.counting()));
    // Too many things that are no secret are called "api-" and a UUID.
    assertThat(missed.remove("LAUNCHDARKLY_ACCESS_TOKEN api-{g1}")).isEqualTo(5);
    // Now and then a short random value reads like a word.
    assertThat(missed)
        .hasSizeLessThan(6)
        .allSatisfy((format, count) -> assertThat(count).isLessThan(3));
  }

  @Test
  void anUnlistedTagIsEnoughAndABareStringIsNot() {
    for (String form : List.of("acme_{a32}", "zz_live_{a40}", "qx-{a48}")) {
      String line = "run(\"" + corpus.draw(form) + "\")";
      assertThat(stops("a.py", line) && !isSkipped(line)).as(form).isTrue();
    }
    assertThat(corpus.samples(1))
        .filteredOn(sample -> !sample.marked() && !sample.place().named())
        .isNotEmpty()
        .noneMatch(sample -> stops(sample.place().file(), sample.line()));
  }

  @Test
  void idsChecksumsPublicKeysAndNamesStopNoCommit() {
    for (String form :
        List.of(
            "public_key = \"{a44}\"",
            "cacheKey: '{h32}'",
            "\"key\": \"{h32}\"",
            "token_sha256 = \"{h64}\"",
            "The key {h40} was revoked.",
            "apiKey = load{a20}(settings)",
            "uses: acme/auth@{h40}",
            "storageKey = \"userPreferencesVersion2\"",
            "auth_mode = \"oauth2-client-credentials-v2\"",
            "algorithm = \"sk-ecdsa-sha2-nistp256-cert-v01\"",
            "flags = \"sdk-00000000-0000-0000-0000-000000000000\"",
            "secret_key = '11111111-1111-1111-1111-111111111111'",
            "url = 'mysql://scott:tiger@192.168.0.4/test'",
            "commit 4b1d{h36}",
            "url = \"amqp://guest:guest@localhost\"",
            "password = \"mypassword\"")) {
      assertThat(stops("app.py", corpus.draw(form))).as(form).isFalse();
    }
  }

  @Test
  void inATestOrAManualOnlyARandomPasswordStopsACommitButAnyIsHidden() {
    String typed = "password = \"%s\"".formatted("hunter" + 22);
    for (String path :
        List.of("tests/login.py", "src/LoginTest.java", "a/testdata/users.json", "docs/use.md")) {
      assertThat(stops(path, typed)).as(path).isFalse();
      assertThat(Redactor.redactFile(path, typed)).doesNotContain("hunter");
      assertThat(stops(path, corpus.draw("password = \"{a24}\""))).as(path).isTrue();
    }
    assertThat(stops("login.py", "url = 'mysql://scott:%s@db.acme.io'".formatted("tiger")))
        .isTrue();
    assertThat(stops("tests/users.json", corpus.draw("password: 'kdf$9000${a12}${a40}'")))
        .isFalse();
    assertThat(
            List.of(
                "login.py",
                "README.md",
                "docs/conf.py",
                "contest/login.py",
                "deploy/test/values.yaml"))
        .allMatch(path -> stops(path, typed));
  }

  @Test
  void noLineThatWouldStopACommitIsSkipped() {
    List<String> parts =
        List.of(
            ("password|PWD|db-pw|x_pass|Secret|apiKey|_auth|MAPS_KEY|creds|--token| |=|: |\"|', '|\\n|é|x"
                    + "|a://u:|@h|-----BEGIN |PRIVATE KEY-----|sk-|AKIA|Bearer |ab_|-us1|8Q~|{a8}|{c16}|{h32}|{a32}|{a40}")
                .split("\\|"));
    Random random = new Random(1);
    int stopped = 0;
    for (int i = 0; i < 20_000; i++) {
      String line =
          corpus.draw(
              random
                  .ints(1 + random.nextInt(7), 0, parts.size())
                  .mapToObj(parts::get)
                  .collect(Collectors.joining()));
      if (stops("", line)) {
        stopped++;
        assertThat(isSkipped(line)).as(line).isFalse();
      }
    }
    assertThat(stopped).isGreaterThan(300);
    assertThat(isSkipped("total = total + weight(12) * 2;")).isTrue();
  }
}
