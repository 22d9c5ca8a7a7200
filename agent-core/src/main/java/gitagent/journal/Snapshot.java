package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.io.IOException;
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
record Snapshot(
    Path file, Label label, End end, boolean changed, boolean holdsWork, String operation) {
  enum End {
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
  record Body(List<Change> changes, Map<String, Node> files, List<String> stashes, Head head) {}

  private static final String KEPT = "kept";
  private static final Pattern NAME = Pattern.compile("\\d{10}\\.jsonl");

  String id() {
    return label.id();
  }

  /** Whether it is an undo or a redo that ran to its end. Half of one is just a change. */
  boolean isReversal() {
    return end == End.OK && !label.reverts().isEmpty();
  }

  /** Whether an undo has anything to do or to say about it. */
  boolean matters() {
    return changed || end == End.CUT_OFF || (end == End.OK && !label.stays().isEmpty());
  }

  /** Oldest first. */
  static List<Path> files(Vault vault) throws IOException {
    return Disk.list(vault.snapshots()).stream()
        .filter(file -> NAME.matcher(file.getFileName().toString()).matches())
        .toList();
  }

  /** All that are kept, oldest first. */
  static List<Snapshot> all(Vault vault) throws IOException {
    List<Snapshot> all = new ArrayList<>();
    for (Path file : files(vault)) {
      try {
        all.add(read(file));
      } catch (java.nio.file.NoSuchFileException expired) {
        // Another process has just removed it.
      }
    }
    return all;
  }

  static Optional<Snapshot> newest(Vault vault) throws IOException {
    List<Path> files = files(vault);
    return files.isEmpty() ? Optional.empty() : Optional.of(read(files.get(files.size() - 1)));
  }

  static Snapshot read(Path file) throws IOException {
    JsonNode header = Rows.header(file);
    return new Snapshot(
        file,
        Label.parse(header),
        End.valueOf(header.path("end").asText()),
        header.path("changed").asBoolean(),
        header.path("holds_work").asBoolean(),
        header.path("operation").asText());
  }

  /** The name of the next one. Numbers give the order, since clocks can go back. */
  static Path nextFile(Vault vault) throws IOException {
    List<Path> files = files(vault);
    long last =
        files.isEmpty()
            ? 0
            : Long.parseLong(files.get(files.size() - 1).getFileName().toString().substring(0, 10));
    return vault.snapshots().resolve(Long.toString(10_000_000_001L + last).substring(1) + ".jsonl");
  }

  void write(Vault vault, Before before, List<Change> changes) throws IOException {
    ObjectNode header =
        Json.fields(label)
            .put("end", end.name())
            .put("changed", changed)
            .put("holds_work", holdsWork)
            .put("operation", operation);
    Stream<List<String>> kept =
        before.values().entrySet().stream()
            .filter(
                e ->
                    e.getKey().is(Part.STASH)
                        || e.getKey().is(Part.HEAD)
                        || (e.getKey().is(Part.FILE) && !e.getValue().isEmpty()))
            .map(e -> List.of(KEPT, e.getKey().part().name(), e.getKey().name(), e.getValue()));
    Stream<List<String>> rows =
        changes.stream().map(c -> List.of(c.key().part().name(), c.name(), c.from(), c.to()));
    Rows.write(vault, file, header, Stream.concat(rows, kept));
  }

  Body body() throws IOException {
    List<Change> changes = new ArrayList<>();
    Map<Key, String> kept = new LinkedHashMap<>();
    Rows.forEach(
        file,
        row -> {
          if (row.get(0).equals(KEPT)) {
            kept.put(new Key(Part.valueOf(row.get(1)), row.get(2)), row.get(3));
          } else {
            changes.add(
                new Change(new Key(Part.valueOf(row.get(0)), row.get(1)), row.get(2), row.get(3)));
          }
        });
    Map<String, Node> files = new TreeMap<>();
    List<String> stashes = new ArrayList<>();
    kept.forEach(
        (key, value) -> {
          if (key.is(Part.FILE)) {
            files.put(key.name(), Node.parse(value));
          } else if (key.is(Part.STASH)) {
            stashes.add(key.name());
          }
        });
    changes.stream()
        .filter(c -> c.is(Part.FILE))
        .forEach(c -> files.put(c.name(), Node.parse(c.from())));
    return new Body(changes, files, stashes, GitParts.head(kept));
  }
}
