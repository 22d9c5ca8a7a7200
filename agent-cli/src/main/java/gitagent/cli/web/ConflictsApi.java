package gitagent.cli.web;

import gitagent.GitAgent;
import gitagent.llm.ToolCall;

/** The conflicts at which an operation has stopped. */
final class ConflictsApi {
  private final GitAgent agent;
  private final WebConversation conversation;

  ConflictsApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.post(
        "/api/resolved",
        input -> {
          String path = input.text("path");
          conversation.command("resolved " + path, ToolCall.of("resolve_conflict", "path", path));
        });
  }
}
