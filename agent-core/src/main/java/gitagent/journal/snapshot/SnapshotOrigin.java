package gitagent.journal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.journal.log.Attempt;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import java.time.Instant;
import java.util.List;

/**
 * Which call a snapshot was taken for, by whom and where: all that is known when a change begins.
 *
 * @param worktree as {@link JournalPaths#worktree} names it
 * @param reverts the ids of the journal entries that it takes back, if it is an undo or a redo
 * @param stays the steps that reach beyond this repository, which undo cannot take back
 */
public record SnapshotOrigin(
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

  static SnapshotOrigin of(Attempt attempt, Plan plan, JournalPaths journal) {
    return new SnapshotOrigin(
        JournalEntry.newId(),
        Instant.now(),
        JournalEntry.brief(attempt.caller().actor()),
        attempt.request().id(),
        JournalEntry.brief(attempt.request().text()),
        attempt.tool(),
        journal.worktree(),
        journal.layout().root().toString(),
        RevertingAction.revertedBy(plan),
        plan.steps().stream()
            .filter(step -> step.reach() != Step.Reach.LOCAL && step.risk() != Risk.READ)
            .map(step -> JournalEntry.brief(step.words()))
            .toList());
  }

  static SnapshotOrigin parse(JsonNode json) {
    return new SnapshotOrigin(
        json.path("id").asText(),
        Instant.parse(json.path("time").asText()),
        json.path("actor").asText(),
        json.path("request_id").asText(),
        json.path("request").asText(),
        json.path("tool").asText(),
        json.path("worktree").asText(),
        json.path("root").asText(),
        RowFile.strings(json.path("reverts")),
        RowFile.strings(json.path("stays")));
  }
}
