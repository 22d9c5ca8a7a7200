package gitagent.journal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.git.Head;
import gitagent.git.RepoPath;
import gitagent.journal.log.JournalPaths;
import gitagent.text.Json;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A change that has ended, with all that is needed to take it back. Its body is read on demand.
 *
 * @param changed whether anything of the user's differs afterwards
 * @param holdsWork whether it may be the only copy of something
 * @param operation the merge or rebase under way afterwards; empty if none
 */
public record Snapshot(
    Path file,
    SnapshotOrigin origin,
    End end,
    boolean changed,
    boolean holdsWork,
    String operation) {
  public enum End {
    OK,
    FAILED,
    CUT_OFF
  }

  /**
   * What it changed and what it saved.
   *
   * @param files every saved file as it was, changed or not
   * @param stashes the names of the stashes there were, newest first
   */
  public record Body(
      List<PartChange> changes, Map<RepoPath, FileState> files, List<String> stashes, Head head) {}

  private static final String KEPT = "kept";
  private static final Pattern NAME = Pattern.compile("\\d{10}\\.jsonl");

  public String id() {
    return origin.id();
  }

  /**
   * Whether it is an undo or a redo that ran to its end. One that failed or was cut off has not
   * taken its request back, so it counts as an ordinary change.
   */
  public boolean isReversal() {
    return end == End.OK && !origin.reverts().isEmpty();
  }

  /** Whether an undo has anything to do or to say about it. */
  public boolean matters() {
    return changed || end == End.CUT_OFF || (end == End.OK && !origin.stays().isEmpty());
  }

  /** The files of the snapshots, oldest first. */
  static List<Path> files(JournalPaths journal) throws IOException {
    return PrivateFiles.list(journal.snapshots()).stream()
        .filter(file -> NAME.matcher(file.getFileName().toString()).matches())
        .toList();
  }

  /** All that are kept, oldest first. */
  public static List<Snapshot> all(JournalPaths journal) throws IOException {
    List<Snapshot> all = new ArrayList<>();
    for (Path file : files(journal)) {
      try {
        all.add(read(file));
      } catch (NoSuchFileException expired) {
        // Another process has just removed it.
      }
    }
    return all;
  }

  static Optional<Snapshot> newest(JournalPaths journal) throws IOException {
    List<Path> files = files(journal);
    return files.isEmpty() ? Optional.empty() : Optional.of(read(files.get(files.size() - 1)));
  }

  static Snapshot read(Path file) throws IOException {
    JsonNode header = RowFile.header(file);
    return new Snapshot(
        file,
        SnapshotOrigin.parse(header),
        End.valueOf(header.path("end").asText()),
        header.path("changed").asBoolean(),
        header.path("holds_work").asBoolean(),
        header.path("operation").asText());
  }

  /** The name of the next one. Numbers give the order, since clocks can go back. */
  static Path nextFile(JournalPaths journal) throws IOException {
    List<Path> files = files(journal);
    long last =
        files.isEmpty()
            ? 0
            : Long.parseLong(files.get(files.size() - 1).getFileName().toString().substring(0, 10));
    return journal
        .snapshots()
        .resolve(Long.toString(10_000_000_001L + last).substring(1) + ".jsonl");
  }

  public void write(JournalPaths journal, StateBefore before, List<PartChange> changes)
      throws IOException {
    ObjectNode header =
        Json.fields(origin)
            .put("end", end.name())
            .put("changed", changed)
            .put("holds_work", holdsWork)
            .put("operation", operation);
    Stream<List<String>> kept =
        before.values().entrySet().stream()
            .filter(
                e ->
                    e.getKey().is(PartKind.STASH)
                        || e.getKey().is(PartKind.HEAD)
                        || (e.getKey().is(PartKind.FILE) && !e.getValue().isEmpty()))
            .map(e -> List.of(KEPT, e.getKey().kind().name(), e.getKey().name(), e.getValue()));
    Stream<List<String>> rows =
        changes.stream().map(c -> List.of(c.key().kind().name(), c.name(), c.from(), c.to()));
    RowFile.write(journal, file, header, Stream.concat(rows, kept));
  }

  public Body body() throws IOException {
    List<PartChange> changes = new ArrayList<>();
    Map<PartKey, String> kept = new LinkedHashMap<>();
    RowFile.forEach(
        file,
        row -> {
          if (row.get(0).equals(KEPT)) {
            kept.put(new PartKey(PartKind.valueOf(row.get(1)), row.get(2)), row.get(3));
          } else {
            changes.add(
                new PartChange(
                    new PartKey(PartKind.valueOf(row.get(0)), row.get(1)), row.get(2), row.get(3)));
          }
        });
    Map<RepoPath, FileState> files = new TreeMap<>();
    List<String> stashes = new ArrayList<>();
    kept.forEach(
        (key, value) -> {
          if (key.is(PartKind.FILE)) {
            files.put(key.path(), FileState.parse(value));
          } else if (key.is(PartKind.STASH)) {
            stashes.add(key.name());
          }
        });
    changes.stream()
        .filter(c -> c.is(PartKind.FILE))
        .forEach(c -> files.put(c.path(), c.file().from()));
    return new Body(changes, files, stashes, GitState.head(kept));
  }
}
