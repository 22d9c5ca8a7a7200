package gitagent.tools.stash;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StashTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void setUp() {
    box = Sandbox.fixture(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  private RequestReport roundTrip() {
    return driver.plan(
        ToolCall.of("stash_push"),
        ToolCall.of("switch_branch", "name", "main"),
        ToolCall.of("switch_branch", "name", "-"),
        ToolCall.of("stash_pop"));
  }

  @Test
  void aRoundTripAsksOnceAndRestoresEverything() {
    String before = box.state();
    assertThat(roundTrip().error()).isNull();
    assertThat(box.state()).isEqualTo(before);
    assertThat(driver.previews).hasSize(1);
    assertThat(driver.lastPreview().steps())
        .extracting(Step::words)
        .contains(
            "Switch to feature/login",
            "Bring back stash@{0} \"WIP on feature/login: 45f0287 wip\", staged as it was");
  }

  @Test
  void aRoundTripFromACleanTreeLeavesTheOldStash() {
    box.sh("git reset -q --hard; rm notes.txt");
    String before = box.state();
    assertThat(roundTrip().error()).isNull();
    assertThat(box.state()).isEqualTo(before);
    assertThat(driver.ok("stash_pop").path("popped").asBoolean()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git config core.autocrlf true; printf 'a\\r\\nb\\n' > src/app.py; printf 'x\\r\\n' > crlf.txt",
        "echo '* text=auto' > .gitattributes; printf 'a\\r\\n' > src/app.py; git add src; printf 'b\\r\\n' > src/app.py",
        "git add -N notes.txt",
        "git update-index --assume-unchanged config.ini; echo hidden >> config.ini",
        "mkdir -p empty new/inner; echo x > new/file",
        "git rm -q --cached config.ini; echo more >> config.ini",
        "git rm -q --cached config.ini; echo config.ini >> .gitignore; echo more >> config.ini",
        "git add notes.txt; rm notes.txt; git mv src/utils.py 'src/工 具.py'; rm config.ini",
        "echo third >> README.md; chmod 600 notes.txt; chmod +x src/app.py; ln -s nowhere link",
        "git show HEAD:README.md > README.md",
        "rm config.ini; mkdir config.ini; echo x > config.ini/inner",
        "rm -r tests; echo x > tests",
        "git init -q nested; echo x > nested/file",
      })
  void workComesBackByteForByteAndStagedAsItWas(String edits) {
    box.sh(edits);
    String before = box.state();
    driver.ok("stash_push");
    assertThat(box.status()).isSubsetOf("?? nested/");
    driver.ok("stash_pop");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aChangeOfLineEndingsAloneComesBackButNeverOverNewerEdits() {
    box.sh(
        "git config core.autocrlf true; git reset -q --hard; rm notes.txt config.ini; git restore config.ini");
    box.sh("sed -i 's/\\r//' README.md config.ini");
    String readme = box.read("README.md");
    driver.ok("stash_push");
    box.write("config.ini", "newer\n");
    driver.ok("stash_pop");
    assertThat(box.read("README.md")).isEqualTo(readme);
    assertThat(box.read("config.ini")).isEqualTo("newer\n");
    assertThat(box.git("stash", "list")).hasLineCount(1).endsWith("older work");
  }

  @Test
  void stashingSomePathsLeavesTheRestOutOfTheStash() {
    box.sh("git rm -q config.ini");
    String before = box.state();
    driver.ok("stash_push", "paths", List.of("src", "config.ini"), "message", "-m `x`");
    assertThat(box.status()).containsExactly("M  README.md", "?? notes.txt");
    assertThat(box.git("stash", "show", "--name-only")).isEqualTo("config.ini\nsrc/app.py");
    driver.ok("stash_pop", "stash", "`x`");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void popKeepsWhatWasStagedOrIntendedMeanwhile() {
    driver.ok("stash_push");
    box.sh("echo x >> config.ini; git add config.ini; echo y > new; git add -N new");
    driver.ok("stash_pop");
    assertThat(box.status())
        .containsExactlyInAnyOrder(
            "M  README.md", "M  config.ini", " A new", " M src/app.py", "?? notes.txt");
  }

  @Test
  void aPartlyStagedFileIsSplitAgainAfterItsBaseMoved() {
    box.sh(
        "seq 30 > n; git add n; git commit -qm numbers n; sed -i 1s/1/one/ n; git add n; sed -i 15s/15/mid/ n");
    driver.ok("stash_push");
    box.sh("echo end >> n; git commit -qam end");
    driver.ok("stash_pop");
    assertThat(box.git("show", ":n")).startsWith("one").doesNotContain("mid").endsWith("end");
    assertThat(box.read("n")).contains("one", "mid", "end");
  }

  @Test
  void popAfterOurPushTakesThatEntryThoughAnotherLiesOnTop() {
    driver.ok("stash_push");
    box.sh("echo x >> config.ini; git stash -q -m theirs");
    driver.ok("stash_pop");
    assertThat(box.exists("notes.txt")).isTrue();
    assertThat(box.git("stash", "list")).contains("theirs", "older work").hasLineCount(2);
  }

  @Test
  void ownPopsOnlyOurStashOfThisBranchEvenInAnotherConversation() {
    String before = box.state();
    assertThat(driver.ok("stash_pop", "own", true).path("popped").asBoolean()).isFalse();
    driver.ok("stash_push");
    box.git("switch", "-q", "main");
    assertThat(Driver.script(box).ok("stash_pop", "own", true).path("popped").asBoolean())
        .isFalse();
    box.git("switch", "-q", "-");
    Driver.script(box).ok("stash_pop", "own", true);
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void popRefusesBeforeItWouldStopHalfWay() {
    driver.ok("stash_push");
    String before = box.write("notes.txt", "newer\n").state();
    assertThat(driver.fails(ErrorCode.DIRTY_WORKTREE, "stash_pop"))
        .hasMessageContaining("notes.txt");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aConflictKeepsTheStashAndShowsInStatus() {
    String hash = driver.ok("stash_push").path("stash").asText();
    box.commit("src/app.py", "other\n", "Rewrite the app");
    driver.fails(ErrorCode.CONFLICTS, "stash_pop");
    assertThat(driver.ok("git_status").path("operation").asText()).isEqualTo("stash-pop");
    assertThat(box.git("rev-parse", "stash")).isEqualTo(hash);
  }

  @Test
  void droppingIsDestructiveAndNamesTheFiles() {
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "stash_drop");
    assertThat(driver.lastPreview().losses().get(0)).contains("older work", "src/utils.py +4 -0");
    driver.fails(ErrorCode.NOT_FOUND, "stash_drop", "stash", 3);
    driver.level(Consent.Level.EVERYTHING).ok("stash_drop", "stash", 0);
    assertThat(driver.ok("stash_list").path("stashes")).isEmpty();
  }

  @Test
  void aStashThatIsToBeKeptOutlivesItsConflicts() {
    box.commit("src/utils.py", "other\n", "Rewrite the helpers");
    driver.fails(ErrorCode.CONFLICTS, "stash_pop", "keep", true);
    box.sh("echo both >src/utils.py; git add src/utils.py");
    driver.ok("continue_operation");
    assertThat(box.git("stash", "list")).contains("older work");
  }
}
