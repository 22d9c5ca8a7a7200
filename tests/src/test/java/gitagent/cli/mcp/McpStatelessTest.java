package gitagent.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.journal.Timeline;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import gitagent.tools.Toolbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Revision 2026-07-28. */
class McpStatelessTest {
  private static final String KEY = "io.modelcontextprotocol/";
  private static final JsonNode YES = answer("accept", true);

  private Sandbox box;
  private ServerProcess server;
  private String name = "test-agent";
  private String revision = "2026-07-28";
  private ObjectNode capabilities = Json.object("elicitation", Json.object());

  @BeforeEach
  void start(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
    server = new ServerProcess(box);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aRetryApprovesOnlyThePlanThatWasShownAndOnlyOnce() {
    JsonNode asked = request("tools/call", discard("src/app.py"));
    assertThat(form(asked)).containsSubsequence("test-agent", "would be lost", "src/app.py");
    assertThat(code(retry(discard("README.md"), asked, YES))).isEqualTo("-32602");

    box.write("src/app.py", "newer work\n");
    JsonNode again = retry(discard("src/app.py"), asked, YES);
    assertThat(form(again)).contains("has changed since you were asked");
    assertThat(code(retry(discard("src/app.py"), asked, YES))).isEqualTo("-32602");
    assertThat(box.read("src/app.py")).isEqualTo("newer work\n");

    assertThat(code(retry(discard("src/app.py"), again, YES))).isEqualTo("ok");
    assertThat(box.status()).doesNotContain(" M src/app.py");
    box.write("src/app.py", "newer work\n");
    assertThat(code(retry(discard("src/app.py"), again, YES))).isEqualTo("-32602");
    assertThat(box.read("src/app.py")).isEqualTo("newer work\n");
  }

  @Test
  @Tag("slow")
  void itIsServedWithoutInitializeAndBesideASession() {
    JsonNode found = request("server/discover", Json.object()).path("result");
    assertThat(found.path("supportedVersions")).containsExactly(Json.of("2026-07-28"));
    assertThat(found.path("instructions").asText()).contains("dry_run");
    JsonNode list = request("tools/list", Json.object()).path("result");
    assertThat(list.fieldNames()).toIterable().contains("resultType", "ttlMs", "cacheScope");
    assertThat(list.path("tools")).hasSameSizeAs(Toolbox.registry().listed());
    assertThat(Json.write(list)).hasSizeLessThan(32_000);
    assertThat(code(server.request("tools/list", Json.object()))).isEqualTo("-32602");

    server.request(
        "initialize", Json.object("protocolVersion", "2025-06-18", "capabilities", Json.object()));
    assertThat(server.request("tools/list", Json.object()).at("/result/tools"))
        .isEqualTo(list.path("tools"));
    assertThat(request("tools/call", call("git_status")).at("/result/resultType").asText())
        .isEqualTo("complete");
    revision = "2099-01-01";
    assertThat(code(request("tools/list", Json.object()))).isEqualTo("-32022");
  }

  @Test
  @Tag("slow")
  void nothingButATickedFormOfOursIsAYes() throws IOException {
    String before = box.state();
    ObjectNode call = discard("src/app.py");
    JsonNode unasked =
        request("tools/call", call.deepCopy().set("inputResponses", Json.object("plan", YES)));
    assertThat(form(unasked)).contains("would be lost");
    assertThat(
            code(retry(call, Json.object("result", Json.object("requestState", "made up")), YES)))
        .isEqualTo("-32602");
    assertThat(form(retry(call, unasked, Json.of(null)))).isEqualTo(form(unasked));
    for (JsonNode no :
        List.of(answer("decline", true), answer("accept", false), answer("accept", "true"))) {
      assertThat(code(retry(call, request("tools/call", call), no))).isEqualTo("approval_required");
    }
    capabilities = Json.object();
    assertThat(code(request("tools/call", call))).isEqualTo("approval_required");
    assertThat(server.finish()).isEmpty();
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  @Tag("slow")
  void aCancelledCallTakesItsFormWithIt() {
    JsonNode asked = request("tools/call", discard("src/app.py"));
    server.cancel(server.id);
    assertThat(code(retry(discard("src/app.py"), asked, YES))).isEqualTo("-32602");
    assertThat(box.status()).contains(" M src/app.py");
  }

  @Test
  @Tag("slow")
  void anOpenFormHoldsUpNothingAndEachRequestHasItsOwnActor() {
    JsonNode asked = request("tools/call", call("push"));
    for (String actor : List.of("one", "two")) {
      name = actor;
      assertThat(code(request("tools/call", call("create_branch", "name", actor, "switch", false))))
          .isEqualTo("ok");
      assertThat(Timeline.of(box.repo()).entries(false, 1).get(0).get("actor")).isEqualTo(actor);
    }
    assertThat(code(retry(call("push"), asked, YES))).isEqualTo("ok");
  }

  @Test
  @Tag("slow")
  void rootsAndAFormAreAskedForInTurn() {
    box.sh("git clone -q . ../clone && echo edit > ../clone/README.md");
    capabilities.set("roots", Json.object());
    ObjectNode call = call("discard_changes", "path", "README.md", "repo", "../clone");
    JsonNode asked = request("tools/call", call);
    assertThat(asked.at("/result/inputRequests/roots/method").asText()).isEqualTo("roots/list");
    JsonNode roots =
        Json.object("roots", List.of(Json.object("uri", box.root.resolveSibling("clone").toUri())));
    assertThat(code(retry(call, retry(call, asked, roots), YES))).isEqualTo("ok");
    assertThat(box.at("../clone").status()).isEmpty();
  }

  @Test
  @Tag("slow")
  void theOldestOfTooManyAbandonedQuestionsLapses() {
    capabilities.set("roots", Json.object());
    ObjectNode call = call("git_status", "repo", "../elsewhere");
    JsonNode oldest = request("tools/call", call);
    JsonNode next = request("tools/call", call);
    for (int i = 0; i < 63; i++) {
      request("tools/call", call);
    }
    JsonNode none = Json.object("roots", List.of());
    assertThat(code(retry(call, oldest, none))).isEqualTo("-32602");
    assertThat(code(retry(call, next, none))).isEqualTo("not_allowed");
  }

  private JsonNode request(String method, ObjectNode params) {
    JsonNode meta =
        Json.object(
            KEY + "protocolVersion", revision,
            KEY + "clientCapabilities", capabilities,
            KEY + "clientInfo", Json.object("name", name, "version", "1"));
    return server.request(method, params.deepCopy().set("_meta", meta));
  }

  private JsonNode retry(ObjectNode call, JsonNode asked, JsonNode answer) {
    ObjectNode params = call.deepCopy().set("requestState", asked.at("/result/requestState"));
    ObjectNode answers = params.putObject("inputResponses");
    if (answer.isObject()) {
      asked
          .at("/result/inputRequests")
          .fieldNames()
          .forEachRemaining(key -> answers.set(key, answer));
    }
    return request("tools/call", params);
  }

  private static String form(JsonNode response) {
    assertThat(response.at("/result/resultType").asText())
        .as("%s", response)
        .isEqualTo("input_required");
    return response.at("/result/inputRequests/plan/params/message").asText();
  }

  /** The protocol's error code, the tool's, or "ok". */
  private static String code(JsonNode response) {
    JsonNode result = response.at("/result/structuredContent");
    return result.path("ok").asBoolean()
        ? "ok"
        : response.at("/error/code").asText(result.at("/error/code").asText());
  }

  private static JsonNode answer(String action, Object box) {
    return Json.object("action", action, "content", Json.object("confirm", box));
  }

  private static ObjectNode discard(String path) {
    return call("discard_changes", "path", path);
  }

  private static ObjectNode call(String tool, Object... args) {
    return Json.object("name", tool, "arguments", Json.object(args));
  }
}
