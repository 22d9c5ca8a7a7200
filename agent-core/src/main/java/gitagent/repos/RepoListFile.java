package gitagent.repos;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** The list on disk. It is replaced whole, so a reader never sees half of it. */
record RepoListFile(Path file) {
  private static final int VERSION = 1;

  List<RegisteredRepo> read() {
    JsonNode json;
    try {
      json = Json.parse(Files.readString(file));
    } catch (NoSuchFileException none) {
      return List.of();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    } catch (Failure e) {
      throw damaged(e.getMessage());
    }
    if (json.path("version").asInt() != VERSION || !json.path("repos").isArray()) {
      throw damaged("This git-agent reads version " + VERSION + ", with a list called repos.");
    }
    return json.path("repos")
        .valueStream()
        .map(this::entry)
        .sorted(Comparator.comparing(RegisteredRepo::name, String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  private RegisteredRepo entry(JsonNode json) {
    String path = json.path("path").asText();
    if (!json.path("name").isTextual() || path.contains("\0") || !Path.of(path).isAbsolute()) {
      throw damaged("Each entry needs a name and an absolute path.");
    }
    return new RegisteredRepo(json.path("name").asText(), Path.of(path));
  }

  /** Edits the list under a lock, so that two commands at once both count. */
  void update(Consumer<List<RegisteredRepo>> edit) {
    // A file lock keeps other processes out, but a second thread of this process would get an
    // exception, so threads take turns here.
    synchronized (RepoListFile.class) {
      try (FileChannel lock = PrivateFiles.open(file.resolveSibling("repos.lock"))) {
        lock.lock();
        List<RegisteredRepo> all = new ArrayList<>(read());
        edit.accept(all);
        PrivateFiles.replace(
            file, Json.write(Json.object("version", VERSION, "repos", all)) + "\n");
      } catch (IOException e) {
        throw Failure.io("write " + file, e);
      }
    }
  }

  private Failure damaged(String why) {
    return new Failure(
        ErrorCode.INVALID_SETTINGS,
        "Could not read the list of repositories in " + file + ". " + why,
        "Correct the file, or move it away and add the repositories again.");
  }
}
