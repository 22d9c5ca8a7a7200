package gitagent.tools.raw;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent.Level;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunGitLimitsTest {
  private Sandbox box;
  private RawGit git;

  @BeforeEach
  void start(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    git = new RawGit(box);
  }

  private void noneRuns(Level level, ErrorCode code, String commands) {
    String before = box.state();
    Stream.of(commands.strip().split("\\s*[;\\n]\\s*", -1)).forEach(c -> git.fails(level, code, c));
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void nothingThatRunsAProgramOrReachesOutsideIsAllowed() {
    box.git("config", "alias.st", "status");
    box.write("../outside.txt", "ours");
    noneRuns(
        Level.EVERYTHING,
        ErrorCode.NOT_ALLOWED,
        """
        -c core.pager=true log; -C .. status; --git-dir=.git log; st; difftool; filter-branch
        log --output=out; log --outp=out; diff --ext-diff; show --textconv; status --help
        diff --no-index README.md notes.txt; diff ../outside.txt README.md; diff README.md -- ../x
        grep -nOtrue a; grep --untracked --no-exclude-standard a; grep -f ../outside.txt
        blame --contents ../outside.txt README.md; blame --cont=notes.txt README.md
        rebase -x true main; rebase --exe=true main; merge -s ours main; bisect run true
        submodule foreach true; submodule --quiet foreach true; fetch --upload-pack=true origin
        fetch ../origin.git; push ../origin.git main; push --mirror origin; push --no-verify
        remote add x ext::true; config core.editor true; config alias.x !true; config --global a.b c
        config core.hooksPath x; config agent.autoApprove local; config commit.gpgsign false
        commit -anm fix:_x; commit --no-veri -m fix:_x; commit --no-gpg-sign -m fix:_x
        commit -F ../outside.txt; commit-tree HEAD^{tree}; rm ../outside.txt; mv README.md ../x
        clean -ffd; clean -n --no-dry-run -f; add -n --no-dry-run .; archive HEAD; mv README.md .git/x
        """);
  }

  @Test
  void whatDropsWorkNeedsMoreThanYes() {
    noneRuns(
        Level.WRITES,
        ErrorCode.APPROVAL_REQUIRED,
        """
        restore src/app.py; checkout .; checkout HEAD README.md; restore -SW README.md
        switch --discard-changes main; checkout -f; stash clear; stash drop; reset --hard
        clean -fd; branch -D old-experiment; branch -df old-experiment; branch -f old-experiment main
        branch -M fix/typo old-experiment; switch -C old-experiment; tag -f v1.0.0; gc --prune=now
        push origin :fix/typo; push -d origin v1.0.0; mv -f config.ini notes.txt; reset --soft v1.0.0
        fetch origin +main:old-experiment; update-ref -d refs/heads/main; read-tree -u --reset HEAD
        """);
  }

  @Test
  void anAbbreviatedOrUnknownOptionIsNeverHarmless() {
    noneRuns(
        Level.WRITES,
        ErrorCode.APPROVAL_REQUIRED,
        "reset --har; branch --del fix/typo; log --frobnicate; add --ignore-errors .");
    noneRuns(Level.WRITES, ErrorCode.GIT_FAILED, "add --frobnicate .; tag -Z x");
    assertThat(git.ok(Risk.DESTRUCTIVE, "log -1 --onel")).contains("wip");
  }

  @Test
  void malformedArgumentsAreExplained() {
    noneRuns(
        Level.EVERYTHING,
        ErrorCode.INVALID_ARGUMENTS,
        "git; log_--oneline; commit -m; commit; reset --soft --hard; branch -- -x; restore");
  }

  @Test
  void readsAreCutAndShowNoCredential() {
    box.write("src/app.py", "a line of text\n".repeat(100_000));
    Result diff = git.run(Level.READS, "diff");
    assertThat(diff.outcome().body()).hasSizeLessThan(50_000).endsWith("text\n");
    assertThat(diff.warnings()).anyMatch(warning -> warning.contains("cut"));

    box.git("config", "http.extraHeader", "X-Pass: opensesame");
    assertThat(git.ok(Risk.READ, "config --list --show-scope"))
        .contains("local\tuser.name=Alice\n")
        .doesNotContain("opensesame");
    git.fails(Level.READS, ErrorCode.NOT_ALLOWED, "config http.extraHeader");
  }

  @Test
  void readsRunNoDiffDriver() {
    box.write(".git/info/attributes", "* diff=mine\n");
    box.git("config", "diff.mine.textconv", "touch ran; cat");
    box.git("config", "diff.mine.command", "touch ran; true");
    Stream.of("diff", "log -p -1", "stash show -p", "reflog -p -1", "blame README.md", "status -v")
        .forEach(
            command -> {
              git.run(Level.READS, command);
              assertThat(box.exists("ran")).as(command).isFalse();
            });
  }

  @Test
  void commitsAndPushesMeetTheGatesAndHooks() {
    box.write("src/app.py", "key = \"" + "AKIA" + "Q3ZP7T2M4XW6RB5N" + "\"\n");
    git.fails(Level.EVERYTHING, ErrorCode.SECRET_DETECTED, "commit -am Add_the_key");
    git.fails(Level.EVERYTHING, ErrorCode.SECRET_DETECTED, "commit -m Add_the_key src");
    box.git("commit", "-qm", "Add the key", "src");
    git.fails(Level.EVERYTHING, ErrorCode.SECRET_DETECTED, "push origin HEAD:elsewhere");
    box.hook("pre-commit", "exit 1");
    git.fails(Level.EVERYTHING, ErrorCode.GIT_FAILED, "commit -m Explain_the_login");
  }

  @Test
  void teamPolicyHolds() {
    box.commit(
        ".git-agent/policy.yaml",
        "branches: {pattern: '(feature|fix)/.+', protected: [main]}\n",
        "Add a policy");
    noneRuns(
        Level.EVERYTHING,
        ErrorCode.POLICY_VIOLATION,
        """
        branch odd; checkout -b odd; branch -m odd; worktree add ../odd; fetch origin main:odd
        branch -D main; branch -f main v1.0.0; branch -m main fix/main; push origin :main
        update-ref refs/heads/main v1.0.0^{commit}
        """);
  }
}
