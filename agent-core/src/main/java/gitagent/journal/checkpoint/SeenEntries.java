package gitagent.journal.checkpoint;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Caller;
import gitagent.contract.Risk;
import gitagent.git.Repo;
import gitagent.git.Transition;
import gitagent.journal.log.AuditLog;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.EntrySummary;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.RunningTotal;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotBody;
import gitagent.journal.snapshot.SnapshotFiles;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what was seen to happen as a snapshot, and as an entry of the journal. */
final class SeenEntries {
  private static final int DROPPED_LISTED = 20;

  private SeenEntries() {}

  static Snapshot add(
      Repo repo,
      SnapshotOrigin origin,
      Transition<String> operation,
      SnapshotBody body,
      Collection<String> dropped)
      throws IOException {
    return add(repo, origin, operation, body, dropped, null);
  }

  /** Of what is seen, only a checkpoint is asked for through a front end. */
  static Snapshot addCheckpoint(
      Repo repo, SnapshotOrigin origin, Caller.Via via, SeenGitState state) throws IOException {
    return add(
        repo,
        origin,
        new Transition<>(state.operation(), state.operation()),
        SnapshotBody.of(List.of(), state.values(), Map.of()),
        List.of(),
        via);
  }

  private static Snapshot add(
      Repo repo,
      SnapshotOrigin origin,
      Transition<String> operation,
      SnapshotBody body,
      Collection<String> dropped,
      Caller.@Nullable Via via)
      throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    List<String> listed =
        new ArrayList<>(dropped.stream().limit(DROPPED_LISTED).map(JournalEntry::brief).toList());
    if (dropped.size() > DROPPED_LISTED) {
      listed.add("and " + (dropped.size() - DROPPED_LISTED) + " more");
    }
    Snapshot snapshot =
        new Snapshot(
            new SnapshotFiles(journal).next(),
            origin,
            Snapshot.End.OK,
            body.changes().stream().anyMatch(PartChange::counts),
            !dropped.isEmpty(),
            operation,
            listed,
            -1);
    write(journal, snapshot, body, via);
    RunningTotal.add(journal, Files.size(snapshot.file()));
    return snapshot;
  }

  /** If it has been written before, this takes the place of both the snapshot and the entry. */
  static void write(JournalPaths journal, Snapshot snapshot, SnapshotBody body) throws IOException {
    write(journal, snapshot, body, null);
  }

  private static void write(
      JournalPaths journal, Snapshot snapshot, SnapshotBody body, Caller.@Nullable Via via)
      throws IOException {
    snapshot.write(journal, body);
    if (snapshot.kind().isListed()) {
      AuditLog.append(journal.log(), line(snapshot, body, via), false);
    }
  }

  private static ObjectNode line(Snapshot snapshot, SnapshotBody body, Caller.@Nullable Via via) {
    SnapshotOrigin origin = snapshot.origin();
    ObjectNode args = Json.object();
    if (origin.tool().equals("shell") || snapshot.isNamed()) {
      args.put(snapshot.isNamed() ? "name" : "command", origin.request());
    }
    Risk risk =
        snapshot.holdsWork()
            ? Risk.DESTRUCTIVE
            : snapshot.is(SnapshotKind.CHECKPOINT) ? Risk.READ : Risk.WRITE;
    return Json.object()
        .with("id", origin.id())
        .with("time", origin.time().truncatedTo(ChronoUnit.MILLIS))
        .with(
            "kind",
            switch (origin.kind()) {
              case COMMAND, UNENDED -> "command";
              case CHECKPOINT -> "checkpoint";
              default -> "outside";
            })
        .with("actor", origin.actor())
        .with("via", via)
        .with("model", null)
        .with("state_commit", null)
        .with("worktree", origin.root())
        .with("request_id", origin.requestId())
        .with("request", origin.request())
        .with("tool", origin.tool())
        .with("args", args)
        .with("risk", risk)
        .with("approved_by", null)
        .with("outcome", snapshot.is(SnapshotKind.UNENDED) ? "end_not_seen" : "ok")
        .with("error", null)
        .with("before", EntrySummary.state(body.before(), snapshot.operation().from()))
        .with("after", EntrySummary.state(body.after(), snapshot.operation().to()))
        .with("changes", EntrySummary.changes(body.changes()))
        .with("dropped", snapshot.dropped());
  }
}
