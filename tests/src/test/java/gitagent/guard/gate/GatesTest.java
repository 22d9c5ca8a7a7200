package gitagent.guard.gate;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Finding;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.guard.Approver;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatesTest {
  private static final String KEY = "ghp" + "_" + "a1B2".repeat(9);

  @TempDir Path temp;

  @Test
  void aKeyInMarkdownIsBlockedByFileAndLineAndTheModelNeverSeesIt() {
    Sandbox box = Sandbox.fixture(temp).write("notes.txt", "one\nuse " + KEY + "\n");
    box.write(".env", "# local\nCOLOUR=mauve\n");
    ScriptedModel model = new ScriptedModel().says("Describe the set-up");
    String before = box.state();

    Result result = Driver.person(box, model).call("commit_changes", "all", true);

    assertThat(result.failedWith(ErrorCode.SECRET_DETECTED)).isTrue();
    assertThat(Json.write(result.toJson())).contains(".env:2", "notes.txt:2").doesNotContain(KEY);
    assertThat(model.lastPrompt()).contains("COLOUR=").doesNotContain(KEY, "mauve");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aPushIsBlockedByAKeyThatALaterCommitRemoved() {
    Sandbox box =
        Sandbox.fixture(temp)
            .commit("a.md", KEY + "\n", "Add a")
            .commit("a.md", "gone\n", "Clean a");
    assertThat(Driver.script(box).fails(ErrorCode.SECRET_DETECTED, "push"))
        .hasMessageContaining("a.md:1 in commit");
  }

  @Test
  void aKeyInAMessageIsBlockedWhenItIsWrittenAndWhenItIsPushed() {
    Sandbox box = Sandbox.fixture(temp);
    box.sh(
        "git stash -qu; git switch -qc f && git commit -q --allow-empty -m f && git switch -q -");
    Driver driver = Driver.script(box);
    driver.fails(
        ErrorCode.SECRET_DETECTED,
        "run_git",
        "args",
        List.of("merge", "--no-ff", "-m", "Use " + KEY, "f"));
    driver.fails(
        ErrorCode.SECRET_DETECTED, "run_git", "args", List.of("tag", "-a", "-m", KEY, "v9"));
    box.git("tag", "-a", "-m", KEY, "v9");
    driver.fails(ErrorCode.SECRET_DETECTED, "push", "tag", "v9");
    box.git("commit", "--allow-empty", "-m", "Use " + KEY);
    driver.fails(ErrorCode.SECRET_DETECTED, "push");
  }

  @Test
  void trackingRefsSayNothingAboutAnotherPushUrl() {
    Sandbox box = Sandbox.fixture(temp).commit("a.md", KEY + "\n", "Add a");
    box.sh(
        "git push -q origin HEAD && git init -q --bare ../empty.git && git remote set-url --push origin ../empty.git");
    Driver driver = Driver.script(box.commit("b.md", "b\n", "Add b"));
    driver.fails(ErrorCode.SECRET_DETECTED, "push");
    assertThat(driver.lastPreview().items().get(0).plan().steps().get(0).words())
        .contains(box.git("rev-list", "--count", "HEAD") + " commits");
  }

  @Test
  void whatAPersonAllowedAtTheCommitIsNotAskedAgainAtThePush() {
    Sandbox box = Sandbox.fixture(temp).write("a.md", KEY + "\n");
    Driver driver = Driver.script(box);
    driver.fails(ErrorCode.SECRET_DETECTED, "commit_changes", "all", true);
    Set<String> id = Set.of(driver.lastPreview().findings().get(0).id());
    driver.consent = new Consent(Consent.Level.WRITES, false, id, Approver.NOBODY);
    driver.ok("commit_changes", "all", true);
    Driver.script(box).ok("push");

    box.write("a.md", KEY + "\n" + KEY + "x\n");
    Driver.script(box).fails(ErrorCode.SECRET_DETECTED, "commit_changes");
  }

  @Test
  void noAttributeEncodingOrLongLineHidesAKey() {
    Sandbox box =
        Sandbox.empty(temp).write(".gitattributes", "*.json binary\n").write("a.json", KEY);
    box.write("long.js", "x ".repeat(32_760) + KEY + " y".repeat(70_000));
    box.sh(
        "printf '\\377\\376' > wide.txt; printf '%s' "
            + KEY
            + " | sed 's/./&~/g' | tr '~' '\\0' >> wide.txt");
    Driver driver = Driver.script(box);
    driver.fails(ErrorCode.SECRET_DETECTED, "commit_changes");
    assertThat(driver.lastPreview().findings().stream().map(f -> f.words().split(" ", 2)[0]))
        .containsExactlyInAnyOrder("a.json:1", "long.js:1", "wide.txt:1");
  }

  @Test
  void aLargeCommitHasTheFindingsThatItsPatchHas() {
    Sandbox box =
        Sandbox.empty(temp)
            .commit("old.md", KEY + "\n" + "kept\n".repeat(20), "Add a page")
            .commit("edited.md", "one\n", "Add another");
    box.git("mv", "old.md", "moved.md");
    box.write("edited.md", "one\n" + KEY + "\n").write("empty", "").write(".env", "A=b");
    box.write("data.txt", "row\n".repeat(60_000) + KEY).write("a.bin", "\0" + KEY.repeat(500));
    box.write("long.js", "x ".repeat(32_760) + KEY + " y".repeat(70_000) + "\n" + KEY + "2\n");
    box.write("wide.txt", "\n" + KEY.replaceAll("(?s).", "$0\0"))
        .write("m", "<".repeat(7) + " a\n");
    box.write(
        "id", "x = \"-----BEGIN " + "PRIVATE KEY-----\" +\n\"MIIE" + "q8Zk".repeat(9) + "\"\n");
    box.sh("git add -A; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),module");
    Driver driver = Driver.script(box);
    driver.fails(ErrorCode.SECRET_DETECTED, "commit_changes", "message", "Add the data");
    box.git("commit", "-qm", "Add the data");
    Findings inPatch = new Findings(Set.of());
    Gates.inspectLog(List.of("-1", "HEAD"), box.repo(), inPatch);

    List<Finding> found = driver.lastPreview().findings();
    assertThat(found).extracting(Finding::id).containsExactlyInAnyOrderElementsOf(inPatch.ids());
    assertThat(found.stream().map(f -> f.words().split(" ", 2)[0]))
        .containsExactlyInAnyOrder(
            "edited.md:2",
            ".env:1",
            "data.txt:60001",
            "long.js:1",
            "long.js:2",
            "wide.txt:2",
            "m:1",
            "id:2");
  }

  @Test
  void aLargeFileIsBlockedUnlessItIsStoredAsAPointer() {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("head -c 6000000 /dev/zero > big.bin");
    Driver driver = Driver.script(box);
    driver.fails(ErrorCode.LARGE_FILE, "commit_changes", "all", true);

    box.write(".gitattributes", "*.bin filter=lfs\n");
    box.git(
        "config",
        "filter.lfs.clean",
        "cat >/dev/null; printf 'version 1\\noid sha256:00\\nsize 6000000\\n'");
    driver.ok("commit_changes", "all", true);
  }

  @Test
  void conflictMarkersAreBlockedButAnUnderlineIsNot() {
    Sandbox box = Sandbox.empty(temp).write("a.rst", "Heading\n=======\n");
    Driver.script(box).ok("commit_changes");
    box.write("a.rst", "Heading\n" + "<".repeat(7) + " HEAD\n");
    assertThat(Driver.script(box).fails(ErrorCode.CONFLICT_MARKERS, "commit_changes"))
        .hasMessageContaining("a.rst:2");
  }

  @Test
  void anAgentsMessageMustSaySomethingInTheHistorysConvention() {
    Sandbox box =
        Sandbox.empty(temp)
            .commit("a", "1", "feat: add a")
            .commit("a", "2", "fix: count")
            .write("a", "3");
    Driver driver = Driver.script(box);
    for (String message :
        List.of("", "fix", "fix code", "fix: update stuff", "修改代码了", "Count to three")) {
      driver.fails(ErrorCode.BAD_MESSAGE, "commit_changes", "message", message);
    }
    driver.ok("commit_changes", "message", "fix: count to three");
  }
}
