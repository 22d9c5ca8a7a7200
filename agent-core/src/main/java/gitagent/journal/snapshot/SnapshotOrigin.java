package gitagent.journal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Plan;
import gitagent.contract.Request;
import gitagent.contract.Risk;
import gitagent.journal.log.Attempt;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * What a snapshot was taken for, by whom and where: all that is known when a change begins.
 *
 * @param worktree as {@link JournalPaths#worktree} names it
 * @param reverts the ids of the journal entries that it takes back, if it is an undo or a redo
 * @param stays the steps that reach beyond this repository, which undo cannot take back
 * @param destructive whether it is a request whose preview named a loss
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
    List<String> stays,
    SnapshotKind kind,
    boolean destructive) {
  /** For something that was seen to have happened, and did not go through the guard. */
  public static SnapshotOrigin seen(
      SnapshotKind kind, String actor, String words, JournalPaths journal) {
    String tool =
        switch (kind) {
          case COMMAND, UNENDED -> "shell";
          case CHECKPOINT, START, BRIDGE -> "checkpoint";
          default -> "outside_change";
        };
    return new SnapshotOrigin(
        JournalEntry.newId(),
        Instant.now(),
        actor,
        Request.newId(),
        words,
        tool,
        journal.worktree(),
        journal.layout().root().toString(),
        List.of(),
        List.of(),
        kind,
        false);
  }

  /** The same entry, now that it is known to be part of another's work. */
  public SnapshotOrigin claimedBy(SnapshotOrigin owner, String sharedRequestId) {
    return new SnapshotOrigin(
        id,
        time,
        owner.actor,
        sharedRequestId,
        owner.request,
        owner.tool,
        worktree,
        root,
        reverts,
        stays,
        owner.kind,
        destructive);
  }

  public SnapshotOrigin in(String otherWorktree, String otherRoot) {
    return new SnapshotOrigin(
        id,
        time,
        actor,
        requestId,
        request,
        tool,
        otherWorktree,
        otherRoot,
        reverts,
        stays,
        kind,
        destructive);
  }

  public SnapshotOrigin staying(List<String> steps) {
    return new SnapshotOrigin(
        id,
        time,
        actor,
        requestId,
        request,
        tool,
        worktree,
        root,
        reverts,
        steps,
        kind,
        destructive);
  }

  /** Stands in its place and time once it has been thinned out. The old id then names nothing. */
  public SnapshotOrigin thinnedTo(SnapshotKind other) {
    return new SnapshotOrigin(
        JournalEntry.newId(),
        time,
        "",
        Request.newId(),
        "",
        "checkpoint",
        worktree,
        root,
        List.of(),
        List.of(),
        other,
        false);
  }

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
            .filter(step -> !step.reach().isUndoable() && step.risk() != Risk.READ)
            .map(step -> JournalEntry.brief(step.words()))
            .toList(),
        SnapshotKind.REQUEST,
        plan.risk() == Risk.DESTRUCTIVE);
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
        RowFile.strings(json.path("stays")),
        SnapshotKind.valueOf(json.path("kind").asText("request").toUpperCase(Locale.ROOT)),
        json.path("destructive").asBoolean());
  }
}
