package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.journal.log.AuditLog;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.journal.snapshot.SnapshotRecorder;
import gitagent.journal.undo.UndoHistory;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the audit log, and says what can be taken back. It changes nothing. */
public final class Timeline {
  private final JournalPaths journal;

  private Timeline(JournalPaths journal) {
    this.journal = journal;
  }

  public static Timeline of(Repo repo) {
    return new Timeline(new JournalPaths(repo.layout()));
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
      Map<String, JournalEntry.Undo> states = new HashMap<>();
      for (Snapshot s : history.newestFirst()) {
        JournalEntry.Undo standing =
            s.changed() || s.end() == Snapshot.End.CUT_OFF
                ? JournalEntry.Undo.AVAILABLE
                : JournalEntry.Undo.NONE;
        states.put(s.id(), history.stands(s) ? standing : JournalEntry.Undo.UNDONE);
      }
      pending().ifPresent(origin -> states.putIfAbsent(origin.id(), JournalEntry.Undo.AVAILABLE));
      // A change has a line for its start and a later one for its end, which replaces it.
      Set<String> ended = new HashSet<>();
      AuditLog.backwards(
          journal.log(),
          line -> {
            String id = line.path("id").asText();
            if (ended.remove(id)) {
              return true;
            }
            if (line.has("changes")) {
              ended.add(id);
            }
            JournalEntry.Undo otherwise =
                line.path("changes").isEmpty() ? JournalEntry.Undo.NONE : JournalEntry.Undo.EXPIRED;
            return (!all && isQuiet(line))
                || reader.test(new JournalEntry(line, states.getOrDefault(id, otherwise)));
          });
    } catch (IOException e) {
      throw Failure.io("read the journal", e);
    }
  }

  /** A call that was malformed or not allowed is a refusal, though it has no risk to go by. */
  private static boolean isQuiet(JsonNode line) {
    String code = line.path("error").path("code").asText();
    return line.path("outcome").asText().equals("dry_run")
        || (line.path("risk").asText().equals(Risk.READ.id())
            && !code.equals(ErrorCode.NOT_ALLOWED.id())
            && !code.equals(ErrorCode.UNKNOWN_TOOL.id()));
  }

  /** Whether this worktree has a request that {@code undo} would take. */
  public boolean hasRequestToUndo() {
    try {
      return new UndoHistory(journal).toUndo(null).isPresent()
          || pending().filter(origin -> origin.worktree().equals(journal.worktree())).isPresent();
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  public boolean hasRequestToRedo() {
    try {
      return new UndoHistory(journal).toRedo(null).isPresent();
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
