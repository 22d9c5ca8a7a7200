package gitagent.llm;

import static gitagent.llm.Wire.delta;
import static gitagent.llm.Wire.json;
import static gitagent.llm.Wire.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.ModelServer;
import gitagent.text.Json;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProviderQuirksTest {
  private static final String RESPONSES_ONLY =
      "{\"error\":{\"message\":\"Function tools with reasoning_effort are not supported for m in"
          + " /v1/chat/completions. Use /v1/responses or set reasoning_effort to 'none'.\"}}";

  private final Wire wire = new Wire();

  @AfterEach
  void stop() {
    wire.close();
  }

  private static String piece(String fields) {
    return "{'tool_calls':[{" + fields + "}]}";
  }

  private static List<String> calls(Message.Assistant reply) {
    return reply.calls().stream().map(call -> call.name() + call.arguments()).toList();
  }

  @Test
  void sendsNoParameterThatAProviderRefuses() {
    assertThat(wire.stream("{'content':'你'}", "{'content':'好'}").text()).isEqualTo("你好");
    assertThat(wire.pieces).containsExactly("你", "好");
    ModelServer.Received request = wire.server.last();
    assertThat(request.path()).isEqualTo("/v1/chat/completions");
    assertThat(request.authorization()).isEqualTo("Bearer " + Wire.KEY);
    assertThat(request.body().fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("model", "messages", "stream", "stream_options", "tools");
    assertThat(request.body().at("/messages/1/content").asText()).isEqualTo("状态");
  }

  @Test
  void usageIsReadFromTheFinishChunkOrALaterOneAndPingsAreSkipped() {
    wire.server.then(
        ModelServer.body(
            200,
            "text/event-stream",
            text(
                ": keep-alive\r\n\r\nevent: ping\r\ndata: {'type':'ping'}\r\n\r\ndata: ping\n\n"
                    + "data:{'choices':[{'delta':{'content':'a'},\ndata: 'finish_reason':'stop'}]}\n"
                    + "data: {'choices':[],'usage':{'prompt_tokens':9,'completion_tokens':2,"
                    + "'prompt_cache_hit_tokens':4}}")));
    assertThat(wire.ask().usage()).isEqualTo(new Usage(1, 9, 4, 2));
    wire.server.says("b");
    assertThat(wire.ask().usage()).isEqualTo(new Usage(1, 100, 0, 10));
  }

  @Test
  void deepSeekGetsAllItsReasoningBack() {
    wire.stream(
        "{'reasoning_content':'ha','content':null}",
        "{'reasoning_content':'ha'}",
        piece("'index':0,'id':'a','function':{'name':'git_status','arguments':''}"));
    assertThat(wire.pieces).isEmpty();
    JsonNode sent = wire.sentBack();
    assertThat(sent.path("reasoning_content").asText()).isEqualTo("haha");
    assertThat(sent.at("/tool_calls/0/function/arguments").asText()).isEqualTo("{}");
  }

  @Test
  void emptyReasoningGoesBackToo() {
    wire.stream("{'reasoning_content':'','content':'x'}");
    assertThat(wire.sentBack().get("reasoning_content")).isEqualTo(Json.of(""));
  }

  @Test
  void aReplyWrittenByCodeGetsOnlyTheFieldThatItsProviderDemands() {
    wire.history.add(new Message.Assistant("", List.of(ToolCall.of("git_status")), null));
    assertThat(Json.write(wire.sentBack())).doesNotContain("reasoning", "extra_content");
    wire.model = Wire.model(wire.server.url(), "deepseek-flash", 60);
    assertThat(wire.sentBack().has("reasoning_content")).isTrue();
    wire.model = Wire.model(wire.server.url(), "gemini-3", 60);
    assertThat(wire.sentBack().at("/tool_calls/0/extra_content/google/thought_signature").asText())
        .isEqualTo("skip_thought_signature_validator");
  }

  @Test
  void behindAnAliasTheDemandIsLearnedFromTheRefusal() {
    wire.history.add(new Message.Assistant("", List.of(ToolCall.of("git_status")), null));
    wire.server
        .then(ModelServer.error(400, "The reasoning_content must be passed back to the API."))
        .then(ModelServer.error(400, text("[{'error':{'message':'missing a thought_signature'}}]")))
        .then(ModelServer.error(422, "Extra inputs are not permitted: stream_options"));
    assertThat(Json.write(wire.sentBack())).contains("reasoning_content", "thought_signature");
    assertThat(wire.server.last().body().has("stream_options")).isFalse();
  }

  @Test
  void geminiGetsItsSignatureBackThoughItCameAloneAndWithoutAnIndex() {
    Message.Assistant reply =
        wire.stream(
            piece("'id':'a','function':{'name':'git_status','arguments':'{}'}"),
            piece("'extra_content':{'google':{'thought_signature':'c2ln'}}"),
            piece("'id':'b','function':{'name':'fetch','arguments':'{'}"),
            piece("'function':{'arguments':'}'}"));
    assertThat(calls(reply)).containsExactly("git_status{}", "fetch{}");
    assertThat(wire.sentBack().at("/tool_calls/0/extra_content"))
        .isEqualTo(json("{'google':{'thought_signature':'c2ln'}}"));
  }

  @Test
  void ollamaCallsWithoutIdsAndAllAtIndexZeroStayApart() {
    Message.Assistant reply =
        wire.stream(
            piece("'index':0,'function':{'name':'stage','arguments':{'n':1}}"),
            piece("'index':0,'function':{'name':'stage','arguments':{'n':2}}"),
            piece("'index':0,'id':'','function':{'name':'push','arguments':''}"),
            piece("'index':0,'function':{'name':'fetch'}"));
    assertThat(calls(reply))
        .containsExactly("stage{\"n\":1}", "stage{\"n\":2}", "push{}", "fetch{}");
    assertThat(reply.calls()).extracting(ToolCall::id).doesNotHaveDuplicates().doesNotContain("");
    assertThat(wire.sentBack().at("/tool_calls/1/id").asText())
        .isEqualTo(reply.calls().get(1).id());
  }

  @Test
  void aNewIdStartsANewCallAndInterleavedPiecesFindTheirOwn() {
    Message.Assistant reply =
        wire.stream(
            piece("'index':0,'id':'a','function':{'name':'one','arguments':''}"),
            piece("'index':0,'id':'b','function':{'name':'tw','arguments':''}"),
            piece("'index':0,'function':{'name':'o','arguments':'{'}"),
            piece("'index':1,'id':'b','function':{'name':'three','arguments':'{ '}"),
            piece("'index':0,'function':{'name':'two','arguments':'}'}"),
            piece("'index':1,'function':{'arguments':'}'}"));
    assertThat(calls(reply)).containsExactly("one{}", "two{}", "three{ }");
    assertThat(reply.calls()).extracting(ToolCall::id).doesNotHaveDuplicates();
  }

  @Test
  void brokenArgumentsReachTheGuardButNotTheServerAgain() {
    Message.Assistant reply =
        wire.stream(piece("'id':'a','function':{'name':'x','arguments':'{a'}"));
    assertThat(calls(reply)).containsExactly("x{a");
    assertThat(wire.sentBack().at("/tool_calls/0/function/arguments").asText()).isEqualTo("{}");
  }

  @Test
  void aServerThatIgnoresStreamingIsUnderstood() {
    wire.server.then(
        ModelServer.body(
            200,
            "application/json",
            text(
                "\n{'choices':[\n{'message':{'content':'hi','tool_calls':["
                    + "{'id':'a','function':{'name':'x','arguments':'{}'}}]}}]}")));
    assertThat(calls(wire.ask().message())).containsExactly("x{}");
    assertThat(wire.pieces).containsExactly("hi");
  }

  @Test
  void leadingThoughtsAreHiddenWhereverTheChunksSplitThem() {
    String whole = "\n<think>a < b</think>\n\nDrop the <think> tag";
    for (int size = 1; size <= whole.length(); size++) {
      StringBuilder shown = new StringBuilder();
      VisibleText text = new VisibleText(shown::append);
      for (int at = 0; at < whole.length(); at += size) {
        text.add(whole.substring(at, Math.min(whole.length(), at + size)));
      }
      assertThat(text.finish()).isEqualTo("Drop the <think> tag").isEqualTo(shown.toString());
    }
    assertThat(wire.stream("{'content':'<think>never closed'}").text()).isEmpty();
    assertThat(wire.stream("{'content':'hm\\n</think>\\n\\nYes'}").text()).isEqualTo("Yes");
    assertThat(wire.stream("{'content':'<'}").text()).isEqualTo("<");
  }

  @Test
  void aModelThatTakesToolsOnlyOnResponsesIsCalledThereFromThenOn() {
    String reasoning = "{'type':'reasoning','id':'rs','encrypted_content':'e30'}";
    String call = "{'type':'function_call','call_id':'c','name':'git_status','arguments':'{}'}";
    wire.server
        .then(ModelServer.error(400, RESPONSES_ONLY))
        .then(
            ModelServer.events(
                text("{'type':'response.output_item.done','item':" + reasoning + "}"),
                text("{'type':'response.output_item.done','item':" + call + "}"),
                text("{'type':'response.completed','response':{'usage':{'input_tokens':5}}}")))
        .then(
            ModelServer.events(
                text("{'type':'response.output_text.delta','delta':'Clean.'}"),
                text("{'type':'response.completed','response':{'status':'completed'}}")));

    assertThat(wire.ask().usage().inputTokens()).isEqualTo(5);
    assertThat(wire.ask().message().text()).isEqualTo("Clean.");

    assertThat(wire.server.requests)
        .extracting(ModelServer.Received::path)
        .containsExactly("/v1/chat/completions", "/v1/responses", "/v1/responses");
    JsonNode request = wire.server.last().body();
    assertThat(request.path("input"))
        .endsWith(
            json(reasoning),
            json(call),
            json("{'type':'function_call_output','call_id':'c','output':'{}'}"));
    assertThat(request.at("/tools/0"))
        .isEqualTo(json("{'type':'function','strict':false,'name':'git_status','parameters':{}}"));
    assertThat(request.get("store")).isEqualTo(Json.of(false));
  }

  @Test
  void aResponseWithoutItsEndGivesNoCall() {
    wire.model = Wire.model(wire.server.url() + "/responses", "m", 60);
    wire.server.then(
        ModelServer.events(
            text("{'type':'response.output_item.done','item':{'type':'function_call'}}")));
    assertThat(wire.failure()).hasMessageContaining("cut off");
    assertThat(wire.server.last().path()).isEqualTo("/v1/responses");
  }

  @Test
  void aGatewayWithoutResponsesGetsReasoningTurnedOff() {
    wire.server
        .then(ModelServer.error(400, RESPONSES_ONLY))
        .then(ModelServer.error(404, "Not Found"))
        .then(ModelServer.events(delta("{'content':'ok'}"), "[DONE]"));
    assertThat(wire.ask().message().text()).isEqualTo("ok");
    assertThat(wire.server.last().body().path("reasoning_effort").asText()).isEqualTo("none");
  }
}
