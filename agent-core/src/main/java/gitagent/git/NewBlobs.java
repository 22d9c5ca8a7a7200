package gitagent.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** File contents that a plan has worked out, and that its action has yet to store. */
public final class NewBlobs {
  private final ObjectFormat format;
  private final Map<ObjectId, byte[]> contents = new HashMap<>();

  public NewBlobs(Repo repo) {
    format = ObjectFormat.of(repo);
  }

  /** Takes a text that has one char for each byte. */
  public Blob add(String mode, String raw) {
    byte[] bytes = raw.getBytes(ISO_8859_1);
    ObjectId id = format.blobOf(bytes);
    contents.put(id, bytes);
    return new Blob(mode, id);
  }

  /** Writes them all as objects, exactly as they are. */
  public void store(Repo repo) {
    if (contents.isEmpty()) {
      return;
    }
    try (Scratch scratch = new Scratch(repo)) {
      List<String> files = new ArrayList<>();
      for (Map.Entry<ObjectId, byte[]> blob : contents.entrySet()) {
        files.add(Files.write(scratch.file(blob.getKey().hex()), blob.getValue()).toString());
      }
      repo.text(
          GitCommand.of("hash-object", "-w", "--no-filters", "--stdin-paths")
              .input(String.join("\n", files) + "\n"));
    } catch (IOException e) {
      throw Failure.io("write a temporary file", e);
    }
  }
}
