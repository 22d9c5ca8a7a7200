package gitagent.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import gitagent.tools.Toolbox;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpServerTest {
  private static final String HELLO =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{"elicitation":{}},"clientInfo":{"name":"script","version":"1"}}}
      """;

  @TempDir Path directory;
  private Sandbox box;

  @BeforeEach
  void open() {
    box = Sandbox.fixture(directory);
  }

  @Test
  void theLauncherServesEveryToolWithAnnotationsInAtMost32Kb() throws IOException {
    ServerParameters launcher =
        ServerParameters.builder(Sandbox.launcher())
            .args("-C", box.root.toString(), "mcp")
            .env(box.variables)
            .build();
    try (McpSyncClient client =
        McpClient.sync(new StdioClientTransport(launcher, Connected.MAPPER))
            .initializationTimeout(Duration.ofMinutes(3))
            .requestTimeout(Duration.ofMinutes(3))
            .build()) {
      McpSchema.ListToolsResult list = client.listTools();
      assertThat(Connected.MAPPER.writeValueAsBytes(list).length).isLessThan(32_000);
      Map<String, McpSchema.Tool> tools =
          list.tools().stream().collect(Collectors.toMap(McpSchema.Tool::name, tool -> tool));
      assertThat(tools).hasSameSizeAs(Toolbox.registry().listed());
      assertThat(tools.values())
          .allMatch(tool -> Json.of(tool.inputSchema()).path("properties").has("dry_run"));
      assertThat(tools.get("git_status").annotations().readOnlyHint()).isTrue();
      assertThat(tools.get("force_reset").annotations().destructiveHint()).isTrue();
      assertThat(tools.get("push").annotations().openWorldHint()).isTrue();
      Object status =
          client
              .callTool(McpSchema.CallToolRequest.builder("git_status").build())
              .structuredContent();
      assertThat(Json.of(status).at("/data/branch").asText()).isEqualTo("feature/login");
    }
  }

  @Test
  void readOnlyOffersOnlyReadsWhateverElseIsGranted() {
    try (Connected mcp = Connected.plain(box, "--read-only", "--force-destructive")) {
      assertThat(mcp.client.listTools().tools())
          .isNotEmpty()
          .allMatch(tool -> tool.annotations().readOnlyHint());
      assertThatThrownBy(() -> mcp.call("stash_push")).hasMessageContaining("--read-only");
    }
  }

  @Test
  void repoReachesTheRegisteredAndThoseUnderARootAndNoOther() {
    box.at("..")
        .sh(
            """
            for name in listed roots/inside outside; do git init -q -b "${name#*/}" $name; done
            ln -s ../outside roots/link
            mkdir outside/part
            """);
    Shell.run(box, "", "repos", "add", "../listed");
    List<McpSchema.Root> roots =
        Stream.of("roots", "outside/part")
            .map(
                name ->
                    McpSchema.Root.builder(box.root.resolveSibling(name).toUri().toString())
                        .build())
            .toList();
    try (Connected mcp =
        new Connected(
            box,
            spec ->
                spec.capabilities(McpSchema.ClientCapabilities.builder().roots(true).build())
                    .roots(roots))) {
      Map.of("listed", "listed", "../roots/inside", "inside", "src", "feature/login")
          .forEach(
              (repo, branch) ->
                  assertThat(mcp.call("git_status", "repo", repo).at("/data/branch").asText())
                      .isEqualTo(branch));
      for (String repo :
          List.of("../outside", "../roots/link", "../roots/../outside", "../outside/part")) {
        assertThat(mcp.code("git_status", "repo", repo)).as(repo).isEqualTo("not_allowed");
      }
    }
  }

  @Test
  void outsideARepositoryItStartsAndNamesThoseWithinReach() {
    Shell.run(box, "", "repos", "add", ".");
    try (Connected mcp = Connected.plain(box.at(box.base))) {
      assertThat(mcp.call("git_status").at("/error/hint").asText()).contains("Within reach: repo");
      assertThat(mcp.code("git_status", "repo", "repo")).isEqualTo("ok");
    }
  }

  @Test
  void atTheEndOfInputEveryRequestIsAnsweredInOrderAndAnOpenQuestionIsANo() {
    Map<String, JsonNode> replies =
        exchange(
            "not json\n"
                + call(1, "create_branch", "name", "a")
                + call(2, "create_branch", "name", "b")
                + call(3, "discard_changes", "path", "src/app.py"));
    assertThat(replies.get("null").at("/error/code").asInt()).isEqualTo(-32700);
    assertThat(replies.get("3").at("/result/structuredContent/error/code").asText())
        .isEqualTo("approval_required");
    assertThat(box.branch()).isEqualTo("b");
    assertThat(box.status()).contains(" M src/app.py");
  }

  @Test
  void aCancelledCallDoesNotRunAndGetsNoAnswer() {
    box.hook("post-checkout", "sleep 1");
    Map<String, JsonNode> replies =
        exchange(
            call(1, "create_branch", "name", "a")
                + call(2, "create_branch", "name", "b")
                + "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":2}}");
    assertThat(replies).containsOnlyKeys("0", "1");
    assertThat(box.git("branch", "--list", "b")).isEmpty();
  }

  @Test
  @Tag("slow")
  void cancellingACallCancelsItsFormAndALateYesDoesNothing() throws IOException {
    try (ServerProcess server = new ServerProcess(box)) {
      server.request("initialize", Json.parse(HELLO).path("params"));
      JsonNode form =
          server.request(
              "tools/call",
              Json.parse(call(0, "discard_changes", "path", "src/app.py")).path("params"));
      assertThat(form.path("method").asText()).isEqualTo("elicitation/create");
      server.cancel(server.id);
      JsonNode note = server.next();
      assertThat(note.path("method").asText()).isEqualTo("notifications/cancelled");
      assertThat(note.at("/params/requestId")).isEqualTo(form.path("id"));
      JsonNode yes = Json.object("action", "accept", "content", Json.object("confirm", true));
      server.send(Json.object("id", form.path("id"), "result", yes));
      assertThat(server.finish()).isEmpty();
    }
    assertThat(box.status()).contains(" M src/app.py");
  }

  @Test
  @Tag("slow")
  void repoReachesEveryWorktreeOfAReachableRepositoryAndNoLookalike() {
    box.sh(
        """
        git worktree add -q -b side ../side
        git worktree add -q -b nested .trees/nested
        git clone -q . ../listed && git -C ../listed worktree add -q -b far ../far
        git worktree add -q -b replaced ../replaced && rm -r ../replaced && git init -q ../replaced
        mkdir ../claims && cp ../side/.git ../claims
        git init -q ../side/inner
        """);
    Shell.run(box, "", "repos", "add", "../listed");
    try (Connected mcp = Connected.plain(box)) {
      Map.of("../side/src", "side", ".trees/nested", "nested", "../far", "far")
          .forEach(
              (repo, branch) ->
                  assertThat(mcp.call("git_status", "repo", repo).at("/data/branch").asText())
                      .isEqualTo(branch));
      for (String repo : List.of("../replaced", "../claims", "../side/inner")) {
        assertThat(mcp.code("git_status", "repo", repo)).as(repo).isEqualTo("not_allowed");
      }
    }
    try (Connected mcp = Connected.plain(box.at("../side"))) {
      assertThat(mcp.code("create_branch", "name", "new", "repo", "../repo")).isEqualTo("ok");
      assertThat(box.branch()).isEqualTo("new");
    }
  }

  private Map<String, JsonNode> exchange(String lines) {
    Exit<String> exit = Shell.run(box, HELLO + lines, "mcp");
    assertThat(exit.code()).isZero();
    return exit.out()
        .lines()
        .map(Json::parse)
        .collect(Collectors.toMap(reply -> reply.path("id").asText(), reply -> reply));
  }

  private static String call(int id, String tool, Object... args) {
    ObjectNode params = Json.object("name", tool, "arguments", Json.object(args));
    return Json.write(
            Json.object("jsonrpc", "2.0", "id", id, "method", "tools/call", "params", params))
        + "\n";
  }
}
