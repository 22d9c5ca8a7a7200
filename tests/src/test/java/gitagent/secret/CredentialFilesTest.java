package gitagent.secret;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.git.Repo;
import gitagent.host.Program;
import gitagent.host.Trace;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The values here have no telling shape, so only their file can give them away. */
class CredentialFilesTest {
  private static final String[] VALUES = {"mauve", "ochre", "sepia", "umber"};
  private static final String DOOR = "DB_PASS" + "WORD=";

  private Sandbox box;

  @BeforeEach
  void build(@TempDir Path temp) {
    box = Sandbox.empty(temp).commit("README.md", "Hello\n", "Start");
  }

  private void trackEnv() {
    box.commit("app/.env", "COLOUR=mauve\nSIZE=3\n", "Add settings");
    box.commit("app/.env", "COLOUR=ochre\nSIZE=3\n", "Change settings");
  }

  private static ToolCall git(String command) {
    return ToolCall.of("run_git", "args", List.of(command.split(" ", -1)));
  }

  /** Each call is made in a new conversation, which has learnt nothing yet. */
  private String seenByModel(ToolCall call) {
    ScriptedModel model = new ScriptedModel().calls(call).says("Seen.");
    Driver.person(box, model).ask("look");
    return model.lastPrompt();
  }

  private void assertHidden(ToolCall... calls) {
    for (ToolCall call : calls) {
      assertThat(seenByModel(call))
          .as(call.arguments())
          .contains("[redacted]")
          .doesNotContain(VALUES);
    }
  }

  private String id(String name) {
    return box.git("rev-parse", name).strip();
  }

  @Test
  void aTrackedEnvFileIsHiddenWhateverTheCommandAndItsFormat() {
    trackEnv();
    box.write("app/.env", "COLOUR=sepia\nSIZE=3\n").git("stash");
    box.write("app/.env", "COLOUR=umber\nSIZE=3\n").write("new/.env", "SHADE=sepia\n");
    String blobs = id("HEAD~1:app/.env") + " " + id("HEAD:app/.env");

    for (String command :
        List.of(
            "show HEAD:app/.env",
            "show :0:app/.env",
            "cat-file -p " + id("HEAD~1:app/.env"),
            "grep -h COLOUR",
            "grep -z -n COLOUR HEAD~1",
            "grep -h --untracked SHADE",
            "blame app/.env",
            "blame --line-porcelain HEAD~1 -- app/.env",
            "log -p --no-prefix --format=",
            "log -p --graph --word-diff",
            "log -p --color=always",
            "log -p --color-words=.",
            "log -p --graph --word-diff=porcelain",
            "log -L1,1:app/.env",
            "stash show -p",
            "diff --color-words=. " + blobs)) {
      assertHidden(git(command));
    }
    assertThat(seenByModel(git("log -p --graph"))).contains("Add settings", "+Hello");
    assertThat(Json.write(Driver.script(box).ok("run_git", "args", List.of("show", ":app/.env"))))
        .contains("COLOUR=ochre");
  }

  @Test
  void noPieceOfAValueLeavesWhenASearchShowsOnlyItsMatches() {
    trackEnv();

    assertThat(seenByModel(git("grep -n -o -e och -e Hel -e COLOUR")))
        .contains("app/.env:1:[redacted]", "app/.env:1:COLOUR", "README.md:1:Hel")
        .doesNotContain(":och");
    assertThat(seenByModel(git("grep -h --only-matching UR=oc")))
        .contains("[redacted]")
        .doesNotContain("UR=oc\\n");
  }

  @Test
  void aFileThatAppearsDuringAConversationIsHiddenToo() {
    ScriptedModel model = new ScriptedModel().calls(git("grep -h .")).says("Seen.");
    Driver driver = Driver.person(box, model.calls(git("grep -h .")).says("Seen."));
    driver.ask("look");
    trackEnv();

    driver.ask("look again");

    assertThat(model.lastPrompt()).contains("COLOUR=[redacted]").doesNotContain(VALUES);
  }

  @Test
  void aRenamedDeletedOrLostEnvFileStaysHidden() {
    trackEnv();
    box.sh("git mv app/.env settings.txt && git commit -qm Rename");
    assertHidden(ToolCall.of("read_file", "path", "settings.txt"), git("grep COLOUR"));

    box.sh("git rm -q settings.txt && git commit -qm Delete");
    assertHidden(git("show HEAD~3:app/.env"), ToolCall.of("show_commit", "ref", "HEAD"));

    box.sh("echo SHADE=umber > .env && git add .env && git rm -qf .env");
    assertHidden(ToolCall.of("find_lost_work", "search", "shade"));
  }

  @Test
  void aVersionOlderThanTheRecentHistoryIsHiddenToo() {
    trackEnv();
    box.sh("git tag old HEAD~1 && git rm -q app/.env && git commit -qm Delete");
    box.sh(
        "head=$(git rev-parse HEAD); for i in $(seq 2100); do printf 'commit refs/heads/long\\n"
            + "committer A <a@example.com> %s +0000\\ndata 1\\nx\\n' $((4000000000 + i));"
            + " [ $i != 1 ] || echo from $head; done | git fast-import --quiet");

    assertHidden(
        git("grep -h COLOUR old"),
        git("cat-file -p " + id("old:app/.env")),
        git("log -p --format= --word-diff -SCOLOUR long"));
  }

  @Test
  void aConflictInAnEnvFileIsHiddenAndAMaskIsNeverWrittenBack() {
    box.commit(".env", "COLOUR=mauve\n", "Add").commit("run.sh", "A\n", "Add a script");
    box.git("switch", "-qc", "side");
    box.commit(".env", "COLOUR=ochre\n", "Side").commit("run.sh", "COLOUR=ochre go\n", "Side");
    box.git("switch", "-q", "-");
    box.commit(".env", "COLOUR=sepia\n", "Main").commit("run.sh", "go\n", "Main");
    box.sh("git merge side || true");

    assertHidden(ToolCall.of("show_conflicts"), git("diff"), git("show :3:.env"));
    Driver.person(box)
        .fails(
            ErrorCode.NOT_ALLOWED,
            "resolve_conflict",
            "path",
            "run.sh",
            "content",
            "COLOUR=[redacted] go\n");
  }

  @Test
  void aPasswordIsHiddenAnywhereAndAnOrdinaryValueOnlyBehindItsName() {
    box.write(".gitignore", ".env\n").write(".env", DOOR + "mauve-ochre\nMODE=production\n");
    box.write("notes.txt", "log in with mauve-ochre in production\n");

    assertThat(seenByModel(ToolCall.of("read_file", "path", "notes.txt")))
        .contains("log in with [redacted] in production");

    box.git("add", "notes.txt");
    ScriptedModel writer = new ScriptedModel().says("Add notes");
    Driver.person(box, writer).ok("generate_commit_message");
    assertThat(writer.lastPrompt()).contains("log in with").doesNotContain(VALUES);
  }

  @Test
  void whatAHookPrintsOfAnEnvFileReachesNeitherTheModelNorTheJournal() {
    box.write(".git/info/exclude", ".env\n").write(".env", "COLOUR=mauve\n");
    box.hook("pre-commit", "cat .env; exit 1").write("a.txt", "a\n").git("add", "a.txt");

    assertHidden(ToolCall.of("commit_changes", "message", "Describe the colour scheme"));
    assertThat(Shell.run(box, "", "journal", "--json").out())
        .contains("COLOUR=[redacted]")
        .doesNotContain(VALUES);
  }

  @Test
  void wellKnownCredentialFilesAreHiddenAndStopACommit() {
    Map<String, String> files =
        Map.ofEntries(
            Map.entry(".netrc", "machine example.com login me password %s\n"),
            Map.entry("_netrc", "machine example.com\n  login me\n  password %s\n"),
            Map.entry(".npmrc", "//registry.example.com/:_authToken=%s\n"),
            Map.entry(".pypirc", "[pypi]\nusername = me\npassword: %s\n"),
            Map.entry(".pgpass", "db:5432:*:me:%s"),
            Map.entry(".htpasswd", "me:%s\n"),
            Map.entry(".git-credentials", "https://%s@example.com\n"),
            Map.entry(".aws/credentials", "[default]\naws_secret_access_key = %s\n"),
            Map.entry(".docker/config.json", "{\"auths\":{\"x\":{\"auth\":\"%s\"}}}\n"),
            Map.entry(".kube/config", "users:\n- user:\n    client-key-data: %s1\n"),
            Map.entry(".m2/settings.xml", "<server><password>%s</password></server>\n"),
            Map.entry("NuGet.Config", "<add key=\"ClearTextPassword\" value=\"%s\" />\n"));
    files.forEach((path, form) -> box.write(path, form.formatted("mauve")));
    box.git("add", "-A");

    Result commit =
        Driver.script(box).call("commit_changes", "message", "Configure the registries");

    assertThat(commit.failedWith(ErrorCode.SECRET_DETECTED)).isTrue();
    assertThat(Json.write(commit.toJson())).contains(files.keySet());
    assertHidden(git("grep -h ."), git("diff --cached"));
    files.forEach(
        (path, form) ->
            assertThat(Redactor.redactFile(path, form.formatted("mauve"))).doesNotContain(VALUES));
  }

  @Test
  void aSettingsFileWithNoCredentialInItIsShownAndCommitted() {
    String text = "save-exact=true\nalways-auth=true\n//example.com/:_authToken=${NPM_TOKEN}\n";
    box.write(".npmrc", text).git("add", "-A");

    assertThat(Redactor.redactFile(".npmrc", text)).isEqualTo(text);
    Driver.script(box).ok("commit_changes", "message", "Pin versions");
  }

  @Test
  void noLineOfAKeyLeavesInAHeadingOrWithoutItsHeader() {
    byte[] bytes = new byte[48 * 12 + 10];
    new Random(7).nextBytes(bytes);
    List<String> body =
        Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes).lines().toList();
    String label = "PRIVATE" + " KEY-----\n";
    String key = "-----BEGIN " + label + String.join("\n", body) + "\n-----END " + label;
    box.commit("fixture.txt", key + "1\n2\n3\n4\n5\n", "Add");
    box.write("fixture.txt", key.replace(body.get(7), body.get(0)) + "1\n2\n3\n4\n6\n");

    for (ToolCall call :
        List.of(
            ToolCall.of("get_working_diff"),
            git("diff -U0 --word-diff"),
            git("grep -n -v BEGIN fixture.txt"),
            git("blame -L13,15 fixture.txt"))) {
      assertThat(seenByModel(call))
          .as(call.arguments())
          .contains("[redacted]")
          .doesNotContain(body);
    }
  }

  @Test
  void aStatusIsRedactedWithoutStartingGit() {
    trackEnv();
    List<Program> ran = new ArrayList<>();
    Trace trace =
        new Trace() {
          @Override
          public void ran(Program program, Duration time, OptionalInt exitCode) {
            ran.add(program);
          }
        };
    Repo repo = Repo.open(box.environment().tracedBy(trace));
    Result status = Driver.script(box.write("a.txt", "a\n")).call("git_status");
    ran.clear();

    status.toRedactedJson(new RepoSecrets(repo), Result.MAX_BYTES);

    assertThat(ran).isEmpty();
  }
}
