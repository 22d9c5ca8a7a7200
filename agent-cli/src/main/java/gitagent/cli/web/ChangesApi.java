package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.contract.WorkPath;
import gitagent.git.Repo;
import gitagent.llm.ToolCall;
import gitagent.patch.PatchText;
import gitagent.text.Json;

/** The uncommitted work, and the buttons on it. */
final class ChangesApi {
  private final GitAgent agent;
  private final WebConversation conversation;

  ChangesApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/diff", this::diff);
    onPath(routes, "stage", "stage_files", "paths");
    onPath(routes, "unstage", "unstage_files", "paths");
    onPath(routes, "discard", "discard_changes", "path");
  }

  private JsonNode diff(RequestValues input) {
    Repo repo = agent.repo();
    String path = WorkPath.resolve(input.text("path"), repo.layout());
    return Json.of(PatchText.ofChange(repo, input.choice("side", PatchText.Side.class), path));
  }

  private void onPath(Router routes, String verb, String tool, String argument) {
    routes.post(
        "/api/" + verb,
        input -> {
          String path = input.text("path");
          conversation.command(verb + " " + path, ToolCall.of(tool, argument, path));
        });
  }
}
