package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.interpret.SituationHelp;
import gitagent.text.Json;
import gitagent.text.wording.Language;
import java.util.Comparator;
import java.util.Set;

/** What the person can ask for in the present situation. */
final class HelpApi {
  /** The open panel shows these already, so they come last. */
  private static final Set<String> IN_A_PANEL =
      Set.of("status", "diff", "stage", "show_conflicts", "walk");

  private final GitAgent agent;
  private final WebConversation conversation;

  HelpApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/help", input -> help());
  }

  private JsonNode help() {
    return Json.object(
        "suggestions",
        SituationHelp.suggestions(agent.repo(), conversation.language() == Language.CHINESE)
            .stream()
            .sorted(Comparator.comparing(suggestion -> IN_A_PANEL.contains(suggestion.key())))
            .toList());
  }
}
