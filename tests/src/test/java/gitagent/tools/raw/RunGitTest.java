package gitagent.tools.raw;

import static gitagent.contract.Risk.DESTRUCTIVE;
import static gitagent.contract.Risk.READ;
import static gitagent.contract.Risk.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunGitTest {
  private Sandbox box;
  private RawGit git;

  @BeforeEach
  void start(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    git = new RawGit(box);
  }

  @Test
  void aReadPrintsWhatGitPrints() {
    String before = box.state();
    """
    log --graph --oneline --all
    log -n 2 --format=%s --follow -- src/app.py
    diff --name-only v1.0.0 HEAD
    diff -U1 --cached -- README.md
    blame -L 1,1 -- src/app.py
    stash show
    stash show -p stash@{0}
    stash list
    clean -nd
    branch --merged main -a
    branch -vv
    tag -n
    remote -v
    remote get-url origin
    reflog -3
    grep -n greet -- *.py
    status -sb
    config user.email
    shortlog -sn HEAD
    worktree list
    """
        .lines()
        .forEach(
            command ->
                assertThat(git.ok(READ, command).stripTrailing())
                    .as(command)
                    .isNotEmpty()
                    .isEqualTo(box.git(command.split(" ", -1))));
    assertThat(git.ok(READ, "grep absent")).isEmpty();
    git.ok(READ, "fetch origin");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void changesToRefsAreWritesThatUndoTakesBack() {
    Stream.of(
            "branch -m old-experiment archive/cache",
            "branch --set-upstream-to=origin/main old-experiment",
            "branch -f main origin/main",
            "fetch origin main:main",
            "tag -d v1.0.0",
            "switch -c upstream-main --track origin/main",
            "reset --soft HEAD~2")
        .forEach(command -> git.undoable(WRITE, command));
  }

  @Test
  void changesToFilesAreWritesThatUndoTakesBack() {
    Stream.of(
            "mv src lib",
            "rm --cached -- config.ini",
            "restore --source=HEAD~1 -- src/login.py",
            "add -u",
            "stash -u",
            "stash apply")
        .forEach(command -> git.undoable(WRITE, command));
  }

  @Test
  void anAuthorAndAnAddressCanBeCorrected() {
    git.ok(WRITE, "commit --amend --only --no-edit --author Bob_<bob@example.com>");
    assertThat(box.git("log", "-1", "--format=%an %s")).isEqualTo("Bob wip");
    assertThat(box.status()).contains("M  README.md");
    git.ok(WRITE, "config user.email alice@work.example");
    assertThat(box.git("config", "--local", "user.email")).isEqualTo("alice@work.example");
  }

  @Test
  void whatIsOverwrittenIsNamedAndComesBack() {
    box.write("__pycache__/a.pyc", "cache").write("legacy.py", "mine").sh("mkdir empty");
    git.undoable(DESTRUCTIVE, "clean -fdx");
    git.undoable(DESTRUCTIVE, "checkout v1.0.0 -- *.py");
    git.undoable(DESTRUCTIVE, "switch -f old-experiment");
    git.undoable(DESTRUCTIVE, "mv -f config.ini notes.txt");
    git.run(Consent.Level.WRITES, "reset --hard v1.0.0");
    assertThat(git.losses()).contains("src/app.py", "legacy.py", "wip", "pushed commit");
  }

  @Test
  void anIgnoredFileInTheWayOrAVersionOnlyInTheIndexIsALoss() {
    box.write("CHANGELOG.md", "mine").write(".git/info/exclude", "CHANGELOG.md\n");
    git.undoable(DESTRUCTIVE, "checkout --detach origin/main");
    box.write("README.md", "edited after staging");
    git.undoable(DESTRUCTIVE, "reset");
  }

  @Test
  void inASubdirectoryPathsAreReadFromThere() {
    box.write("README.md", "edit").write("src/new.py", "new");
    RawGit below = new RawGit(box.at("src"));
    below.ok(DESTRUCTIVE, "checkout .");
    box.write("src/deep/new.py", "new");
    below.ok(DESTRUCTIVE, "clean -f");
    assertThat(box.status()).contains("?? src/deep/new.py").doesNotContain("?? src/new.py");
    below.ok(DESTRUCTIVE, "clean -fd");
    below.ok(WRITE, "mv utils.py helpers.py");
    assertThat(box.status())
        .containsExactly("MM README.md", "R  src/utils.py -> src/helpers.py", "?? notes.txt");
    assertThat(below.ok(READ, "log --oneline login.py")).contains("wip");
  }

  @Test
  void aTagIsMadeAndPushedAloneOnOneYes() {
    box.git("config", "push.followTags", "true");
    box.git("tag", "-am", "Private", "private", "main");
    git.driver()
        .plan(
            ToolCall.of("create_tag", "name", "v1.1.0", "ref", "main"),
            RawGit.call("push origin v1.1.0"));
    assertThat(box.at("../origin.git").git("tag")).isEqualTo("v1.0.0\nv1.1.0");
    assertThat(git.driver().previews).hasSize(1);
    git.ok(DESTRUCTIVE, "push origin --delete refs/tags/v1.0.0 fix/typo");
    assertThat(box.at("../origin.git").git("show-ref")).doesNotContain("v1.0.0", "fix/typo");
  }

  @Test
  void aRemoteBranchThatMovesAfterThePreviewIsNotDeleted() {
    Sandbox origin = box.at("../origin.git");
    box.hook("pre-push", "git -C ../origin.git --git-dir=. branch -f fix/typo main");
    git.fails(Consent.Level.EVERYTHING, ErrorCode.GIT_FAILED, "push origin :fix/typo");
    assertThat(origin.git("log", "-1", "--format=%s", "fix/typo")).isEqualTo("Add changelog");
  }

  @Test
  void aForcedPushGetsALease() {
    box.git("branch", "-f", "main", "v1.0.0");
    git.ok(DESTRUCTIVE, "push -f origin main");
    assertThat(git.losses()).contains("Add changelog");
    assertThat(git.driver().lastPreview().steps().get(0).action().commands().toString())
        .contains("--force-with-lease=");
    git.fails(Consent.Level.EVERYTHING, ErrorCode.NOT_ALLOWED, "push origin +HEAD:main");
  }

  @Test
  void historyCommandsNeedACleanTreeAndNameTheCommitsTheyDrop() {
    git.fails(Consent.Level.EVERYTHING, ErrorCode.DIRTY_WORKTREE, "merge old-experiment");
    box.git("reset", "-q", "--hard");
    git.undoable(WRITE, "merge --no-ff origin/main");
    git.undoable(WRITE, "cherry-pick main..origin/main");
    git.undoable(WRITE, "rebase origin/main");
    git.ok(DESTRUCTIVE, "rebase --onto HEAD~2 HEAD~1");
    assertThat(git.losses()).contains("Add login tests").doesNotContain("wip");
  }

  @Test
  void aBisectRunsToItsEnd() {
    box.git("reset", "-q", "--hard");
    String before = box.state();
    git.undoable(WRITE, "bisect start HEAD main");
    git.ok(WRITE, "bisect start HEAD HEAD~2");
    assertThat(git.ok(WRITE, "bisect good")).containsPattern("is the first '?bad'? commit");
    git.ok(WRITE, "bisect reset");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void remotesAndSubmodulesCanBeAdded() {
    git.ok(WRITE, "remote add backup ../origin.git");
    git.ok(WRITE, "remote rename backup spare");
    assertThat(box.git("remote")).isEqualTo("origin\nspare");
    box.git("config", "--global", "protocol.file.allow", "always");
    git.ok(WRITE, "submodule add " + box.root.resolveSibling("origin.git"));
    box.git("submodule", "deinit", "-f", "origin");
    git.ok(WRITE, "submodule update --init");
    assertThat(box.exists("origin/CHANGELOG.md")).isTrue();
  }
}
