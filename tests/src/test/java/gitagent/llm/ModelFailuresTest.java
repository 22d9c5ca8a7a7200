package gitagent.llm;

import static gitagent.llm.Wire.delta;
import static gitagent.llm.Wire.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.testing.ModelServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ModelFailuresTest {
  private static final String CALL =
      delta("{'tool_calls':[{'id':'a','function':{'name':'force_reset','arguments':'{}'}}]}");

  private final Wire wire = new Wire();

  @AfterEach
  void stop() {
    wire.close();
  }

  private Failure failure(int status, String body, String... headers) {
    wire.server.always(request -> ModelServer.error(status, text(body), headers));
    return wire.failure();
  }

  private Failure failure(ModelServer.Answer answer) {
    wire.server.then(answer);
    return wire.failure();
  }

  @Test
  void aBadKeyNamesItsSettingAndNoMessageQuotesIt() {
    Failure failure = failure(401, "{'error':{'message':'Incorrect key " + Wire.KEY + "'}}");
    assertThat(failure).hasMessageContaining("rejected the API key");
    assertThat(failure.hint()).contains("GIT_AGENT_API_KEY");
    assertThat(failure(400, "[{'error':{'message':'API key not valid.'}}]"))
        .hasMessageContaining("rejected the API key");
    assertThat(failure(400, "[{'error':{'message':'Odd header " + Wire.KEY + "'}}]"))
        .hasMessageEndingWith("HTTP 400: Odd header [redacted].");
  }

  @Test
  void noBalanceIsNotRetriedEvenAsA429() {
    assertThat(failure(402, "{'error':{'message':'Pay'}}")).hasMessageContaining("no balance");
    assertThat(failure(429, "{'error':{'code':'insufficient_quota'}}"))
        .hasMessageContaining("no balance");
    assertThat(wire.server.requests).hasSize(2);
  }

  @Test
  void aShortRateLimitIsWaitedOutAndALongOneIsReported() {
    wire.server.then(ModelServer.error(429, "{}", "Retry-After", "0")).says("ok");
    assertThat(wire.ask().message().text()).isEqualTo("ok");
    Failure failure = failure(429, "{}", "Retry-After", "40");
    assertThat(failure).hasMessageContaining("rate limit");
    assertThat(failure.hint()).contains("40 seconds");
    assertThat(wire.server.requests).hasSize(3);
  }

  @Test
  void aServerFaultIsTriedThreeTimes() {
    assertThat(failure(502, "<h1>Down</h1>", "Retry-After", "0"))
        .hasMessageEndingWith("HTTP 502: Down.");
    assertThat(wire.server.requests).hasSize(3);
  }

  @Test
  void aDeadServerIsNamed() {
    wire.server.always(request -> exchange -> {});
    assertThat(wire.failure()).hasMessageContaining(wire.server.url() + " could not be reached");
  }

  @Test
  void aStallEndsAtTheLimitThoughPingsGoOn() {
    wire.model = Wire.model(wire.server.url(), "m", 1);
    Failure failure =
        failure(
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(": ping\n\ndata: {}\n\n".getBytes(UTF_8));
                exchange.getResponseBody().flush();
                Thread.sleep(20);
              }
            });
    assertThat(failure).hasMessageContaining("stalled");
    assertThat(failure.hint()).contains("GIT_AGENT_TIMEOUT");
  }

  @Test
  void aCutStreamGivesNoCallAndTheNextRequestWorks() {
    assertThat(failure(ModelServer.events(CALL))).hasMessageContaining("cut off");
    assertThat(failure(ModelServer.events(CALL, "{\"choi", "[DONE]")))
        .hasMessageContaining("cut off");
    assertThat(
            failure(
                exchange -> {
                  ModelServer.events(CALL).send(exchange);
                  throw new IOException("drops the connection");
                }))
        .hasMessageContaining("cut off");
    assertThat(failure(ModelServer.events(CALL, ModelServer.finish("length", 1), "[DONE]")))
        .hasMessageContaining("stopped its reply early: length");
    assertThat(failure(ModelServer.events(CALL, text("{'error':{'message':'Boom'}}"), "[DONE]")))
        .hasMessageEndingWith("reported an error: Boom.");
    assertThat(wire.stream("{'content':'ok'}").text()).isEqualTo("ok");
  }

  @Test
  void overflowHasACodeOfItsOwn() {
    assertThat(
            List.of(
                "{'error':{'type':'exceed_context_size_error'}}",
                "{'error':{'code':'context_length_exceeded'}}",
                "[{'error':{'message':'The input token count (9) exceeds the maximum'}}]"))
        .allSatisfy(
            body -> assertThat(failure(400, body).code()).isEqualTo(ErrorCode.CONTEXT_OVERFLOW));
  }

  @Test
  void aServerWithoutToolsSaysHowToGetThem() {
    assertThat(failure(400, "{'error':{'message':'tools param requires --jinja flag'}}"))
        .hasMessageContaining("does not support tools");
  }

  @Test
  void aWebPageOrARedirectPointsToTheUrlSetting() {
    assertThat(failure(ModelServer.body(200, "text/html", "<p>Sign in</p>")).hint())
        .contains("GIT_AGENT_BASE_URL");
    assertThat(failure(307, "", "Location", wire.server.url() + "/other").hint())
        .contains("not followed");
    assertThat(wire.server.requests).hasSize(2);
  }

  @Test
  void cancellingEndsAWaitBeforeOrDuringTheReply() {
    wire.onText = piece -> wire.cancellation.cancel();
    assertThat(failure(ModelServer.stall(delta("{'content':'a'}"))).code())
        .isEqualTo(ErrorCode.INTERRUPTED);
    try (Wire silent = new Wire()) {
      silent.server.then(
          exchange -> {
            silent.cancellation.cancel();
            Thread.sleep(Long.MAX_VALUE);
          });
      assertThat(silent.failure().code()).isEqualTo(ErrorCode.INTERRUPTED);
    }
  }
}
