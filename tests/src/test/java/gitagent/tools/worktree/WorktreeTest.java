package gitagent.tools.worktree;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Loss;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorktreeTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void setUp() {
    box = Sandbox.fixture(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  @Test
  void statusListsUntrackedFilesOneByOneAndCountsLines() {
    box.write("新 目录/a.txt", "a\n");
    JsonNode data = driver.ok("git_status");
    assertThat(data.path("untracked"))
        .extracting(JsonNode::asText)
        .containsExactly("notes.txt", "新 目录/a.txt");
    assertThat(data.path("staged")).extracting(JsonNode::asText).containsExactly("README.md");
    assertThat(data.path("unstaged")).extracting(JsonNode::asText).containsExactly("src/app.py");
    assertThat(data.path("lines_added").asInt()).isEqualTo(5);
    assertThat(data.path("lines_removed").asInt()).isEqualTo(1);
    assertThat(data.path("stash_count").asInt()).isEqualTo(1);
    assertThat(data.path("operation").isNull()).isTrue();
  }

  @Test
  void aFileWhoseNameIsNotUtf8IsHandledLikeAnyOther() {
    String n = "n=$(printf 'caf\\351'); ";
    String make = n + "git stash -uq; echo 1 > $n; git add $n; git commit -qm name";
    Assumptions.assumeTrue(box.attempt("", List.of("sh", "-ec", make)).ok());
    box.sh(
        n + "git config core.autocrlf input; printf '2\\r\\n' > $n; echo 3 > $n.new; chmod 600 $n");
    List<String> listed = List.of("caf\uFFFD", "caf\uFFFD.new");
    assertThat(driver.ok("git_status").path("lines_added").asInt()).isEqualTo(1);

    driver.ok("stage_files", "paths", listed);
    assertThat(box.status()).extracting(line -> line.substring(0, 2)).containsExactly("M ", "A ");
    driver.ok("unstage_files", "paths", listed);
    assertThat(box.status()).extracting(line -> line.substring(0, 2)).containsExactly(" M", "??");

    Driver forced = Driver.script(box).level(Consent.Level.EVERYTHING);
    forced.ok("stash_push", "paths", listed);
    assertThat(box.status()).isEmpty();
    forced.ok("stash_pop");
    assertThat(box.sh(n + "cat $n $n.new | tr '\\r\\n' RN; ls -l $n"))
        .startsWith("2RN3N-rw-------");

    forced.ok("discard_changes", "path", listed.get(0));
    forced.ok("clean_untracked");
    assertThat(box.status()).isEmpty();
  }

  @Test
  void aHugeUntrackedDirectoryIsOneEntryAndSaysSo() {
    box.sh("mkdir many; cd many; seq 1100 | xargs touch");
    Result result = driver.call("git_status");
    assertThat(result.toJson().at("/data/untracked"))
        .extracting(JsonNode::asText)
        .containsExactly("many/", "notes.txt");
    assertThat(result.warnings()).singleElement().asString().contains("1101");
  }

  @Test
  void everyFileOfALargeDiffGetsAShare() {
    box.sh(
        "for i in $(seq 40); do seq 3000 > big$i; done; git add big1*; head -c 200000 /dev/zero | tr '\\0' x > wide");
    Result result = driver.call("get_working_diff");
    String text = Json.write(result.toJson());
    for (int i = 1; i <= 40; i++) {
      assertThat(text).contains("+++ b/big" + i + "\\n@@ -0,0 +1,3000 @@\\n+1\\n+2\\n");
    }
    assertThat(text).contains("name.strip()", "session expiry").hasSizeLessThan(Result.MAX_BYTES);
    assertThat(result.warnings()).singleElement().asString().contains("41 files shortened");
  }

  @Test
  void theDiffCanBeLimitedToWhatIsStagedOrToPaths() {
    assertThat(Json.write(driver.ok("get_working_diff", "staged", true)))
        .contains("## Login")
        .doesNotContain("app.py", "notes");
    assertThat(Json.write(driver.ok("get_working_diff", "paths", "src")))
        .contains("strip")
        .doesNotContain("README", "notes");
    driver.fails(ErrorCode.NOT_FOUND, "get_working_diff", "paths", "scr");
  }

  @Test
  void anUntrackedEnvFileDoesNotReachAModel() {
    box.write("配置/.env", "COLOUR=plum\n");
    assertThat(Json.write(driver.call("get_working_diff").toRedactedJson(Result.MAX_BYTES)))
        .contains(".env")
        .doesNotContain("plum");
    assertThat(
            Json.write(
                driver.call("read_file", "path", "配置/.env").toRedactedJson(Result.MAX_BYTES)))
        .doesNotContain("plum");
  }

  @Test
  void stagingTakesNamesLiterallyAndSkipsNestedRepositories() {
    box.sh(
        "echo 1 > '*.txt'; echo 2 > ./-f; git init -q nested; git init -q --bare bare; rm config.ini");
    driver.ok("stage_files", "paths", List.of("*.txt", "-f"));
    assertThat(box.status()).contains("A  *.txt", "A  -f", "?? notes.txt");
    driver.ok("stage_files", "paths", ".");
    assertThat(box.status())
        .contains("D  config.ini", "A  notes.txt", "?? nested/", "?? bare/HEAD");
  }

  @Test
  void stagingInASparseCheckoutDeletesNothingOutsideIt() {
    box.sh("git sparse-checkout set src; mkdir extra; echo x > extra/new");
    driver.ok("stage_files", "paths", ".");
    assertThat(box.status())
        .containsExactlyInAnyOrder("M  README.md", "M  src/app.py", "A  notes.txt", "A  extra/new");
  }

  @Test
  void buildOutputIsStagedOnlyByName() {
    box.write("web/node_modules/a.js", "x").write("web/app.js", "y");
    assertThat(driver.call("stage_files", "paths", ".").warnings())
        .singleElement()
        .asString()
        .contains("web/node_modules/");
    assertThat(box.status()).contains("A  web/app.js", "?? web/node_modules/a.js");
    driver.ok("stage_files", "paths", "web/node_modules");
    assertThat(box.status()).contains("A  web/node_modules/a.js");
  }

  @Test
  void stagingAnIgnoredFileSaysWhyNot() {
    box.write("__pycache__/a.pyc", "x");
    assertThat(driver.fails(ErrorCode.NOT_ALLOWED, "stage_files", "paths", "__pycache__/a.pyc"))
        .hasMessage("Git ignores __pycache__/a.pyc.");
  }

  @Test
  void unstagingIsDestructiveOnlyIfTheStagedLinesAreNowhereElse() {
    box.sh("echo more >> README.md");
    driver.ok("stage_files", "paths", "README.md");
    box.sh("sed -i s/more/less/ README.md");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "unstage_files", "paths", "README.md");
    assertThat(driver.lastPreview().losses())
        .singleElement()
        .asString()
        .startsWith("the staged version of README.md");
    driver.ok("stage_files", "paths", "README.md");
    box.sh("echo further >> README.md");
    driver.ok("unstage_files", "paths", "README.md");
  }

  @Test
  void discardNamesFilesAndLinesAndKeepsUntrackedFiles() {
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "discard_changes", "path", ".");
    assertThat(driver.lastPreview().losses())
        .containsExactly(
            "changes to README.md (+4 -0 lines staged)",
            "changes to src/app.py (+1 -1 lines unstaged)");
    box.sh(
        "git update-index --assume-unchanged config.ini; echo hidden >> config.ini; echo x > added; git add added");
    driver.level(Consent.Level.EVERYTHING).ok("discard_changes", "path", ".");
    assertThat(box.status()).containsExactly("?? notes.txt");
    assertThat(box.read("config.ini")).contains("hidden");
  }

  @Test
  void aYesToADiscardDoesNotCoverLaterEdits() {
    Loss before =
        Driver.script(box)
            .dryRun()
            .call("discard_changes", "path", "src")
            .preview()
            .steps()
            .get(0)
            .losses()
            .get(0);
    box.sh("sed -i s/strip/title/ src/app.py");
    Loss after =
        Driver.script(box)
            .dryRun()
            .call("discard_changes", "path", "src")
            .preview()
            .steps()
            .get(0)
            .losses()
            .get(0);
    assertThat(after.words()).isEqualTo(before.words());
    assertThat(after.key()).isNotEqualTo(before.key());
  }

  @Test
  void cleanKeepsIgnoredFilesAndNestedRepositories() {
    box.sh(
        "mkdir -p a/b a/__pycache__ c/d; touch a/b/x a/__pycache__/y c/d/z; git init -q a/nested; git init -q --bare bare");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "clean_untracked");
    assertThat(driver.level(Consent.Level.EVERYTHING).ok("clean_untracked").path("deleted"))
        .extracting(JsonNode::asText)
        .containsExactly("a/b/x", "c/d/z", "notes.txt");
    assertThat(List.of("a/__pycache__/y", "a/nested/.git/HEAD", "bare/HEAD")).allMatch(box::exists);
    assertThat(box.exists("c")).isFalse();
  }
}
