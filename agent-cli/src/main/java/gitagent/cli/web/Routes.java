package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Approver;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The API. A GET only reads; a POST that could change the repository goes through the guard. */
final class Routes {
  private final Map<String, Function<Input, JsonNode>> routes = new HashMap<>();

  Routes(GitAgent agent, Consent granted, Desk desk) {
    Views views = new Views(agent, granted);
    get("/api/status", input -> views.status());
    get("/api/diff", views::diff);
    get("/api/graph", views::graph);
    get("/api/commit", views::commit);
    get("/api/journal", views::journal);
    post("/api/ask", input -> desk.ask(input.text("text").strip()));
    post(
        "/api/answer",
        input -> desk.answer(input.text("id"), input.choice("answer", Approver.Answer.class)));
    post("/api/stop", input -> desk.stop());
    post("/api/clear", input -> desk.clear());
    post(
        "/api/undo",
        input -> desk.command("undo", ToolCall.of("undo", "id", input.optional("id"))));
    post("/api/redo", input -> desk.command("redo", ToolCall.of("redo")));
    onPath("stage", "stage_files", "paths", desk);
    onPath("unstage", "unstage_files", "paths", desk);
    onPath("discard", "discard_changes", "path", desk);
    onPath("resolved", "resolve_conflict", "path", desk);
    Reviews reviews = new Reviews(agent, granted.dryRun());
    get("/api/review", input -> reviews.overview());
    routes.put("POST /api/review/accept", reviews::accept);
    post("/api/review/reject", reviews::reject);
    routes.put("POST /api/review/rollback", reviews::rollback);
  }

  JsonNode answer(String method, String path, Input input) {
    Function<Input, JsonNode> route = routes.get(method + " " + path);
    if (route != null) {
      return route.apply(input);
    }
    for (String other : List.of("GET", "POST")) {
      if (routes.containsKey(other + " " + path)) {
        throw new Refused(
            405,
            ErrorCode.NOT_ALLOWED,
            path + " does not take " + method + ".",
            "Use " + other + ".");
      }
    }
    throw missing(path);
  }

  static Failure missing(String path) {
    return new Failure(
        ErrorCode.NOT_FOUND, "There is nothing at " + path + ".", "docs/web.md lists the routes.");
  }

  private void onPath(String verb, String tool, String argument, Desk desk) {
    post(
        "/api/" + verb,
        input -> {
          String path = input.text("path");
          desk.command(verb + " " + path, ToolCall.of(tool, argument, path));
        });
  }

  private void get(String path, Function<Input, JsonNode> view) {
    routes.put("GET " + path, view);
  }

  private void post(String path, Consumer<Input> action) {
    routes.put(
        "POST " + path,
        input -> {
          action.accept(input);
          return Json.object("ok", true);
        });
  }
}
