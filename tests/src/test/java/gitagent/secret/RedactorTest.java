package gitagent.secret;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.text.Json;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RedactorTest {
  private static final String VALUE = "h7Kq" + "92LmZx41";
  private static final String BODY = "MIIE" + "q8Zk".repeat(15);
  private static final String BEGIN = "-----BEGIN RSA " + "PRIVATE KEY-----";

  private static boolean stops(String path, String line) {
    return new SecretScanner(path).scan(line).stream().anyMatch(Secret::sure);
  }

  @Test
  void secretsAreFoundAndMaskedOnce() {
    for (String form :
        List.of(
            "password = \"%s\"",
            "+DB_PASSWORD=%s",
            "  api_key: %s # prod",
            "{\"clientSecret\": \"%s\"}",
            "{\"text\": \"a\\npassword = \\\"%s\\\"\\n\"}",
            "postgres://app:%s@db/main",
            "-sk-%s0123456789",
            "curl -H 'Authorization: Bearer %s0123456789'")) {
      String line = form.formatted(VALUE);
      String masked = Redactor.redact(line);
      assertThat(stops("a.md", line)).as(line).isTrue();
      assertThat(masked).doesNotContain(VALUE).isEqualTo(Redactor.redact(masked));
    }
  }

  @Test
  void ordinaryCodeIsLeftAlone() {
    for (String line :
        List.of(
            "def login(user, password):",
            "password = request.form['password']",
            "self.token = token2",
            "password = \"${DB_PASSWORD}\"",
            "if password == \"something\":",
            "url = 'https://example.com:8080/a@b'",
            "HEADER = \"" + BEGIN + "\"",
            "import sk-learn-is-not-a-key-at-all")) {
      assertThat(stops("a.py", line)).as(line).isFalse();
      assertThat(Redactor.redactFile("a.py", line)).isEqualTo(line);
    }
    assertThat(stops("README.md", "API_KEY=your-api-key-here")).isFalse();
    assertThat(stops("fr.json", "\"password\": \"Mot de passe\"")).isFalse();
  }

  @Test
  void aPrivateKeyIsMaskedOverSeveralLinesInAStringAndWithoutItsHeader() {
    String key = BEGIN + "\n" + BODY + "\nAb1=\n-----END RSA KEY-----\nafterwards";
    for (String text : List.of(key, key.replace("\n", "\\n"), key.replace("\n", "\r\n+"))) {
      assertThat(Redactor.redact(text)).doesNotContain("q8Zk", "Ab1=").endsWith("afterwards");
    }
    assertThat(Redactor.redact("@@ -3 +3 @@\n+" + BODY + "\n")).doesNotContain("q8Zk");
  }

  @Test
  void theValuesOfAnEnvFileAreMaskedInADiffAndInAResult() {
    String diff =
        "diff --git a/.env b/.env\n@@ -1 +1 @@ Z=teal\n+A=mauve\ndiff --git a/x b/x\n@@ -1 +1 @@\n+B=kept\n";
    assertThat(Redactor.redact(diff)).contains("+A=[redacted]", "+B=kept").doesNotContain("teal");
    JsonNode blame =
        Json.object(
            "path",
            "app/.env.local",
            "lines",
            List.of(Json.object("author", "Alice", "text", "A=mauve")));
    assertThat(Json.write(Redactor.redact(blame))).contains("Alice").doesNotContain("mauve");
  }

  @Test
  void anyTextCanBeRedacted() {
    List<String> parts =
        List.of(
            "password",
            "=",
            ":",
            "\"",
            "\\",
            "://",
            "@",
            " ",
            "\n",
            "é",
            BEGIN,
            "-----END",
            "diff --",
            ".env",
            "+++ ",
            "sk-",
            "eyJ",
            VALUE,
            BODY);
    java.util.Random random = new java.util.Random(1);
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(9), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining());
      assertThat(Redactor.redact(text).lines().count()).as(text).isEqualTo(text.lines().count());
    }
  }
}
