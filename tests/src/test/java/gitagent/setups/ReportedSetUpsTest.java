package gitagent.setups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Set-ups from public bug reports of other git tools, where plain git is no model to compare with.
 */
@Tag("slow")
class ReportedSetUpsTest {
  private static final String FORMATTER =
      "for f in $(git diff --cached --name-only); do tr a-z A-Z <$f >.git/up; cp .git/up $f; git add $f; done";

  @TempDir Path temp;
  private Sandbox box;

  @BeforeEach
  void setUp() {
    box = Sandbox.fixture(temp);
  }

  private Driver driver() {
    return Driver.script(box);
  }

  private String lastMessage() {
    return box.git("log", "-1", "--format=%B");
  }

  @Test
  void theFirstPushOfABranchCutFromAnotherRemoteAsksWhereAndThenRemembers() {
    box.sh(
        """
        git clone -q --bare ../origin.git ../upstream.git; git remote add upstream ../upstream.git
        git fetch -q upstream; git stash -qu; git switch -qc topic upstream/main
        """);
    box.commit("one", "1", "Add one");

    assertThat(driver().fails(ErrorCode.AMBIGUOUS, "push").hint()).contains("origin", "upstream");
    driver().fails(ErrorCode.AMBIGUOUS, "run_git", "args", List.of("push"));
    driver().ok("push", "remote", "origin");
    box.commit("two", "2", "Add two");
    driver().ok("push");

    assertThat(box.git("ls-remote", "origin", "topic")).startsWith(box.git("rev-parse", "HEAD"));
    assertThat(box.git("ls-remote", "upstream", "topic")).isEmpty();
  }

  @Test
  void aBranchNeverLandsOnTheNameOfAnUpstreamThatIsElsewhere() {
    box.sh("git config push.default upstream; git stash -qu; git switch -qc topic --track main");
    box.commit("one", "1", "Add one");
    String main = box.git("ls-remote", "origin", "main");

    driver().ok("push");

    assertThat(box.git("ls-remote", "origin", "main")).isEqualTo(main);
    assertThat(box.git("ls-remote", "origin", "topic")).isNotEmpty();
  }

  @Test
  void aPushPastReviewIsRefusedForAStackAndSaidForAGitLine() {
    box.sh("git config remote.origin.push HEAD:refs/for/main; git branch below HEAD~1");

    assertThat(driver().fails(ErrorCode.NOT_ALLOWED, "push", "stack", true))
        .hasMessageContaining("refs/for/main");
    assertThat(driver().call("run_git", "args", List.of("push", "origin", "HEAD")).warnings())
        .anyMatch(line -> line.contains("past remote.origin.push"));
  }

  @Test
  void trackingBranchesAreFoundWhereTheRefspecPutsThem() {
    box.sh(
        """
        git config remote.origin.fetch '+refs/heads/*:refs/remotes/o/*'
        git fetch -q; git branch -qrD origin/main origin/fix/typo
        """);

    assertThat(driver().ok("push").path("commits").asInt()).isEqualTo(3);
    driver().ok("sync");

    assertThat(box.git("log", "--format=%s")).contains("Add changelog");
  }

  @Test
  void askingGitWhereItWouldPushRunsNoHookAndReachesNoRemote() {
    box.hook("pre-push", "touch ../ran");
    box.sh(
        "git config remote.origin.push HEAD:refs/for/main; git remote set-url origin ../gone.git");
    Driver driver = driver().dryRun();

    driver.ok("push");

    assertThat(driver.lastPreview().steps().get(0).words()).contains("refs/for/main");
    assertThat(box.exists("../ran")).isFalse();
  }

  @Test
  void hiddenUntrackedFilesAreNeitherShownNorTakenUnlessNamed() {
    box.git("config", "status.showUntrackedFiles", "no");
    box.write(".ssh/config", "Host private").write("src/diary.txt", "private").write("new/a", "a");
    Driver driver = driver();

    assertThat(driver.ok("git_status").path("untracked")).isEmpty();
    assertThat(driver.ok("get_working_diff").toString()).doesNotContain("private");
    assertThat(driver.ok("clean_untracked").path("deleted")).isEmpty();
    driver.ok("commit_changes", "message", "Add a, and trim", "paths", List.of("src", "new"));
    assertThat(driver.lastPreview().warnings())
        .anyMatch(line -> line.contains("showUntrackedFiles"));
    driver.ok("stage_files", "paths", List.of(".", "notes.txt"));
    driver.ok("commit_changes", "all", true);

    assertThat(box.status()).containsExactly("?? .ssh/config", "?? src/diary.txt");
    assertThat(driver.fails(ErrorCode.NOTHING_TO_COMMIT, "commit_changes").hint())
        .contains("showUntrackedFiles");
    assertThat(driver.ok("read_file", "path", ".").toString()).doesNotContain("diary");
    for (List<String> args : List.of(List.of("add", "*"), List.of("stash", "-u"))) {
      assertThat(driver.dryRun().call("run_git", "args", args).warnings())
          .contains("This takes 2 untracked files that status.showUntrackedFiles hides.");
    }
  }

  @Test
  void aNameThatABranchAndATagShareIsTheBranchOrAQuestion() {
    box.sh("git stash -qu; git branch rel old-experiment; git tag rel main");
    Driver driver = driver();
    String before = box.state();

    assertThat(driver.fails(ErrorCode.AMBIGUOUS, "force_reset", "hash", "rel~1").hint())
        .contains("heads/rel", "tags/rel");
    driver.fails(ErrorCode.AMBIGUOUS, "cherry_pick", "ref", "main..rel");
    driver.fails(ErrorCode.AMBIGUOUS, "run_git", "args", List.of("merge", "rel"));
    assertThat(box.state()).isEqualTo(before);
    assertThat(driver.ok("show_commit_log", "ref", "main..rel").toString()).contains("Try a cache");
    assertThat(driver.ok("branch_diff", "branch", "rel").toString()).contains("cache");
    Result merged = driver.call("merge_branch", "target", "rel");

    assertThat(merged.warnings()).anyMatch(line -> line.contains("tags/rel"));
    assertThat(box.git("rev-parse", "HEAD^2")).isEqualTo(box.git("rev-parse", "old-experiment"));
    for (String request : List.of("merge tag rel", "merge tags/rel")) {
      assertThat(Driver.person(box).ask(request).results().get(0).toJson().path("summary").asText())
          .contains("up to date with tags/rel");
    }
    assertThat(
            Driver.person(box).ask("push rel").results().get(0).toJson().path("data").has("branch"))
        .isTrue();
    Driver.person(box).ask("checkout tag rel");
    assertThat(box.git("rev-parse", "HEAD")).isEqualTo(box.git("rev-parse", "main"));
  }

  @Test
  void aChangeIdSurvivesEveryWayToGiveANewMessage() {
    box.git("commit", "-qm", "Document the login\n\nChange-Id: I1234");

    driver().ok("run_git", "args", List.of("commit", "--amend", "-m", "Describe the login"));
    assertThat(lastMessage()).isEqualTo("Describe the login\n\nChange-Id: I1234");
    Shell.run(box, "", "commit", "--amend", "-m", "Explain the login", "--yes");
    assertThat(lastMessage()).isEqualTo("Explain the login\n\nChange-Id: I1234");
  }

  @ParameterizedTest
  @ValueSource(strings = {"git add -A", "git reset -q"})
  void aSeriesThatAHookFormatsLeavesACleanStatus(String staging) {
    box.hook("pre-commit", FORMATTER).sh(staging);
    String start = box.git("rev-parse", "HEAD");

    Shell.run(box, "", "commit", "--split", "--yes");

    assertThat(box.status()).isEmpty();
    assertThat(box.git("log", "--format=", "--name-only", start + "..").lines())
        .doesNotHaveDuplicates()
        .hasSize(3);
  }

  @Test
  void aCommitOfNamedFilesThatAHookFormatsLeavesOnlyTheOtherWorkStaged() {
    box.hook("pre-commit", FORMATTER);

    driver().ok("commit_changes", "message", "Trim the name", "paths", "src/app.py");
    assertThat(box.status()).containsExactly("M  README.md", "?? notes.txt");

    driver().ok("run_git", "args", List.of("commit", "-m", "Document the login", "README.md"));
    assertThat(box.status()).containsExactly("?? notes.txt");
  }

  @Test
  void aStagedVersionStaysThoughAHookCommitsItsFile() {
    box.hook("pre-commit", "git add -u").sh("echo later >>README.md");
    String staged = box.git("rev-parse", ":README.md");

    driver().ok("commit_changes", "message", "Trim the name", "paths", "src/app.py");

    assertThat(box.git("rev-parse", ":README.md")).isEqualTo(staged);
  }

  @Test
  void aTemporaryDirectoryInsideTheWorkTreeIsNotCopiedIntoItself() {
    box.sh("mkdir tmp");
    box.variables.put("TMPDIR", box.root.resolve("tmp").toString());

    assertThat(box.launch("", "--yes", "commit everything as \"Take it all\"").code()).isZero();

    assertThat(box.git("show", "--format=", "--name-only").lines())
        .containsExactly("README.md", "notes.txt", "src/app.py");
    assertThat(box.status()).isEmpty();
  }

  private void template() {
    box.write(
        "../../home/message",
        "\uFEFF<subject>\r\n\r\n# Say why.\r\nWhy:\r\n\r\nTeam: Payments\r\n");
    box.git("config", "commit.template", "~/message");
  }

  @Test
  void aWrittenMessageKeepsTheTemplatesFinishedLinesAndNamesItsBlanks() {
    template();

    Result result = driver().call("commit_changes");

    assertThat(lastMessage()).endsWith("\n\nTeam: Payments").doesNotContain("Why:", "#", "<");
    assertThat(result.warnings()).anyMatch(line -> line.contains("<subject>, Why:"));
  }

  @Test
  void aModelIsGivenTheTemplateAndItsTrailersAreKept() {
    template();
    ScriptedModel model = new ScriptedModel().says("Document the login\n\nWhy: it was unclear");

    Driver.person(box, model).ok("commit_changes");

    assertThat(model.prompts.toString()).contains("# Say why.");
    assertThat(lastMessage())
        .isEqualTo("Document the login\n\nWhy: it was unclear\nTeam: Payments");
  }

  @Test
  void theEditorShowsTheTemplateAndItsCommentsStayOut() {
    template();
    box.write(
        "../edit", "cp \"$1\" ../opened; sed 's/^Why:/Why: it was unclear/' ../opened >\"$1\"");
    box.variables.put("GIT_EDITOR", "sh ../edit");

    Shell.run(box, "e\ny\n", "commit");

    assertThat(box.read("../opened")).contains("# Say why.");
    assertThat(lastMessage())
        .endsWith("Why: it was unclear\n\nTeam: Payments")
        .doesNotContain("#", "<");
  }

  @Test
  void aTemplateThatIsMissingIsNamed() {
    box.git("config", "commit.template", "gone");

    assertThat(driver().fails(ErrorCode.IO_FAILED, "commit_changes"))
        .hasMessageContaining("commit.template");
  }

  @Test
  void anIdentityThatGitGuessesIsSaidBeforeTheYes() {
    box.sh("git config --global --remove-section user; git config --remove-section user || true");
    box.sh("git config user.name Alice");
    box.variables.put("EMAIL", "guess@example.com");
    Driver driver = driver().dryRun();

    driver.ok("commit_changes", "message", "Document the login");

    assertThat(driver.lastPreview().warnings())
        .anyMatch(line -> line.contains("commits as Alice <guess@example.com>"));
  }

  @Test
  void aRepositoryThatGitWillNotOpenGetsGitsReason() {
    box.variables.put("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    assertThatThrownBy(box::repo).hasMessageContainingAll("dubious ownership", "safe.directory");
    box.variables.remove("GIT_TEST_ASSUME_DIFFERENT_OWNER");
    box.sh("echo '[broken' >>.git/config");
    assertThatThrownBy(box::repo)
        .hasMessageContaining("bad config line")
        .hasMessageNotContaining("not a git repository");
  }

  @Test
  void theVerbsOfGitConfigAreAllowedAndGuardedOnAnyGit() {
    Driver driver = driver();

    driver.ok("run_git", "args", List.of("config", "set", "pull.rebase", "true"));
    assertThat(
            driver
                .ok("run_git", "args", List.of("config", "get", "pull.rebase"))
                .path("output")
                .asText())
        .isEqualTo("true\n");
    driver.ok("run_git", "args", List.of("config", "unset", "--all", "pull.rebase"));
    assertThat(driver.ok("run_git", "args", List.of("config", "list")).toString())
        .contains("core.bare")
        .doesNotContain("pull.rebase");
    driver.fails(
        ErrorCode.NOT_ALLOWED, "run_git", "args", List.of("config", "set", "core.editor", "x"));
    driver.fails(
        ErrorCode.NOT_ALLOWED, "run_git", "args", List.of("config", "get", "http.extraHeader"));
  }

  @Test
  void historyShowsTheMailmapsNamesAndARewriteKeepsTheCommitsOwn() {
    box.write(".mailmap", "Alicia <alicia@example.com> <alice@example.com>\n");
    Driver driver = driver();

    assertThat(driver.ok("show_commit_log", "count", 1).toString()).contains("Alicia");
    assertThat(driver.ok("show_commit", "ref", "HEAD").path("email").asText())
        .isEqualTo("alicia@example.com");
    driver.ok("reword_commit", "ref", "HEAD~1", "message", "Test the login");
    box.git("config", "log.mailmap", "false");

    assertThat(driver.ok("show_commit_log").toString()).doesNotContain("Alicia");
  }

  @Test
  void blameSkipsTheCommitsThatTheSettingsIgnore() {
    box.commit("a", "one\n", "Add a").commit("a", "one \n", "Format a");
    box.sh("git rev-parse HEAD >../ignored; git config blame.ignoreRevsFile ../ignored");

    assertThat(driver().ok("blame", "path", "a").path("blame").toString())
        .contains("Add a")
        .doesNotContain("Format a");
  }
}
