package gitagent.tools.stack;

import static gitagent.tools.stack.StackedRepository.onRemoteMain;
import static gitagent.tools.stack.StackedRepository.stack;
import static gitagent.tools.stack.StackedRepository.subjects;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void threeBranches() {
    box = StackedRepository.in(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  @Test
  void syncUpdatesMainDropsWhatWasSquashedAndRebasesTheWholeStack() {
    onRemoteMain(
        box,
        "git merge -q --squash a; git commit -qm 'Add a (#1)'; echo later >>a.txt; git commit -qam 'Go on'");
    box.sh("git switch -q b; echo staged >>shared; git add shared; echo edited >>b.txt");
    String before = box.git("for-each-ref", "refs/heads");

    JsonNode done = driver.ok("sync");

    assertThat(stack(box)).containsExactly("", "b1 b2", "c1 c2");
    assertThat(subjects(box, "main")).isEqualTo("Start the project Add a (#1) Go on");
    assertThat(done.path("merged_branches").toString()).isEqualTo("[\"a\"]");
    assertThat(box.status()).containsExactly(" M b.txt", "M  shared");
    assertThat(driver.ok("sync").path("up_to_date").asBoolean()).isTrue();
    driver.ok("undo");
    assertThat(box.git("for-each-ref", "refs/heads")).isEqualTo(before);
  }

  @Test
  void aStackThatNeedsNoMergeGetsTheVeryCommitsThatGitWouldMake() {
    box.variables.put("GIT_COMMITTER_DATE", "2030-01-01T00:00:00+0100");
    driver = Driver.script(box).level(Consent.Level.WRITES);
    box.sh(
        """
        git rm -q a.txt; mkdir a.txt; echo 1 >"a.txt/$(printf 'odd \\351"\\nname')"; ln -s b.txt link; chmod +x b.txt; git add .
        git commit -q --cleanup=verbatim --author 'Bö <b@example.com>' -m '# Kept

        as it is  '
        git -c i18n.commitEncoding=latin1 commit -q --allow-empty -m "$(printf 'caf\\351')"
        git switch -q main; echo 21 >>shared; git commit -qam Later; git switch -q c
        cp -R . ../copy; git -C ../copy status -s; git -C ../copy rebase -q --update-refs main
        """);
    driver.ok("sync");

    assertThat(driver.lastPreview().toJson().toString()).contains("fast-import");
    assertThat(box.git("for-each-ref", "refs/heads", "refs/git-agent"))
        .isEqualTo(box.at("../copy").git("for-each-ref", "refs/heads"));
    assertThat(box.status()).isEmpty();
  }

  @Test
  void aConflictInTheStackStopsOneRebaseWhichThenMovesEveryBranch() {
    onRemoteMain(box, "echo theirs >c.txt; git add .; git commit -qm 'Take the name'");
    box.git("switch", "-q", "b");
    driver.fails(ErrorCode.CONFLICTS, "sync");
    box.write("c.txt", "c line 1\n");
    driver.ok("resolve_conflict", "path", "c.txt");
    driver.ok("continue_operation");

    assertThat(stack(box)).containsExactly("a1 a2", "b1 b2", "c1 c2");
    assertThat(box.branch()).isEqualTo("b");
    assertThat(box.git("for-each-ref", "refs/rewritten")).isEmpty();
  }

  @Test
  void aBranchThatPlainGitAmendedIsStillTheParentAndIsRestacked() {
    box.sh(
        "git switch -q a; echo amended >a.txt; git commit -qa --amend --no-edit; git branch backup");
    assertThat(driver.call("list_branches").outcome().body())
        .contains("└ a", "  ├ b", "  │ └ c", "(behind a");
    driver.ok("sync");
    assertThat(stack(box)).containsExactly("a1 a2", "b1 b2", "c1 c2");
    assertThat(box.git("show", "c:a.txt")).isEqualTo("amended");
  }

  @Test
  void aMergeCommitKeepsTheStackTogetherAndARevertedSquashIsNotMerged() {
    onRemoteMain(
        box,
        "git merge -q --no-ff --no-edit a; git merge -q --squash b; git commit -qm B; git revert --no-edit HEAD");
    box.git("switch", "-q", "a");
    driver.ok("sync");
    assertThat(stack(box)).containsExactly("", "b1 b2", "c1 c2");
  }

  @Test
  void aCommitThatTheLowerBranchDroppedIsNamedAsALoss() {
    box.sh(
        """
        git switch -q a; for n in 1 2; do echo $n >x$n; git add .; git commit -qm x$n --date "2020-01-0$n 00:00"; done
        git rebase -q --update-refs a c; git rebase -q --onto a~2 a~1 a
        """);
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "sync");
    assertThat(driver.lastPreview().losses()).singleElement().asString().endsWith("x1");
  }

  @Test
  void aBranchThatWasCutFromARemotesReleaseStaysOnIt() {
    box.sh(
        "git push -q origin a:release; git switch -qc fix origin/release; git branch -qD a b c; git commit -q --allow-empty -m Fix");
    assertThat(driver.ok("sync").path("up_to_date").asBoolean()).isTrue();
    assertThat(driver.ok("squash_commits", "branch", true).path("squashed").asInt()).isZero();
  }

  @Test
  void aForkFollowsItsUpstreamAndItsOwnCommitsOnMainAreNeverDropped() {
    box.sh(
        "git clone -q --bare ../origin.git ../fork.git; git remote add upstream ../origin.git; git remote set-url origin ../fork.git");
    onRemoteMain(box, "git commit -q --allow-empty -m 'Move on'");
    driver.ok("sync");
    assertThat(subjects(box, "main")).endsWith("Move on");

    onRemoteMain(box, "git commit -q --allow-empty -m 'Move again'");
    box.sh("git switch -q main; git commit -q --allow-empty -m Local; git switch -q c");
    assertThat(driver.call("sync").warnings())
        .anyMatch(warning -> warning.startsWith("main stays where it is"));
    assertThat(subjects(box, "main")).endsWith("Local");
    assertThat(subjects(box, "a")).endsWith("Move again a1 a2");
  }

  @Test
  void aStackIsPushedInOnePlanAndEachBranchHasItsLease() {
    driver.ok("push", "stack", true);
    box.git("switch", "-q", "a");
    Driver.script(box).ok("amend_commit", "message", "Write a2 better");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "push", "stack", true);
    assertThat(driver.lastPreview().steps())
        .hasSize(3)
        .allMatch(step -> step.action().commands().toString().contains("--force-with-lease"));

    box.at("../origin.git").git("branch", "-f", "c", "main");
    Driver.script(box).fails(ErrorCode.GIT_FAILED, "push", "stack", true);
    assertThat(box.at("../origin.git").git("rev-parse", "a", "b", "c"))
        .isEqualTo(box.git("rev-parse", "a", "b", "main"));
  }

  @Test
  void cleaningGivesTheEvidenceAndDeletesOnlyWhatIsOver() {
    box.sh(
        """
        git branch old main; git switch -qc spaces main; echo ' 21' >>shared; git commit -qam 'Add a line'
        git switch -qc lost main; git commit -q --allow-empty -m Abandoned; git push -qu origin lost
        git -C ../origin.git branch -qD lost; git switch -q main
        """);
    onRemoteMain(
        box,
        "git merge -q --squash a; git commit -qm A; git cherry-pick b~1 b >/dev/null; echo 21 >>shared; git commit -qam 'Add a line'");
    driver.fails(ErrorCode.APPROVAL_REQUIRED, "clean_branches");
    assertThat(driver.lastPreview().steps().get(1).detail())
        .contains("a: squash-merged", "b: merged as copies", "lost: gone", "old: merged");

    driver.ok("clean_branches", "only", "merged");
    assertThat(box.git("branch", "--format=%(refname:short)").lines())
        .containsExactly("c", "lost", "main", "spaces");
  }
}
