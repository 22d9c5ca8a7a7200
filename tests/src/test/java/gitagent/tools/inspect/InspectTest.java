package gitagent.tools.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void setUp() {
    box = Sandbox.fixture(directory);
    driver = Driver.script(box).level(Consent.Level.READS);
  }

  private List<String> subjects(Object... filters) {
    return driver.ok("show_commit_log", filters).path("commits").findValuesAsText("subject");
  }

  @Test
  void theLogFiltersByEachArgument() {
    assertThat(subjects("count", 2)).containsExactly("wip", "Add login tests");
    assertThat(subjects("ref", "main..origin/main")).containsExactly("Add changelog");
    assertThat(subjects("author", "bob", "path", "src/app.py"))
        .containsExactly("Greet by name, drop legacy script");
    assertThat(subjects("search", "LOGIN t")).containsExactly("Add login tests");
    assertThat(subjects("search", "[")).isEmpty();
    driver.fails(ErrorCode.NOT_FOUND, "show_commit_log", "ref", "main..nothing");
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "show_commit_log", "ref", "--output=x");
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "show_commit_log", "count", 0);
  }

  @Test
  void aDayCountsWholeAndANonDateIsRefused() {
    assertThat(subjects("since", "2024-01-08", "until", "2024年1月8日"))
        .containsExactly("Add login tests");
    assertThat(subjects("since", "1900-01-01", "until", "9999-12-31")).hasSize(7);
    assertThat(subjects("since", "Jan 9, 2024", "until", "today")).containsExactly("wip");
    assertThat(driver.ok("show_commit_log", "since", "Wednesday").path("since").asText())
        .endsWith("T00:00:00Z");
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "show_commit_log", "since", "a while back");
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "show_commit_log", "since", "2024-02-31");
  }

  @Test
  void showCommitTakesTheFirstCommitAndStashes() {
    assertThat(driver.ok("show_commit", "ref", "v1.0.0~1").path("diff").asText())
        .contains("+# Demo");
    box.git("stash", "-q", "-u");
    assertThat(driver.ok("show_commit", "ref", "stash@{0}").path("diff").asText())
        .contains("+## Login", "+remember");
  }

  @Test
  void blameNamesAuthorsAndUncommittedLines() {
    JsonNode runs = driver.ok("blame", "path", "src/app.py", "lines", "1-3").path("blame");
    assertThat(runs.findValuesAsText("author")).containsExactly("Bob", "(uncommitted)", "Alice");
    assertThat(runs.at("/0/date").asText()).isEqualTo("2024-01-04");
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "blame", "path", "src/app.py", "lines", 99);
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "blame", "path", "src/app.py", "lines", "3-1");
    driver.fails(ErrorCode.NOT_FOUND, "blame", "path", "notes.txt");
  }

  @Test
  void readFileReachesOnlyWhatGitWouldTrack() {
    box.sh(
        "echo outside > ../beyond; ln -s ../beyond link; ln -s .. up; mkdir __pycache__; echo x > __pycache__/a");
    assertThat(driver.ok("read_file", "path", "link").path("content").asText())
        .isEqualTo("../beyond");
    for (String path : List.of("up/beyond", "../beyond", ".git/config")) {
      driver.fails(ErrorCode.INVALID_ARGUMENTS, "read_file", "path", path);
    }
    driver.fails(ErrorCode.NOT_ALLOWED, "read_file", "path", "__pycache__/a");
    assertThat(
            driver.ok("read_file", "path", "legacy.py", "ref", "v1.0.0").path("content").asText())
        .isEqualTo("print(\"legacy\")\n");
    assertThat(driver.ok("read_file", "path", ".", "ref", "v1.0.0").path("files")).hasSize(6);
  }

  @Test
  void aLongFileIsCutAtALineAndSaysHowToGoOn() {
    box.sh("seq 100000 > long");
    assertThat(driver.call("read_file", "path", "long").warnings())
        .singleElement()
        .asString()
        .contains("of 100000");
    assertThat(driver.ok("read_file", "path", "long", "lines", "99999-").path("content").asText())
        .isEqualTo("99999\n100000\n");
  }

  @Test
  void aRangeCannotStartInsideAPrivateKey() {
    String body = "MIIEvQIBADAN" + "BgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
    box.write(
        "doc.md",
        "x\n-----BEGIN "
            + "PRIVATE KEY-----\n"
            + (body + "\n").repeat(3)
            + "-----END "
            + "PRIVATE KEY-----\ny\n");
    assertThat(
            Json.write(
                driver
                    .call("read_file", "path", "doc.md", "lines", 4)
                    .toRedactedJson(Result.MAX_BYTES)))
        .doesNotContain(body);
    assertThat(driver.ok("read_file", "path", "doc.md", "lines", 7).path("content").asText())
        .isEqualTo("y\n");
  }

  @Test
  void theLogFindsWhatIsUnpushedAndWhatChangedAText() {
    assertThat(driver.ok("show_commit_log", "unpushed", true).findValuesAsText("subject"))
        .containsExactly("wip", "Add login tests", "Add login form");
    box.sh(
        "git push -qu origin HEAD~1:refs/heads/feature/login; git branch -qu origin/feature/login");
    assertThat(driver.ok("show_commit_log", "unpushed", true).findValuesAsText("subject"))
        .containsExactly("wip");
    assertThat(
            driver
                .ok("show_commit_log", "content", "print(\"legacy\")")
                .findValuesAsText("subject"))
        .containsExactly("Greet by name, drop legacy script", "Initial commit");
  }
}
