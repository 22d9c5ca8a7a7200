package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.GitAgent;
import gitagent.journal.Timeline;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.undo.EntryDiff;
import gitagent.journal.undo.UndoPlanner;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.List;

/** The timeline, and the ways back along it. */
final class JournalApi {
  private enum Reversing {
    UNDO,
    REDO
  }

  private final GitAgent agent;
  private final WebConversation conversation;

  JournalApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/journal", this::journal);
    routes.get("/api/journal/diff", this::entryDiff);
    routes.get("/api/journal/refusal", this::refusal);
    routes.post("/api/anyway", this::anyway);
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
    EntryWords words =
        new EntryWords(conversation.wording().now(), conversation.wording().advice());
    String root = agent.repo().root().toString();
    List<ObjectNode> entries = new ArrayList<>();
    for (JournalEntry entry : timeline.entries(false, input.count(100, 2000))) {
      ObjectNode json = entry.toJson().put("here", entry.get("worktree").equals(root));
      entries.add(json.set("words", words.of(json)));
    }
    return Json.object("entries", entries, "can_redo", timeline.hasRequestToRedo());
  }

  private JsonNode entryDiff(RequestValues input) {
    EntryDiff diff = EntryDiff.of(agent.repo(), input.text("id"));
    PageWording words = conversation.wording();
    return Json.fields(diff)
        .set(
            "words",
            Json.object(
                "others",
                diff.others().stream().map(words.now()::line).toList(),
                "warnings",
                words.advice().of(diff.warnings())));
  }

  /** Lets the journal offer the ways on beside an entry, with no refused request on record. */
  private JsonNode refusal(RequestValues input) {
    String id = input.text("id");
    return Json.object(
        "error",
        UndoPlanner.refusal(agent.repo(), id)
            .map(
                failure -> conversation.wording().failure(failure, "undo", Json.object("id", id))));
  }

  private void anyway(RequestValues input) {
    String tool = Json.of(input.choice("tool", Reversing.class)).asText();
    conversation.insist(
        input.optional("words").orElse(tool),
        new ToolCall(ToolCall.newId(), tool, Json.write(input.object("args").values())));
  }
}
