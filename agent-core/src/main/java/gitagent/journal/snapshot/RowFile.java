package gitagent.journal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.journal.log.JournalPaths;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A stored document: a JSON object on the first line, then an array of strings on each line. */
final class RowFile {
  private RowFile() {}

  /** Writes it whole or not at all. */
  static void write(JournalPaths journal, Path file, JsonNode header, Stream<List<String>> rows)
      throws IOException {
    Path draft = journal.temporary();
    try (OutputStream out = PrivateFiles.create(draft)) {
      out.write((Json.write(header) + "\n").getBytes(UTF_8));
      for (Iterator<List<String>> all = rows.iterator(); all.hasNext(); ) {
        out.write((Json.write(Json.of(all.next())) + "\n").getBytes(UTF_8));
      }
    }
    PrivateFiles.publish(draft, file);
    PrivateFiles.sync(Objects.requireNonNull(file.getParent()));
  }

  static JsonNode header(Path file) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(file)) {
      return parse(file, Objects.requireNonNullElse(in.readLine(), ""));
    }
  }

  static void forEach(Path file, Consumer<List<String>> action) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(file)) {
      in.readLine();
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        action.accept(strings(parse(file, line)));
      }
    }
  }

  static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static JsonNode parse(Path file, String line) {
    try {
      return Json.parse(line);
    } catch (Failure malformed) {
      throw new Failure(
          ErrorCode.SNAPSHOT_FAILED,
          file + " is damaged.",
          "Move that file away to go on. The change that it records can then not be undone.");
    }
  }
}
