package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;

/** A client with a session. It is asked with requests of our own, while its call stays open. */
final class SessionClient extends CallingClient {
  private static final Duration ROOTS_LIMIT = Duration.ofSeconds(10);

  private final JsonNode introduction;
  private final ClientRequests requests;

  /** Takes the parameters of the client's {@code initialize}. */
  SessionClient(JsonNode introduction, ClientRequests requests) {
    super(introduction.path("clientInfo"));
    this.introduction = introduction;
    this.requests = requests;
  }

  @Override
  JsonNode capabilities() {
    return introduction.path("capabilities");
  }

  @Override
  JsonNode put(ClientQuestion question) {
    if (question.isForm()) {
      endTurn();
    }
    String id = requests.send(question);
    try {
      return await(question, question.isForm() ? ClientQuestion.PATIENCE : ROOTS_LIMIT);
    } finally {
      requests.withdraw(id);
    }
  }
}
