package gitagent.cli.web;

import gitagent.contract.Registry;
import gitagent.error.ErrorCode;
import gitagent.guard.Approver;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.text.wording.Language;
import java.util.List;
import java.util.stream.Collectors;

/** Requests in words or from a button, and the answers to their questions. */
final class ConversationApi {
  private static final int MOST_CALLS = 20;

  private final Registry registry;
  private final WebConversation conversation;

  ConversationApi(Registry registry, WebConversation conversation) {
    this.registry = registry;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.post("/api/ask", input -> conversation.ask(input.text("text").strip()));
    routes.post("/api/run", this::run);
    routes.post(
        "/api/answer",
        input ->
            conversation.answer(input.text("id"), input.choice("answer", Approver.Answer.class)));
    routes.post("/api/ask-first", input -> conversation.askFirst());
    routes.post("/api/stop", input -> conversation.stop());
    routes.post("/api/clear", input -> conversation.clear());
    routes.post(
        "/api/language", input -> conversation.speak(input.choice("language", Language.class)));
  }

  /** A message in the calls is the person's own, so it is not held to the style of a model's. */
  private void run(RequestValues input) {
    List<RequestValues> calls = input.objects("calls", MOST_CALLS);
    String typed =
        calls.stream()
            .flatMap(call -> call.object("args").optional("message").stream())
            .collect(Collectors.joining("\n"));
    conversation.command(input.text("words"), typed, calls.stream().map(this::call).toList());
  }

  private ToolCall call(RequestValues given) {
    String tool = given.text("tool");
    if (registry.listed().stream().noneMatch(spec -> spec.name().equals(tool))) {
      throw new HttpFailure(
          400,
          ErrorCode.UNKNOWN_TOOL,
          "There is no tool called " + tool + ".",
          "docs/tools.md lists the tools.");
    }
    return new ToolCall(ToolCall.newId(), tool, Json.write(given.object("args").values()));
  }
}
