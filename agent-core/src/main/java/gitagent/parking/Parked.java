package gitagent.parking;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitWriter;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Uncommitted work that waits, outside the work tree, for an operation to end.
 *
 * @param base the commit that the work was made on; null before the first
 * @param absentDirectories directories that the work had deleted, and that parking made again
 */
public record Parked(
    Path directory,
    String operation,
    @Nullable String base,
    List<ParkedFile> files,
    List<RepoPath> absentDirectories) {
  static final String PACK = "objects.pack";
  private static final int VERSION = 1;
  private static final String MANIFEST = "manifest.json";

  /** A sentence that says what is parked and how it comes back, if anything is. */
  public static Optional<String> describe(Repo repo) {
    try {
      return find(repo).map(parked -> parked.sentence(repo.operation().isPresent()));
    } catch (Failure unreadable) {
      return Optional.of(unreadable.getMessage() + " " + unreadable.hint());
    }
  }

  public static Optional<Parked> find(Repo repo) {
    return find(repo.layout());
  }

  /** Reads only the git directory, so it also serves a worktree whose files are gone. */
  public static Optional<Parked> find(Layout layout) {
    Path directory = directory(layout);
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
            node.path("files").valueStream().map(ParkedFile::read).toList(),
            node.path("absent_directories")
                .valueStream()
                .map(name -> RepoPath.of(name.asText()))
                .toList()));
  }

  public List<String> paths() {
    return files.stream().map(file -> file.path().toString()).toList();
  }

  /** Puts the work back. If it fails, the work is still parked or, after a conflict, in a stash. */
  public void bringBack(GitWriter git) {
    try {
      new ParkedWorkRestore(this, git).run();
    } catch (IOException e) {
      throw stillParked(Failure.io("put a file back", e));
    } catch (Failure e) {
      throw e.code() == ErrorCode.GIT_FAILED || e.code() == ErrorCode.IO_FAILED
          ? stillParked(e)
          : e;
    }
  }

  private Failure stillParked(Failure cause) {
    return new Failure(
        ErrorCode.DIRTY_WORKTREE,
        "The "
            + operation
            + " has ended, but your uncommitted work is still parked. "
            + cause.getMessage(),
        "Mend that, then continue_operation brings it back.");
  }

  /** The same files and index entries, counted as work on the commit that HEAD is at now. */
  Parked madeOnHead(Repo repo) {
    String head = repo.require("HEAD");
    Map<RepoPath, Blob> blobs = TreeListing.blobs(repo, head, ParkedFile.paths(files));
    return new Parked(
        directory,
        operation,
        head,
        files.stream().map(file -> file.on(blobs.get(file.path()))).toList(),
        absentDirectories);
  }

  Parked without(List<ParkedFile> gone) {
    List<ParkedFile> rest = new ArrayList<>(files);
    rest.removeAll(Set.copyOf(gone));
    return new Parked(directory, operation, base, rest, absentDirectories);
  }

  void write() throws IOException {
    Path next = directory.resolve(MANIFEST + ".next");
    PrivateFiles.write(
        next,
        Json.write(
            Json.object()
                .with("version", VERSION)
                .with("operation", operation)
                .with("base", base)
                .with("files", files)
                .with("absent_directories", absentDirectories)));
    Files.move(next, directory.resolve(MANIFEST), StandardCopyOption.ATOMIC_MOVE);
  }

  /** The manifest goes first, so that a kill never leaves one that names missing files. */
  static void erase(Path directory) throws IOException {
    Files.deleteIfExists(directory.resolve(MANIFEST));
    PrivateFiles.erase(directory);
  }

  /** Removes the copies of a parking that did not get as far as its manifest. */
  static void tidy(Repo repo) {
    Path directory = directory(repo.layout());
    try {
      if (!Files.exists(directory.resolve(MANIFEST))) {
        erase(directory);
      }
    } catch (IOException left) {
      // The next parking removes them.
    }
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
