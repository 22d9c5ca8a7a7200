package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.time.Instant;
import java.util.List;

/**
 * What is known of a change when it begins.
 *
 * @param worktree as {@link Vault#worktree} names it
 * @param reverts the operations that it takes back, if it is an undo or a redo
 * @param stays the steps that reach beyond this repository, which undo cannot take back
 */
record Label(
    String id,
    Instant time,
    String actor,
    String requestId,
    String request,
    String tool,
    String worktree,
    String root,
    List<String> reverts,
    List<String> stays) {

  static Label of(Attempt attempt, Plan plan, Vault vault) {
    return new Label(
        Entry.newId(),
        Instant.now(),
        Entry.brief(attempt.caller().actor()),
        attempt.request().id(),
        Entry.brief(attempt.request().text()),
        attempt.tool(),
        vault.worktree(),
        vault.layout().root().toString(),
        Restore.in(plan).map(Restore::reverts).orElse(List.of()),
        plan.steps().stream()
            .filter(step -> step.reach() != Step.Reach.LOCAL && step.risk() != Risk.READ)
            .map(step -> Entry.brief(step.words()))
            .toList());
  }

  static Label parse(JsonNode json) {
    return new Label(
        json.path("id").asText(),
        Instant.parse(json.path("time").asText()),
        json.path("actor").asText(),
        json.path("request_id").asText(),
        json.path("request").asText(),
        json.path("tool").asText(),
        json.path("worktree").asText(),
        json.path("root").asText(),
        Rows.strings(json.path("reverts")),
        Rows.strings(json.path("stays")));
  }
}
