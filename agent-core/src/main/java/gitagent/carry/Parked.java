package gitagent.carry;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Uncommitted work that waits, outside the work tree, for an operation to end. */
public final class Parked {
  static final int VERSION = 1;
  static final String MANIFEST = "manifest.json";

  final Path directory;
  final String operation;

  /** The commit that the work was made on; null before the first. */
  final @Nullable String base;

  final List<ParkedFile> files;

  Parked(Path directory, String operation, @Nullable String base, List<ParkedFile> files) {
    this.directory = directory;
    this.operation = operation;
    this.base = base;
    this.files = files;
  }

  /** A sentence that says what is parked and how it comes back, if anything is. */
  public static Optional<String> describe(Repo repo) {
    try {
      return find(repo).map(parked -> parked.sentence(repo.operation().isPresent()));
    } catch (Failure unreadable) {
      return Optional.of(unreadable.getMessage() + " " + unreadable.hint());
    }
  }

  public static Optional<Parked> find(Repo repo) {
    Path directory = directory(repo.layout());
    Path manifest = directory.resolve(MANIFEST);
    if (!Files.exists(manifest)) {
      return Optional.empty();
    }
    JsonNode node;
    try {
      node = Json.parse(Files.readString(manifest));
    } catch (IOException | Failure e) {
      throw unreadable(directory, "is damaged");
    }
    if (node.path("version").asInt() != VERSION) {
      throw unreadable(directory, "was written by another version of git-agent");
    }
    return Optional.of(
        new Parked(
            directory,
            node.path("operation").asText(),
            node.path("base").textValue(),
            node.path("files").valueStream().map(ParkedFile::read).toList()));
  }

  public List<String> paths() {
    return files.stream().map(ParkedFile::path).toList();
  }

  static Path directory(Layout layout) {
    return layout.workState().resolve("parked");
  }

  private String sentence(boolean underWay) {
    return "Uncommitted work in "
        + Words.list(paths(), 5)
        + " was parked for a "
        + operation
        + (underWay
            ? ". It comes back after continue_operation or abort_operation."
            : ", which has ended. continue_operation brings it back.");
  }

  private static Failure unreadable(Path directory, String why) {
    return new Failure(
        ErrorCode.INVALID_STATE,
        "The list of parked work in " + directory + " " + why + ".",
        "The numbered files there hold the work; `git-agent undo` may restore it too.");
  }
}
