package gitagent.journal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Disk;
import gitagent.journal.log.JournalPaths;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A stored document: a JSON object on the first line, then an array of strings on each line. The
 * object says how many lines follow, so that a file which was cut short is not taken for whole.
 */
public final class RowFile {
  /** Version 1 has no such field, and does not count its rows. */
  public static final int VERSION = 2;

  private RowFile() {}

  /** Writes it whole or not at all. */
  public static void write(
      JournalPaths journal, Path file, ObjectNode header, Stream<List<String>> rows)
      throws IOException {
    List<List<String>> all = rows.toList();
    Path draft = journal.temporary();
    try (OutputStream out = PrivateFiles.create(draft)) {
      out.write(
          (Json.write(header.put("version", VERSION).put("rows", all.size())) + "\n")
              .getBytes(UTF_8));
      for (List<String> row : all) {
        out.write((Json.write(Json.of(row)) + "\n").getBytes(UTF_8));
      }
    }
    PrivateFiles.publish(draft, file);
    Disk.sync(Objects.requireNonNull(file.getParent()));
  }

  /** Makes something of the first line. */
  public static <T> T header(Path file, Function<JsonNode, T> reader) throws IOException {
    JsonNode header;
    try (BufferedReader in = open(file)) {
      header = header(file, in);
    }
    try {
      return reader.apply(header);
    } catch (RuntimeException malformed) {
      throw damaged(file);
    }
  }

  public static void forEach(Path file, Consumer<List<String>> action) throws IOException {
    try (BufferedReader in = open(file)) {
      JsonNode header = header(file, in);
      long count = 0;
      for (String line = in.readLine(); line != null; line = in.readLine(), count++) {
        try {
          action.accept(strings(Json.parse(line)));
        } catch (RuntimeException malformed) {
          throw damaged(file);
        }
      }
      if (count != header.path("rows").asLong(count)) {
        throw damaged(file);
      }
    }
  }

  public static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  public static Failure damaged(Path file) {
    return new Failure(
        ErrorCode.SNAPSHOT_FAILED,
        file + " is damaged, so nothing was touched.",
        "Move that file away to go on. The change that it records can then not be undone.");
  }

  private static BufferedReader open(Path file) throws IOException {
    return new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8));
  }

  private static JsonNode header(Path file, BufferedReader in) throws IOException {
    JsonNode header;
    try {
      header = Json.parse(Objects.requireNonNullElse(in.readLine(), ""));
    } catch (Failure malformed) {
      throw damaged(file);
    }
    if (header.path("version").asInt(1) > VERSION) {
      throw new Failure(
          ErrorCode.SNAPSHOT_FAILED,
          "A newer git-agent wrote " + file + ".",
          "Upgrade git-agent to read it.");
    }
    return header;
  }
}
