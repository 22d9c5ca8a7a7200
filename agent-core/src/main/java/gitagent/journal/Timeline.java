package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.tool.Risk;
import java.io.IOException;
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
  private final Vault vault;

  private Timeline(Vault vault) {
    this.vault = vault;
  }

  public static Timeline of(Repo repo) {
    return new Timeline(new Vault(repo.layout()));
  }

  /**
   * The newest entries first.
   *
   * @param all whether to include reads and dry runs
   */
  public List<Entry> entries(boolean all, int limit) {
    List<Entry> entries = new ArrayList<>();
    forEach(all, entry -> entries.size() < limit && entries.add(entry));
    return entries;
  }

  /** As {@link #entries}, one at a time and for as long as the reader answers true. */
  public void forEach(boolean all, Predicate<Entry> reader) {
    try {
      History history = new History(vault);
      Map<String, Entry.Undo> states = new HashMap<>();
      for (Snapshot s : history.newestFirst()) {
        Entry.Undo standing =
            s.changed() || s.end() == Snapshot.End.CUT_OFF ? Entry.Undo.AVAILABLE : Entry.Undo.NONE;
        states.put(s.id(), history.stands(s) ? standing : Entry.Undo.UNDONE);
      }
      pending().ifPresent(label -> states.putIfAbsent(label.id(), Entry.Undo.AVAILABLE));
      // A change has a line for its start and a later one for its end, which replaces it.
      Set<String> ended = new HashSet<>();
      Log.backwards(
          vault.log(),
          line -> {
            String id = line.path("id").asText();
            if (ended.remove(id)) {
              return true;
            }
            if (line.has("changes")) {
              ended.add(id);
            }
            Entry.Undo otherwise =
                line.path("changes").isEmpty() ? Entry.Undo.NONE : Entry.Undo.EXPIRED;
            return (!all && isQuiet(line))
                || reader.test(new Entry(line, states.getOrDefault(id, otherwise)));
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
      return new History(vault).toUndo(null).isPresent()
          || pending().filter(label -> label.worktree().equals(vault.worktree())).isPresent();
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  public boolean hasRequestToRedo() {
    try {
      return new History(vault).toRedo(null).isPresent();
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  private Optional<Label> pending() throws IOException {
    try {
      return Recorder.cutOff(vault);
    } catch (java.nio.file.NoSuchFileException justEnded) {
      return Optional.empty();
    }
  }
}
