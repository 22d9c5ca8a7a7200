package gitagent.rehearsal;

import static gitagent.rehearsal.Expectations.refused;
import static gitagent.rehearsal.Prediction.runAsPreviewed;
import static gitagent.rehearsal.RandomCall.git;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.git.Commit;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The preview is exact in every kind of repository, and under config that changes what git does.
 */
@Tag("slow")
class RepositoryKindsTest {
  private static final String HISTORY =
      """
      mkdir -p in out; seq 1 20 > in/a.txt; echo b > in/b.txt; echo c > out/c.txt; echo d > out/d.txt
      git add .; git commit -qm Start
      git switch -qc topic; sed 1s/1/topic/ in/a.txt > new; mv new in/a.txt
      echo more >> out/c.txt; echo new > out/new.txt; git rm -q out/d.txt; git add .; git commit -qm Topic
      git switch -qc other main; echo other >> in/a.txt; git commit -qam Other; git switch -q main
      """;

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git sparse-checkout set in",
        "git sparse-checkout set --sparse-index in",
        "git config core.splitIndex true; git update-index --split-index",
        "git update-index --index-version 4 --assume-unchanged out/c.txt",
        "git config core.worktree \"$PWD\"; git config extensions.worktreeConfig true",
        "git config core.autocrlf true; git pack-refs --all"
      })
  void afterSettingUp(String script) {
    Sandbox box = withHistory();
    box.sh(script);
    everydayPlanRunsAsPreviewed(box);
  }

  @Test
  void withSha256() {
    everydayPlanRunsAsPreviewed(withHistory("--object-format=sha256"));
  }

  @Test
  void withReftable() {
    Sandbox box = Sandbox.reftable(dir);
    box.sh(HISTORY);
    everydayPlanRunsAsPreviewed(box);
  }

  @Test
  void inAShallowClone() {
    everydayPlanRunsAsPreviewed(cloned("--depth 2 --no-single-branch"));
  }

  @Test
  void inABloblessClone() {
    Sandbox clone = cloned("--filter=blob:none");
    assertThat(clone.git("rev-list", "--objects", "--all", "--missing=print")).contains("?");
    Driver.script(clone).ok("switch_branch", "name", "topic");
    assertThat(clone.read("out/new.txt")).isEqualTo("new\n");
    clone.sh("git switch -q other; git switch -q main");
    everydayPlanRunsAsPreviewed(clone);
  }

  @Test
  void withTheGitDirectoryElsewhere() {
    Sandbox box = withHistory();
    box.sh("git init -q --separate-git-dir ../store.git; git config core.worktree ../repo");
    everydayPlanRunsAsPreviewed(box);
  }

  @Test
  void withConditionalIncludes() {
    Sandbox box = withHistory();
    box.write("../../home/work", "[user]\nemail = alice@work.example\n");
    box.write("../../home/other", "[user]\nname = Alice on other\n");
    box.git("config", "--global", "includeIf.gitdir:" + box.root + "/.path", "work");
    box.git("config", "--global", "includeIf.onbranch:other.path", "other");
    everydayPlanRunsAsPreviewed(box);
    assertThat(box.git("log", "-1", "--format=%an %ae"))
        .isEqualTo("Alice on other alice@work.example");
  }

  @Test
  void inALinkedWorktree() {
    Sandbox box = withHistory();
    box.git("worktree", "add", "-q", "-b", "linked", "../linked");
    everydayPlanRunsAsPreviewed(box.at("../linked"));
    assertThat(box.status()).isEmpty();
  }

  @Test
  void aBranchOfAnotherWorktreeIsKnownToBeTaken() {
    Sandbox box = withHistory();
    box.git("worktree", "add", "-q", "../linked", "topic");
    for (ToolCall call :
        List.of(
            ToolCall.of("switch_branch", "name", "topic"),
            git("checkout", "topic"),
            git("branch", "-f", "topic", "other"),
            git("rebase", "other", "topic"))) {
      assertThat(refused(box, git("tag", "v1"), call)).hasMessageContaining("topic");
    }
  }

  @Test
  void withAFilterAndAMergeDriver() {
    Sandbox box = withHistory();
    box.write(
        ".git/info/attributes", "b.txt filter=shout\nnew.txt filter=shout\na.txt merge=theirs\n");
    box.sh(
        """
        git config filter.shout.smudge 'tr a-z A-Z'; git config filter.shout.clean 'tr A-Z a-z'
        git config merge.theirs.driver 'cp %B %A'
        """);
    everydayPlanRunsAsPreviewed(box);
    assertThat(box.read("out/new.txt")).isEqualTo("NEW\n");
    assertThat(box.read("in/a.txt")).startsWith("topic").doesNotContain("other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge", "rebase", "cherry-pick"})
  void withAnOperationUnderWay(String verb) {
    Sandbox box = withHistory();
    box.sh(
        "echo clash > out/c.txt; git commit -qam Clash; echo b >> in/b.txt; git commit -qam Later");
    assertThat(box.attempt("", List.of("git", verb, "topic")).ok()).isFalse();
    runAsPreviewed(box, git(verb, "--abort"), git("tag", "v1"));
    Driver.script(box).ok("undo");
    RequestReport report =
        runAsPreviewed(
            box,
            ToolCall.of("resolve_conflict", "path", "out/c.txt", "content", "c\nmore\nclash\n"),
            ToolCall.of("continue_operation"));
    assertThat(report.error()).isNull();
    assertThat(Observation.of(box).hasOperation()).isFalse();
  }

  @Test
  void aSignatureChangesTheIdsButIsNoReasonToAskAgain() {
    Sandbox box = Sandbox.fixture(dir);
    box.write(
        "../signer",
        """
        #!/bin/sh
        cat > /dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2
        printf -- '-----BEGIN PGP SIGNATURE-----\\n\\nx\\n-----END PGP SIGNATURE-----\\n'
        """);
    box.sh(
        "chmod +x ../signer; git config gpg.program $PWD/../signer; git config commit.gpgSign true");
    Driver agent = Driver.script(box);
    RequestReport report =
        agent.plan(
            ToolCall.of("commit_changes", "message", "Describe the login"),
            git("commit", "-a", "-m", "Trim the name"),
            ToolCall.of("push"));
    assertThat(report.error()).isNull();
    assertThat(agent.previews).hasSize(1);
    assertThat(box.git("cat-file", "commit", "origin/feature/login")).contains("gpgsig");
    assertThat(Prediction.effects(agent.lastPreview()).stream().flatMap(e -> e.made().stream()))
        .extracting(Commit::subject)
        .containsExactly("Describe the login", "Trim the name");
  }

  /** Each shadow starts without the unchanged files, so that they are fetched on demand. */
  private static void everydayPlanRunsAsPreviewed(Sandbox box) {
    box.sh("git config agent.rehearsalFiles 0; echo edit >> in/b.txt; echo loose > in/loose.txt");
    RequestReport report =
        runAsPreviewed(
            box,
            ToolCall.of("stash_push"),
            git("switch", "other"),
            ToolCall.of("merge_branch", "target", "topic"),
            git("stash", "apply"),
            git("commit", "-a", "-m", "Edit the letter b"));
    assertThat(report.error()).isNull();
  }

  private Sandbox withHistory(String... initOptions) {
    Sandbox box = Sandbox.empty(dir, initOptions);
    box.sh(HISTORY);
    return box;
  }

  private Sandbox cloned(String options) {
    Sandbox box = withHistory();
    box.sh(
        """
        git commit -q --allow-empty -m Later; git config uploadpack.allowFilter true
        git clone -q %s "file://$PWD" ../clone; cd ../clone
        git branch -q topic origin/topic; git branch -q other origin/other
        """
            .formatted(options));
    return box.at("../clone");
  }
}
