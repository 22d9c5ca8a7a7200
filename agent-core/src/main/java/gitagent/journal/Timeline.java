package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.journal.log.AuditLog;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotFiles;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.journal.snapshot.SnapshotRecorder;
import gitagent.journal.undo.UndoHistory;
import gitagent.journal.undo.UndoPlanner;
import gitagent.journal.undo.UndoTitle;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the audit log, and says what can be taken back. It changes nothing. */
public final class Timeline {
  private final Repo repo;
  private final JournalPaths journal;

  private Timeline(Repo repo) {
    this.repo = repo;
    journal = new JournalPaths(repo.layout());
  }

  public static Timeline of(Repo repo) {
    return new Timeline(repo);
  }

  /**
   * The newest entries first.
   *
   * @param all whether to include reads and dry runs
   */
  public List<JournalEntry> entries(boolean all, int limit) {
    List<JournalEntry> entries = new ArrayList<>();
    forEach(all, entry -> entries.size() < limit && entries.add(entry));
    return entries;
  }

  /** As {@link #entries}, one at a time and for as long as the reader answers true. */
  public void forEach(boolean all, Predicate<JournalEntry> reader) {
    try {
      UndoHistory history = new UndoHistory(journal);
      String pending = pending().map(SnapshotOrigin::id).orElse("");
      // A change can have several lines, such as one for its start and one for its end. The last
      // counts.
      Set<String> ended = new HashSet<>();
      AuditLog.backwards(
          journal.log(),
          line -> {
            String id = line.path("id").asText();
            if (line.has("changes") ? !ended.add(id) : ended.remove(id)) {
              return true;
            }
            return (!all && isQuiet(line)) || reader.test(entry(line, history, id.equals(pending)));
          });
    } catch (IOException e) {
      throw Failure.io("read the journal", e);
    }
  }

  private static JournalEntry entry(ObjectNode line, UndoHistory history, boolean isPending) {
    line.putIfAbsent("kind", Json.of("request"));
    line.putIfAbsent("via", line.nullNode());
    Snapshot snapshot =
        line.path("before").isObject() ? history.find(line.path("id").asText()).orElse(null) : null;
    if (snapshot == null) {
      boolean hadOne =
          !line.path("changes").isEmpty() || line.path("kind").asText().equals("checkpoint");
      return new JournalEntry(
          line,
          isPending
              ? JournalEntry.Undo.AVAILABLE
              : hadOne ? JournalEntry.Undo.EXPIRED : JournalEntry.Undo.NONE);
    }
    if (snapshot.isReversal()) {
      List<Snapshot> first = history.firstChanges(List.of(snapshot));
      SnapshotOrigin origin = first.get(0).origin();
      if (!first.contains(snapshot)) {
        line.set(
            "acted_on",
            Json.object(
                "id",
                origin.id(),
                "request_id",
                origin.requestId(),
                "request",
                origin.request(),
                "title",
                UndoTitle.of(first)));
      }
    }
    List<String> stays =
        snapshot.end() == Snapshot.End.FAILED ? List.of() : snapshot.origin().stays();
    if (!history.stands(snapshot) && !stays.isEmpty()) {
      return new JournalEntry(line.set("stayed", Json.of(stays)), JournalEntry.Undo.STAYED);
    } else if (history.isRecovered(snapshot)) {
      return new JournalEntry(line, JournalEntry.Undo.UNDONE);
    }
    boolean staleRedo =
        snapshot.isReversal()
            && snapshot.origin().tool().equals("redo")
            && !history.isLiveRedo(snapshot);
    boolean available =
        !staleRedo && (snapshot.changed() || snapshot.end() == Snapshot.End.CUT_OFF);
    return new JournalEntry(line, available ? JournalEntry.Undo.AVAILABLE : JournalEntry.Undo.NONE);
  }

  /** A call that was malformed or not allowed is a refusal, though it has no risk to go by. */
  private static boolean isQuiet(JsonNode line) {
    String code = line.path("error").path("code").asText();
    return line.path("outcome").asText().equals("dry_run")
        || (line.path("risk").asText().equals(Risk.READ.id())
            && !line.has("kind")
            && !code.equals(ErrorCode.NOT_ALLOWED.id())
            && !code.equals(ErrorCode.UNKNOWN_TOOL.id()));
  }

  /** Whether this worktree has a change on record that {@code undo} would take. */
  public boolean hasRequestToUndo() {
    try {
      return UndoPlanner.canUndo(new UndoHistory(journal))
          || pending().filter(origin -> origin.worktree().equals(journal.worktree())).isPresent();
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  public boolean hasCheckpoint(String name) {
    return new SnapshotFiles(journal)
        .hereNewestFirst()
        .anyMatch(s -> s.isNamed() && s.origin().request().equalsIgnoreCase(name));
  }

  public boolean hasRequestToRedo() {
    try {
      return UndoPlanner.canRedo(repo, new UndoHistory(journal));
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  private Optional<SnapshotOrigin> pending() throws IOException {
    try {
      return SnapshotRecorder.cutOff(journal);
    } catch (NoSuchFileException justEnded) {
      return Optional.empty();
    }
  }
}
