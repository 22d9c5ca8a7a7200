package gitagent.llm;

import static gitagent.llm.Wire.json;
import static gitagent.llm.Wire.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.testing.ModelServer;
import gitagent.text.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusedFieldsTest {
  private final Wire wire = new Wire();

  @AfterEach
  void stop() {
    wire.close();
  }

  private static ModelServer.Answer complaint(String words) {
    return ModelServer.error(400, Json.write(Json.object("error", Json.object("message", words))));
  }

  /** From now on the server refuses every request that holds the field. */
  private void refusing(String field, ModelServer.Answer refusal) {
    wire.server.requests.clear();
    wire.server.always(
        request -> request.text().contains('"' + field + "\":") ? refusal : ModelServer.text("ok"));
  }

  private JsonNode firstReplyAsSent() {
    return wire.server.last().body().at("/messages/2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"error\":{\"message\":\"'messages.2' : property 'channel' is unsupported\"}}",
        "{\"error\":{\"message\":\"Unknown parameter.\",\"param\":\"messages[2].channel\"}}",
        "{\"detail\":[{\"input\":{\"a\":\"reasoning\"},\"loc\":[\"messages\",2,\"channel\"]}]}",
        "[{\"error\":{\"message\":\"Unknown name \\\"channel\\\": Cannot find field.\"}}]",
        "{\"error\":{\"message\":\"Provider error\",\"metadata\":{\"raw\":\"unknown field `channel`\"}}}",
        "[{'loc': ('body', 'messages', 2, 'channel'), 'input': {'reasoning': 'hm'}}]",
        "For reasoning models channel is not allowed"
      })
  void theNamedFieldAloneIsDroppedAndStaysOut(String body) {
    wire.stream("{'reasoning':'hm','channel':'analysis'}", "{'content':'x'}");
    refusing("channel", ModelServer.error(400, body));
    wire.ask();
    wire.ask();
    assertThat(wire.server.requests).hasSize(3);
    assertThat(firstReplyAsSent())
        .isEqualTo(json("{'role':'assistant','content':'x','reasoning':'hm'}"));
  }

  @Test
  void aFieldOfACallAndOneThatWeAddedOurselvesAreDroppedToo() {
    wire.model = Wire.model(wire.server.url(), "deepseek-distilled", 60);
    wire.stream("{'tool_calls':[{'id':'a','tag':1,'function':{'name':'git_status'}}]}");
    wire.server
        .then(complaint("property 'reasoning_content' is unsupported"))
        .then(complaint("messages.2.tool_calls.0.tag: Extra inputs are not permitted"))
        .then(complaint("include_usage cannot be used here"));
    assertThat(Json.write(wire.sentBack()))
        .contains("git_status")
        .doesNotContain("reasoning", "tag");
    assertThat(wire.server.last().body().has("stream_options")).isFalse();
  }

  @Test
  void aSchemaLosesTheKeywordButNotAnArgumentOfThatName() {
    String tool =
        "{'type':'function','function':{'name':'x','parameters':{'properties':"
            + "{'maximum':{'type':'array','items':{'type':'integer'%s}}}}}}";
    ObjectNode limited = (ObjectNode) json(tool.formatted(",'maximum':9"));
    wire.server.then(complaint("Unknown name \"maximum\" at 'tools[0]'")).says("ok");
    wire.model.reply(wire.history, List.of(limited), wire.onText, wire.cancellation);
    assertThat(wire.server.last().body().path("tools")).containsExactly(json(tool.formatted("")));
    assertThat(limited.findValues("items").get(0).has("maximum")).isTrue();
  }

  @Test
  void onResponsesAnItemLosesTheFieldButStoringStaysOff() {
    wire.model = Wire.model(wire.server.url() + "/responses", "m", 60);
    ModelServer.Answer reply =
        ModelServer.events(
            text(
                "{'type':'response.completed','response':{'output':[{'type':'message','status':'completed','content':[]}]}}"));
    wire.server.then(reply).then(complaint("Unknown parameter: 'input[2].status'.")).then(reply);
    wire.ask();
    wire.ask();
    assertThat(wire.server.last().body().at("/input/2"))
        .isEqualTo(json("{'type':'message','content':[]}"));
    wire.server.always(request -> complaint("Unknown parameter: 'store'."));
    assertThat(wire.failure()).hasMessageContaining("'store'");
    assertThat(wire.server.requests).allMatch(request -> request.body().has("store"));
  }

  @Test
  void aRefusalThatNamesNothingCostsTheHistoryItsExtraFields() {
    wire.stream("{'channel':'final','content':'x'}");
    refusing("channel", complaint("Invalid request"));
    wire.ask();
    assertThat(firstReplyAsSent()).isEqualTo(json("{'role':'assistant','content':'x'}"));
    assertThat(wire.server.last().body().has("stream_options")).isTrue();
  }

  @Test
  void aGuessThatDoesNotHelpIsForgottenAndHidesNoCause() {
    wire.stream("{'reasoning':'hm','content':'x'}");
    wire.server.then(complaint("The prompt was flagged")).then(complaint("Thinking is absent"));
    assertThat(wire.failure()).hasMessageContaining("flagged");
    assertThat(wire.sentBack().has("reasoning")).isTrue();
  }

  @Test
  void aFieldThatTurnsOutToBeNeededComesBack() {
    wire.stream("{'reasoning':'hm','content':'x'}");
    wire.server.then(complaint("A passing fault"));
    assertThat(wire.sentBack().has("reasoning")).isFalse();
    wire.server.then(complaint("Thinking is absent"));
    assertThat(wire.failure()).hasMessageContaining("absent");
    assertThat(wire.sentBack().has("reasoning")).isTrue();
  }

  @Test
  void anOverflowIsNotRetried() {
    wire.stream("{'reasoning':'hm','content':'x'}");
    refusing("reasoning", complaint("The context length is exceeded by 'reasoning'"));
    assertThat(wire.failure().code()).isEqualTo(ErrorCode.CONTEXT_OVERFLOW);
    assertThat(wire.server.requests).hasSize(1);
  }

  @Test
  void aServerThatAlwaysFindsAnotherFieldGetsEightRetries() {
    wire.stream(
        IntStream.range(0, 30)
            .mapToObj(n -> "'f" + n + "':1")
            .collect(Collectors.joining(",", "{", "}")));
    wire.server.requests.clear();
    wire.server.always(
        request -> complaint("Unknown field 'f" + wire.server.requests.size() + "'"));
    assertThat(wire.failure()).hasMessageContaining("Unknown field 'f9'");
    assertThat(wire.server.requests).hasSize(9);
  }
}
