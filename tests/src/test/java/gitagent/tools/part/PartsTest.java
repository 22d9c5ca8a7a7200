package gitagent.tools.part;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartsTest {
  private static final String OLD =
      IntStream.rangeClosed(1, 30).mapToObj(n -> "line " + n + "\n").collect(Collectors.joining());

  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void twoEditsFarApart() {
    box = Sandbox.empty(directory).commit("f", OLD, "Add the lines").write("f", edited(2, 28));
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  private static String edited(int... lines) {
    String text = OLD;
    for (int line : lines) {
      text = text.replace("line " + line + "\n", "line " + line + " edited\n");
    }
    return text;
  }

  private String blob(String name) {
    return box.attempt("", List.of("git", "cat-file", "blob", name)).out();
  }

  private List<String> ids(String part) {
    return driver.ok("get_working_diff").path(part).path("hunks").findValuesAsText("id");
  }

  @Test
  void aHunkKeepsItsIdWhenOthersMoveAndLosesItWhenItIsEdited() {
    List<String> ids = ids("unstaged");
    driver.ok("stage_files", "hunks", List.of(ids.get(1)));
    assertThat(blob(":f")).isEqualTo(edited(28));
    driver.fails(ErrorCode.NOT_FOUND, "stage_files", "hunks", List.of(ids.get(1)));

    box.write("f", edited(2, 3, 28));
    driver.fails(ErrorCode.CHANGED_SINCE, "stage_files", "hunks", List.of(ids.get(0)));
    driver.ok("unstage_files", "hunks", List.of(ids.get(1)));
    assertThat(blob(":f")).isEqualTo(OLD);
    assertThat(box.read("f")).isEqualTo(edited(2, 3, 28));
  }

  @Test
  void twinHunksHaveDifferentIdsAndOneNeverStandsForTheOther() {
    String block = "a\nb\nc\nX\nd\ne\nf\ng\n";
    box.commit("f", block.repeat(2), "Repeat a block")
        .write("f", block.repeat(2).replace("X", "Y"));
    List<String> ids = ids("unstaged");
    driver.ok("stage_files", "hunks", List.of(ids.get(0)));
    assertThat(driver.call("stage_files", "hunks", List.of(ids.get(0))).ok()).isFalse();
    assertThat(blob(":f")).isEqualTo(block.replace("X", "Y") + block);
  }

  @Test
  void linesAreTakenOneByOneEvenFromOneStretch() {
    box.write(
        "f", edited(10, 11, 12).replace("line 20\n", "").replace("line 10 ", "new\nline 10 "));
    driver.ok("stage_files", "paths", List.of("f"), "lines", "12, 21");
    assertThat(blob(":f")).isEqualTo(edited(11).replace("line 20\n", ""));
    driver.fails(ErrorCode.NOT_FOUND, "stage_files", "paths", List.of("f"), "lines", "3");
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "stage_files", "paths", List.of("f"), "lines", "9-3");
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "stage_files", "paths", List.of("."), "lines", "11");
  }

  @Test
  void aCommitOfSomeLinesLeavesOtherStagedWorkAndTheGatesSeeOnlyThoseLines() {
    box.write("f", edited(2)).git("add", "f");
    String secret = "AKIA" + "Q7ZR4M2XK9TB5WNC\n";
    box.write("f", edited(2, 15) + secret);
    driver.fails(
        ErrorCode.SECRET_DETECTED,
        "commit_changes",
        "paths",
        List.of("f"),
        "lines",
        "31",
        "message",
        "Add the key");
    driver.ok("commit_changes", "paths", List.of("f"), "lines", "15");

    assertThat(List.of(blob("HEAD:f"), blob(":f"), box.read("f")))
        .containsExactly(edited(15), edited(2, 15), edited(2, 15) + secret);
  }

  @Test
  void aRefusedCommitOfSomeLinesStagesNothing() {
    String before = box.hook("pre-commit", "git diff --cached | grep '^+l'; exit 1").state();
    assertThat(
            driver.fails(ErrorCode.GIT_FAILED, "amend_commit", "paths", List.of("f"), "lines", "2"))
        .hasMessageContaining("line 2 edited")
        .hasMessageNotContaining("line 28");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aStagedLineThatWasEditedAgainGivesUpNoMoreThanWasChosen() {
    box.git("add", "f");
    box.write("f", edited(28).replace("line 2\n", "again\n"));
    String before = box.state();
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "discard_changes", "path", "f", "lines", "2");
    driver.level(Consent.Level.EVERYTHING).ok("discard_changes", "path", "f", "lines", "2");
    assertThat(List.of(blob(":f"), box.read("f"))).containsOnly(edited(2, 28));
    driver.ok("undo");
    assertThat(box.state()).isEqualTo(before);

    driver.ok("commit_changes", "hunks", ids("staged").subList(0, 1));
    assertThat(blob("HEAD:f")).isEqualTo(edited(2));
  }

  @Test
  void theLinesOfARenamedFileAreNotTakenForNewOnes() {
    box.sh("git mv f g; git add g");
    driver.ok("commit_changes", "paths", List.of("g"), "lines", "2", "message", "Rename the lines");
    assertThat(blob("HEAD:g")).isEqualTo(edited(2));
    assertThat(box.status()).containsExactly("M  g");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -text      | a\\r\\nb\\r\\nc  | A\\r\\nb\\r\\nc\\r\\nd | a\\r\\nb\\r\\nc\\r\\nd | A\\r\\nb\\r\\nc
          text       | a\\nb\\nc\\n     | A\\r\\nb\\nC\\r\\n     | a\\r\\nb\\nC\\r\\n     | A\\nb\\nc\\n
          filter=rot | a\\nb\\nc\\351\\n | A\\nb\\nC\\351\\n      | a\\nb\\nC\\351\\n      | N\\no\\np\\351\\n
          """)
  void theLinesThatWereNotChosenKeepTheirBytes(
      String attribute, String old, String edited, String discarded, String staged) {
    box.sh(
        """
        for way in clean smudge; do git config filter.rot.$way 'tr a-zA-Z n-za-mN-ZA-M'; done
        echo 'g %s' >.git/attributes; git config core.attributesFile .git/attributes
        printf '%s' >g; git add g; git commit -qm g; printf '%s' >g
        """
            .formatted(attribute, old, edited));
    driver.ok("stage_files", "paths", List.of("g"), "lines", "1");
    assertThat(box.sh("git cat-file blob :g | od -c"))
        .isEqualTo(box.sh("printf '%s' | od -c".formatted(staged)));
    driver.level(Consent.Level.EVERYTHING).ok("discard_changes", "path", "g", "lines", "1");
    assertThat(box.sh("od -c g")).isEqualTo(box.sh("printf '%s' | od -c".formatted(discarded)));
  }

  @Test
  void aFileThatAFilterShortensIsNeverRewrittenByLine() {
    box.sh(
        "git config filter.cut.clean 'grep -v private'; echo 'f filter=cut' >.gitattributes; echo private >>f");
    driver
        .level(Consent.Level.EVERYTHING)
        .fails(ErrorCode.NOT_ALLOWED, "discard_changes", "path", "f", "lines", "2");
    assertThat(box.read("f")).endsWith("private\n");
  }

  @Test
  void aStashOfSomeLinesLosesNothingAndComesBackBesideTheRest() {
    driver.ok("stash_push", "paths", List.of("f"), "lines", "2");
    assertThat(List.of(blob("stash:f"), box.read("f"))).containsExactly(edited(2), edited(28));
    box.write("f", edited(15, 28));
    driver.ok("stash_pop");
    assertThat(List.of(blob(":f"), box.read("f"))).containsExactly(OLD, edited(2, 15, 28));

    String before = box.write("new", "one\ntwo\nthree\n").state();
    driver.ok("stash_push", "paths", List.of("new"), "lines", "2");
    driver.ok("stash_pop");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void partOfANewFileCanBeStaged() {
    box.write("new", "one\ntwo\n");
    driver.ok("stage_files", "paths", List.of("new"), "lines", "2");
    assertThat(blob(":new")).isEqualTo("two\n");
    driver.ok("unstage_files", "hunks", ids("staged"));
    assertThat(box.status()).contains("?? new");
  }

  @Test
  void thePickerShowsEachHunkAndCanSplitOne() {
    box.write("f", edited(2, 4, 28));
    String pick = "{\"paths\": [\"f\"], \"hunks\": [\"pick\"]}";
    assertThat(Shell.run(box, "", "tool", "stage_files", pick).code()).isEqualTo(4);
    assertThat(Shell.run(box, "s\nn\ny\ny\ny\n", "stage part of f").out())
        .contains("f, hunk 1 of 2, part 2 of 2");
    assertThat(blob(":f")).isEqualTo(edited(4, 28));
  }
}
