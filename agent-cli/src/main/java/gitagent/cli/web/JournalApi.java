package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.journal.Timeline;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.undo.EntryDiff;
import gitagent.llm.ToolCall;
import gitagent.text.Json;

/** The timeline, and the ways back along it. */
final class JournalApi {
  private final GitAgent agent;
  private final WebConversation conversation;

  JournalApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/journal", this::journal);
    routes.get("/api/journal/diff", this::entryDiff);
    routes.post(
        "/api/undo",
        input -> conversation.command("undo", ToolCall.of("undo", "id", input.optional("id"))));
    routes.post("/api/redo", input -> conversation.command("redo", ToolCall.of("redo")));
    routes.post(
        "/api/checkpoint",
        input ->
            conversation.command(
                "checkpoint", ToolCall.of("checkpoint", "name", input.optional("name"))));
    routes.post(
        "/api/rewind",
        input -> conversation.command("rewind", ToolCall.of("rewind", "to", input.text("to"))));
  }

  private JsonNode journal(RequestValues input) {
    Timeline timeline = Timeline.of(agent.repo());
    return Json.object(
        "entries",
        timeline.entries(false, input.count(100, 2000)).stream().map(JournalEntry::toJson).toList(),
        "can_redo",
        timeline.hasRequestToRedo());
  }

  private JsonNode entryDiff(RequestValues input) {
    return Json.of(EntryDiff.of(agent.repo(), input.text("id")));
  }
}
