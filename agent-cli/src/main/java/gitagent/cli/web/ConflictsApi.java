package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.contract.WorkPath;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.text.wording.Wording;
import gitagent.tools.bisect.Bisect;
import gitagent.tools.conflict.ConflictView;
import gitagent.tools.conflict.StoppedOperation;

/** The conflicts at which an operation has stopped. */
final class ConflictsApi {
  private final GitAgent agent;
  private final WebConversation conversation;

  ConflictsApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/conflicts", input -> stopped());
    routes.get("/api/conflict", input -> Json.of(ConflictView.of(agent.repo(), path(input))));
    routes.postWithReply(
        "/api/conflict/written",
        input ->
            Json.object(
                "written", ConflictView.isWritten(agent.repo(), path(input), input.text("text"))));
    routes.post(
        "/api/resolved",
        input -> {
          String path = input.text("path");
          conversation.command("resolved " + path, ToolCall.of("resolve_conflict", "path", path));
        });
  }

  private JsonNode stopped() {
    Repo repo = agent.repo();
    StoppedOperation stopped = StoppedOperation.in(repo);
    Wording wording = conversation.wording().now();
    boolean bisecting = Operation.BISECT.id().equals(stopped.operation());
    return Json.fields(stopped)
        .put("mine", wording.phrase(stopped.mine()))
        .put("theirs", wording.phrase(stopped.theirs()))
        .set("bisect", bisecting ? Bisect.standing(repo) : null);
  }

  /** These paths come from our own list, so they are from the root wherever the server started. */
  private String path(RequestValues input) {
    return WorkPath.resolve(":/" + input.text("path"), agent.repo().layout());
  }
}
