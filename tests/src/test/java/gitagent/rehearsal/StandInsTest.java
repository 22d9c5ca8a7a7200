package gitagent.rehearsal;

import static gitagent.rehearsal.Expectations.namedAndSaved;
import static gitagent.rehearsal.Expectations.refused;
import static gitagent.rehearsal.Expectations.unchanged;
import static gitagent.rehearsal.Prediction.runAsPreviewed;
import static gitagent.rehearsal.RandomCall.git;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.git.GitWriter;
import gitagent.git.RepoPath;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a shadow leaves out or stands in for must not change what a step is seen to do. */
class StandInsTest {
  @TempDir Path dir;

  @Test
  void aMergeDriverFindsTheIgnoredFilesThatItNeeds() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        mkdir .venv; echo 'git merge-file --union "$2" "$1" "$3"' > .venv/lib.sh
        echo '. .venv/lib.sh' > driver.sh; echo .venv > .gitignore; echo 'a merge=u' > .gitattributes
        git config merge.u.driver 'sh driver.sh %O %A %B'; echo a > a; git add .; git commit -qm Start
        git switch -qc f; echo f > a; git commit -qam F; echo g > g.log; git add .; git commit -qm G
        git switch -q main; echo m > a; git commit -qam M
        mkdir -p .git/info; echo g.log >> .git/info/exclude; echo precious > g.log
        """);
    namedAndSaved(box, "g.log", git("cherry-pick", "f~1", "f"));
  }

  @Test
  void ignoreRulesThatAdmitOnlySomeNamesHideNoDirectory() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        printf 'gen/*\\n!gen/*.py\\n' > .gitignore; echo a > a.py; git add .; git commit -qm Start
        git config agent.rehearsalFiles 0; mkdir gen; echo 1 > gen/one.py; echo b >> a.py
        """);
    Observation before = Observation.of(box);
    runAsPreviewed(box, git("stash", "-u"));
    Driver.script(box).ok("undo");
    unchanged(box, before, "undoing the stash");
  }

  @Test
  void aLargeStagedFileDoesNotStopAnAbort() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        echo a > a; git add .; git commit -qm Start
        git switch -qc f; echo f > a; head -c 9000000 /dev/zero > big; git add .; git commit -qm F
        git switch -q main; echo m > a; git commit -qam M; git merge -q f || true
        """);
    Driver.script(box).ok("abort_operation");
    assertThat(box.git("status", "--porcelain")).isEmpty();
  }

  @Test
  void aSubmoduleThatStatusIsToldToIgnoreKeepsItsOwnCommit() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        git init -q ../library; git -C ../library commit -q --allow-empty -m One
        git -c protocol.file.allow=always submodule -q add ../library module; git commit -qm Start
        git config submodule.module.ignore all
        cd module; git checkout -q --detach; echo x > mine; git add .; git commit -qm Mine
        """);
    assertThat(refused(box, git("submodule", "update")).code()).isEqualTo(ErrorCode.DIRTY_WORKTREE);
  }

  @Test
  void anUnchangedSubmoduleIsUntrackedWithTheFiles() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        git init -q ../library; git -C ../library commit -q --allow-empty -m One
        git -c protocol.file.allow=always submodule -q add ../library module; git commit -qm Start
        """);
    runAsPreviewed(box, git("rm", "-r", "--cached", "--", "."));
    assertThat(box.git("ls-files")).isEmpty();
  }

  @Test
  void aSubmoduleThatAResetLeavesAheadGoesIntoTheNextCommit() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        git init -q ../library; git -C ../library commit -q --allow-empty -m One
        git -c protocol.file.allow=always submodule -q add ../library module; git commit -qm Start
        git -C module commit -q --allow-empty -m Two; git commit -qam Move
        """);
    runAsPreviewed(box, git("reset", "--hard", "HEAD~1"), git("commit", "-a", "-m", "Move again"));
    assertThat(box.git("show", "--name-only", "--format=")).contains("module");
  }

  @Test
  void aNestedRepositoryThatOneStepStagesGoesIntoTheNextCommit() {
    Sandbox box = withNestedRepository();
    runAsPreviewed(
        box, git("add", "--", "."), git("commit", "-m", "Track the nested library", "--", "."));
    assertThat(box.git("show", "--name-only", "--format=")).contains("nested");
  }

  @Test
  void editsInANestedRepositoryCountOnceItIsTrackedAndItsFiltersDoNotRun() {
    Sandbox box = withNestedRepository();
    box.sh(
        """
        git branch other; cd nested; echo new > own
        echo '* filter=mark' > .git/info/attributes; git config filter.mark.clean "touch '$PWD/../../ran'; cat"
        """);
    Driver driver = Driver.script(box);
    RequestReport report =
        driver.plan(
            git("add", "--", "."),
            git("commit", "-m", "Track the nested library"),
            git("merge", "other"));
    assertThat(Prediction.cause(report).code()).isEqualTo(ErrorCode.DIRTY_WORKTREE);
    assertThat(report.changed()).isFalse();
    assertThat(box.root.resolveSibling("ran")).doesNotExist();
  }

  @Test
  void whatASoftResetStagesGoesIntoTheNextCommit() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        echo a > a; git add .; git commit -qm Start; echo b > b; git add .; git commit -qm B
        echo c > c; git add .; git commit -qm C
        git config agent.rehearsalFiles 0; echo more >> b; touch -d 2020-01-01 a c; git status -s
        """);
    runAsPreviewed(
        box,
        ToolCall.of(
            "rollback_to_commit", "hash", "HEAD~1", "hard", false, "allow_uncommitted", true),
        ToolCall.of("amend_commit", "paths", List.of(".")));
    assertThat(box.git("show", "--name-only", "--format=").lines()).containsExactly("b", "c");
  }

  private Sandbox withNestedRepository() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        echo a > a; git add .; git commit -qm Start; echo more >> a
        git init -q nested; cd nested; echo own > own; git add .; git commit -qm Own
        """);
    return box;
  }

  @Test
  void aDirectoryIsRestoredFromACommitThatLacksItsFirstFile() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        mkdir d; echo b > d/b; git add .; git commit -qm Start; echo a > d/a; git add .; git commit -qm A
        git config agent.rehearsalFiles 0
        """);
    assertThat(
            Driver.script(box)
                .call("run_git", "args", List.of("checkout", "HEAD~1", "--", "d"))
                .error())
        .isNull();
  }

  @Test
  void aPartialCloneFetchesIntoABranch() {
    Sandbox box = Sandbox.empty(dir);
    box.sh(
        """
        echo a > a; git add .; git commit -qm Start; git branch f; git config uploadpack.allowFilter true
        git clone -q --filter=blob:none "file://$PWD" ../clone
        """);
    Sandbox clone = box.at("../clone");
    Driver.script(clone).plan(git("fetch", "origin", "f:copy"));
    assertThat(clone.git("rev-parse", "copy")).isEqualTo(box.git("rev-parse", "f"));
  }

  @Test
  void aFileOfWhichOnlyThePermissionsChangeIsSaved(@TempDir Path temp) {
    Action chmod =
        new Action() {
          @Override
          public List<String> commands() {
            return List.of();
          }

          @Override
          public String apply(GitWriter git) {
            return Sandbox.empty(temp.resolve("shell"))
                .at(git.repo().root())
                .sh("chmod 600 config.ini");
          }
        };
    Step rehearsed =
        Rehearsal.run(
            Sandbox.fixture(temp).repo(),
            Instant.now(),
            List.of(),
            rehearsal -> rehearsal.perform(Step.of("", chmod), false).step());
    assertThat(rehearsed.touched()).containsExactly(RepoPath.of("config.ini"));
  }
}
