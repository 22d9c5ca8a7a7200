package gitagent.tools.absorb;

import static gitagent.tools.stack.StackedRepository.stack;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.tools.stack.StackedRepository;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AbsorbTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void threeBranches() {
    box = StackedRepository.in(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  @Test
  void eachEditGoesToTheCommitThatWroteItsLinesAndTheRestStays() {
    box.sh(
        "git mv a.txt moved.txt; git commit -qm c3; printf 'a line 1!\\na line 2!\\n' >moved.txt; echo 'c line 3' >>c.txt; echo 21 >>shared");
    JsonNode done = driver.ok("absorb");

    assertThat(done.path("absorbed").findValuesAsText("subject"))
        .containsExactly("Write a1", "Write a2", "Write c2");
    assertThat(done.path("left").findValuesAsText("path")).containsExactly("shared");
    assertThat(box.git("show", "a~1:a.txt")).isEqualTo("a line 1!");
    assertThat(stack(box)).containsExactly("a1 a2", "b1 b2", "c1 c2 c3");
    assertThat(box.status()).containsExactly(" M shared");
  }

  @Test
  void anEditGoesNoFurtherBackThanTheNamesThatItUses() {
    box.sh("seq 9 >>a.txt; git commit -qam c3; echo 'def parse_line' >>a.txt; git commit -qam c4");
    box.write("a.txt", box.read("a.txt").replace("line 1", "line 1 parse_line"));
    assertThat(driver.ok("absorb").path("absorbed").findValuesAsText("subject"))
        .containsExactly("c4");
  }

  @Test
  void onlyWhatIsStagedIsTakenIfAnythingIs() {
    box.sh(
        "printf 'b line 1!\\nb line 2\\n' >b.txt; git add b.txt; printf 'b line 1!\\nb line 2?\\n' >b.txt");
    driver.ok("absorb");
    assertThat(box.git("show", "b:b.txt")).isEqualTo("b line 1!\nb line 2");
    assertThat(box.status()).containsExactly(" M b.txt");
    assertThat(box.read("b.txt")).endsWith("2?\n");
  }

  @Test
  void pushedCommitsAndThoseOfOthersAreLeftAloneUnlessABaseIsGiven() {
    box.sh(
        "git push -q origin a; git commit -q --amend --no-edit --author 'Bob <bob@example.com>'; echo more | tee -a a.txt b.txt c.txt");
    assertThat(driver.ok("absorb").path("left").toString())
        .contains("is pushed", "is by Bob", "lies below a commit by Bob");
    assertThat(driver.ok("absorb", "base", "a").path("absorbed")).hasSize(2);
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "absorb", "base", "main");
  }

  @Test
  void anOlderCommitTakesAnyChangeThatDoesNotBuildOnALaterOne() {
    box.sh("printf 'a line 1!\\na line 2!\\n' >a.txt; printf '\\0\\1' >binary");
    String before = box.state();
    assertThat(
            driver.fails(
                ErrorCode.CONFLICTS, "amend_commit", "ref", "a~1", "paths", List.of("a.txt")))
        .hasMessageContaining("Write a2");
    assertThat(box.state()).isEqualTo(before);

    driver.ok("amend_commit", "ref", "a~1", "paths", List.of("a.txt"), "lines", "1");
    driver.ok("amend_commit", "ref", "a~1", "paths", List.of("binary"), "message", "Write a0");
    assertThat(box.git("show", "--format=", "a~1")).contains("+a line 1!", "binary");
    assertThat(stack(box)).containsExactly("a0 a2", "b1 b2", "c1 c2");
    assertThat(box.status()).containsExactly(" M a.txt");
  }

  @Test
  void aRefusalByAHookOrTheSignerLeavesEverythingAsItWas() {
    box.sh("echo more >>a.txt; git config commit.gpgSign true; git config gpg.program false");
    String before = box.state();
    driver.fails(ErrorCode.GIT_FAILED, "absorb");
    box.hook("pre-commit", "echo lint says no; exit 1");
    assertThat(driver.fails(ErrorCode.GIT_FAILED, "absorb")).hasMessageContaining("lint says no");
    assertThat(box.state()).isEqualTo(before);
  }
}
