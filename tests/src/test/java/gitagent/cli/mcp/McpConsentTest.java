package gitagent.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.journal.Timeline;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpConsentTest {
  private static final ElicitResult YES =
      new ElicitResult(ElicitResult.Action.ACCEPT, Map.of("confirm", true));

  @TempDir Path directory;
  private Sandbox box;
  private String before;

  @BeforeEach
  void open() {
    box = Sandbox.fixture(directory);
    before = box.state();
  }

  @Test
  void aLocalWriteRunsUnaskedUnderTheClientsNameAndCanBeUndone() {
    try (Connected mcp = Connected.plain(box)) {
      assertThat(mcp.call("stash_push", "dry_run", true).at("/preview/steps")).isNotEmpty();
      assertThat(mcp.code("stash_push", "dry_run", "yes")).isEqualTo("invalid_arguments");
      assertThat(box.state()).isEqualTo(before);
      assertThat(mcp.code("stash_push")).isEqualTo("ok");
      assertThat(Timeline.of(box.repo()).entries(false, 1).get(0).get("actor"))
          .isEqualTo("test-agent");
      assertThat(mcp.code("undo")).isEqualTo("ok");
      assertThat(box.state()).isEqualTo(before);
    }
  }

  @Test
  void aClientThatCannotAskGetsACommandThatWorksForThePerson() {
    box.commit("it's here.txt", "old\n", "Add a file").write("it's here.txt", "new\n");
    try (Connected mcp = Connected.plain(box)) {
      assertThat(mcp.code("push")).isEqualTo("approval_required");
      assertThat(mcp.code("force_reset", "hash", "main", "confirm", true))
          .isEqualTo("invalid_arguments");
      String hint = mcp.call("discard_changes", "path", "it's here.txt").at("/error/hint").asText();
      assertThat(box.read("it's here.txt")).isEqualTo("new\n");

      String command = hint.substring(hint.indexOf("git-agent -C") + "git-agent".length());
      String[] words = box.sh("printf '%s\\n'" + command).lines().toArray(String[]::new);
      assertThat(Shell.run(box.at(box.base), "", words).code()).isZero();
      assertThat(box.read("it's here.txt")).isEqualTo("old\n");
    }
  }

  @Test
  void yesCoversPushesAndOnlyForceDestructiveCoversLosses() {
    try (Connected mcp = Connected.plain(box, "--yes")) {
      assertThat(mcp.code("push")).isEqualTo("ok");
      assertThat(mcp.code("discard_changes", "path", "src/app.py")).isEqualTo("approval_required");
    }
    try (Connected mcp = Connected.plain(box, "--force-destructive")) {
      assertThat(mcp.code("discard_changes", "path", "src/app.py")).isEqualTo("ok");
    }
  }

  @Test
  void aDestructiveCallRunsOnlyOnATickedFormThatNamesTheLoss() {
    Iterator<ElicitResult> answers =
        List.of(
                new ElicitResult(ElicitResult.Action.DECLINE, Map.of("confirm", true)),
                new ElicitResult(ElicitResult.Action.ACCEPT, Map.of()),
                new ElicitResult(ElicitResult.Action.ACCEPT, Map.of("confirm", false)),
                YES)
            .iterator();
    List<String> forms = new CopyOnWriteArrayList<>();
    try (Connected mcp = Connected.asking(box, form -> forms.add(form) ? answers.next() : null)) {
      for (int i = 0; i < 3; i++) {
        assertThat(mcp.code("discard_changes", "path", "src/app.py"))
            .isEqualTo("approval_required");
      }
      assertThat(box.state()).isEqualTo(before);
      assertThat(mcp.code("discard_changes", "path", "src/app.py")).isEqualTo("ok");
    }
    assertThat(forms).hasSize(4);
    assertThat(forms.get(0)).containsSubsequence("test-agent", "would be lost", "src/app.py");
    assertThat(box.status()).doesNotContain(" M src/app.py");
  }

  @Test
  void otherCallsAreServedWhileThePersonThinks() {
    CompletableFuture<String> asked = new CompletableFuture<>();
    CompletableFuture<ElicitResult> answer = new CompletableFuture<>();
    try (Connected mcp =
        Connected.asking(box, form -> asked.complete(form) ? answer.join() : null)) {
      FutureTask<String> push = new FutureTask<>(() -> mcp.code("push"));
      new Thread(push).start();
      assertThat(asked).succeedsWithin(Duration.ofMinutes(1)).asString().contains("git push");
      assertThat(mcp.code("git_status")).isEqualTo("ok");
      assertThat(mcp.code("create_branch", "name", "side", "switch", false)).isEqualTo("ok");
      answer.complete(YES);
      assertThat(push).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("ok");
    }
  }

  @Test
  void aClientCannotReadATrackedEnvFileThroughRunGit() {
    box.write("app/.env", "COLOUR=mauve\n").git("add", "-f", "app/.env");
    try (Connected mcp = Connected.plain(box)) {
      assertThat(
              mcp.call("run_git", "args", List.of("show", ":app/.env")).at("/data/output").asText())
          .isEqualTo("COLOUR=[redacted]\n");
    }
  }

  @Test
  void aClientNeitherSeesASecretNorOverrulesItsFinding() {
    String key = "AKIA" + "Q3EGRT5Y7UJK2MNB";
    box.write("src/app.py", "key = \"" + key + "\"\n");
    try (Connected mcp = Connected.asking(box, form -> YES, "--force-destructive")) {
      assertThat(Json.write(mcp.call("get_working_diff")))
          .contains("src/app.py")
          .doesNotContain(key);
      JsonNode refused = mcp.call("commit_changes", "message", "Set the key", "all", true);
      assertThat(refused.at("/error/code").asText()).isEqualTo("secret_detected");
      assertThat(refused.at("/error/hint").asText()).contains("tool commit_changes", "--allow");
      assertThat(box.git("log", "-1", "--format=%s")).isEqualTo("wip");
    }
  }
}
