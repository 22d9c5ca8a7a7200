package gitagent.journal.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.Repo;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.TypedRequest;
import gitagent.journal.snapshot.LastRequest;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.PresentValues;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotBody;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The repository before the last request and after it, to be set up in another repository.
 *
 * @param before every ref, stash, setting and index entry, and the files that were not as in the
 *     index or that the request changed
 * @param changed the values that the request left, where it changed them
 */
public record RequestStates(
    JournalPaths journal,
    List<String> operations,
    LastRequest.Start start,
    Map<PartKey, String> before,
    Map<PartKey, String> changed) {

  /** Reads them. The caller holds the lock for as long as it uses them. */
  public static RequestStates of(Repo repo, TypedRequest request) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    List<Snapshot> snapshots = standing(repo, request);
    LastRequest.Start start =
        new LastRequest(journal).before(request, repo).orElseThrow(RequestStates::notOnRecord);
    Map<PartKey, String> before = new LinkedHashMap<>(start.values());
    Map<PartKey, String> changed = new LinkedHashMap<>();
    for (Snapshot snapshot : snapshots) {
      SnapshotBody body = snapshot.body();
      // A later step has saved the files that it needed, which the first may have left alone.
      body.files()
          .forEach(
              (path, file) -> {
                PartKey key = PartKey.of(PartKind.FILE, path);
                if (!changed.containsKey(key) && !file.is(FileState.Kind.UNSAVED)) {
                  before.put(key, file.stored());
                }
              });
      for (PartChange change : body.changes()) {
        if (change.is(PartKind.INDEX)) {
          recoverStaged(change, start, before);
        }
        changed.put(change.key(), change.to());
      }
    }
    return new RequestStates(journal, request.operations(), start, before, changed);
  }

  /** Staging a file does not save it, but the entry tells what it held before any later edit. */
  private static void recoverStaged(
      PartChange change, LastRequest.Start start, Map<PartKey, String> before) {
    PartKey file = PartKey.of(PartKind.FILE, change.path());
    String saved = before.get(file);
    boolean unsaved =
        saved == null
            ? change.path().isWithin(start.untracked())
            : FileState.parse(saved).is(FileState.Kind.UNSAVED);
    for (IndexEntry entry : change.entriesAfter()) {
      if (unsaved
          && entry.mode().startsWith("100")
          && !entry.isIntended()
          && !entry.isConflicted()) {
        String mode = entry.mode().equals("100755") ? "rwxr-xr-x" : "rw-r--r--";
        before.put(file, new FileState(FileState.Kind.FILE, mode, entry.id().hex()).stored());
      }
    }
  }

  /** The request's snapshots. It fails unless all are there and none has been undone. */
  public static List<Snapshot> standing(Repo repo, TypedRequest request) {
    UndoHistory history = new UndoHistory(new JournalPaths(repo.layout()));
    List<Snapshot> snapshots =
        request.operations().stream()
            .map(id -> history.find(id).orElseThrow(RequestStates::notOnRecord))
            .toList();
    if (!snapshots.stream().allMatch(history::stands)) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "The last request was undone, so its result is not one that you accepted.",
          "`git-agent redo` brings it back.");
    }
    return snapshots;
  }

  private static Failure notOnRecord() {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "The repository as it was before the last request is no longer on record.",
        "Keep a request before you make the next change.");
  }

  /** Gives parts of another repository these values, with the bytes that this journal saved. */
  public void setUp(Repo copy, Map<PartKey, String> values) throws IOException {
    if (copy.layout().commonDir().equals(journal.layout().commonDir())) {
      throw new IllegalArgumentException("not a copy");
    }
    PresentValues now = new PresentValues(copy.fresh(), values.keySet());
    List<PartChange> changes = new ArrayList<>();
    for (Map.Entry<PartKey, String> part : values.entrySet()) {
      String present = now.of(part.getKey());
      if (!present.equals(part.getValue())) {
        changes.add(new PartChange(part.getKey(), present, part.getValue()));
      }
    }
    List<String> stashes =
        before.keySet().stream().filter(key -> key.is(PartKind.STASH)).map(PartKey::name).toList();
    new Restore(journal, operations, changes, stashes, List.of()).apply(new GitWriter(copy));
  }
}
