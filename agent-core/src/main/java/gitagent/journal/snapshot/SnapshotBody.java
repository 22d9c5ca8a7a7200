package gitagent.journal.snapshot;

import gitagent.git.Head;
import gitagent.git.RepoPath;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a snapshot's change did, and what else it saved.
 *
 * @param kept values from before the change, whether or not it changed them: HEAD, the stashes with
 *     the newest first, and some files and index entries
 */
public record SnapshotBody(
    List<PartChange> changes, Map<PartKey, String> kept, Map<Note, Set<PartKey>> notes) {
  /** What is noted of a part. */
  public enum Note {
    /** It must go back for the work that was dropped to return. */
    DROPPED,
    /** It held uncommitted work when the request began. */
    EDITED,
    /** It was untracked when the request began a merge or rebase. */
    UNTRACKED,
    /** It changed after a crash, and not as the plan said, so it may be someone's newer work. */
    DOUBTFUL,
    /** It changed after a crash, and the plan had nothing to do with it. */
    FOREIGN
  }

  private static final String KEPT = "kept";
  private static final String NOTE = "note";

  /** Keeps those of the earlier values that the changes alone do not give. */
  public static SnapshotBody of(
      List<PartChange> changes, Map<PartKey, String> before, Map<Note, Set<PartKey>> notes) {
    Map<PartKey, String> kept = new LinkedHashMap<>(before);
    kept.entrySet()
        .removeIf(
            entry ->
                switch (entry.getKey().kind()) {
                  case HEAD, STASH, INDEX -> false;
                  case FILE -> entry.getValue().isEmpty();
                  case REF, CONFIG, STATE, WORKTREE, SUBMODULE -> true;
                });
    return new SnapshotBody(changes, kept, notes);
  }

  public Set<PartKey> noted(Note note) {
    return notes.getOrDefault(note, Set.of());
  }

  /** Every saved file as it was, changed or not. */
  public Map<RepoPath, FileState> files() {
    Map<RepoPath, FileState> files = new TreeMap<>();
    before()
        .forEach(
            (key, value) -> {
              if (key.is(PartKind.FILE)) {
                files.put(key.path(), FileState.parse(value));
              }
            });
    return files;
  }

  /** All that it knows of the state before the change. */
  public Map<PartKey, String> before() {
    Map<PartKey, String> values = new LinkedHashMap<>(kept);
    changes.forEach(change -> values.put(change.key(), change.from()));
    return values;
  }

  /** All that it knows of the state after the change. */
  public Map<PartKey, String> after() {
    Map<PartKey, String> values = new LinkedHashMap<>(kept);
    changes.forEach(change -> values.put(change.key(), change.to()));
    return values;
  }

  /** The names of the stashes there were, newest first. */
  public List<String> stashes() {
    return kept.keySet().stream().filter(key -> key.is(PartKind.STASH)).map(PartKey::name).toList();
  }

  public Head head() {
    return GitState.head(kept);
  }

  Stream<List<String>> rows() {
    return Stream.of(
            changes.stream().map(c -> List.of(c.key().kind().name(), c.name(), c.from(), c.to())),
            kept.entrySet().stream()
                .map(e -> List.of(KEPT, e.getKey().kind().name(), e.getKey().name(), e.getValue())),
            notes.entrySet().stream()
                .flatMap(
                    e ->
                        e.getValue().stream()
                            .map(
                                key ->
                                    List.of(
                                        NOTE, key.kind().name(), key.name(), e.getKey().name()))))
        .flatMap(rows -> rows);
  }

  static SnapshotBody read(Path file) throws IOException {
    SnapshotBody body = new SnapshotBody(new ArrayList<>(), new LinkedHashMap<>(), new HashMap<>());
    RowFile.forEach(
        file,
        row -> {
          switch (row.get(0)) {
            case KEPT -> body.kept.put(key(row, 1), row.get(3));
            case NOTE ->
                body.notes
                    .computeIfAbsent(Note.valueOf(row.get(3)), unused -> new HashSet<>())
                    .add(key(row, 1));
            default -> body.changes.add(new PartChange(key(row, 0), row.get(2), row.get(3)));
          }
        });
    // Version 1 does not count its rows, but has this one after all the changes.
    if (!body.kept.containsKey(PartKey.HEAD)) {
      throw RowFile.damaged(file);
    }
    return body;
  }

  private static PartKey key(List<String> row, int at) {
    return new PartKey(PartKind.valueOf(row.get(at)), row.get(at + 1));
  }
}
