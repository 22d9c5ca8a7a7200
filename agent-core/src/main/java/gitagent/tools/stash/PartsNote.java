package gitagent.tools.stash;

import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.text.Json;
import gitagent.tools.part.SetVersions;
import gitagent.worktree.FileCopy;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files of a stash of some lines: each as it was whole, and what the stash left of it. While
 * they are still like that, the lines go back with no merge, which git could not do between
 * neighbouring lines. It is {@code parts.json} in the stash's note, beside a copy of each file.
 */
record PartsNote(Path folder, List<Part> parts) {
  private static final String FILE = "parts.json";

  /** Both states are stored {@link FileState}s. */
  private record Part(String path, String whole, String left) {}

  static void write(Repo repo, Map<RepoPath, SetVersions.NewText> files) throws IOException {
    Path folder = StashNote.folderOf(repo, null);
    List<Part> parts = new ArrayList<>();
    for (Map.Entry<RepoPath, SetVersions.NewText> file : files.entrySet()) {
      FileState whole = file.getValue().before();
      if (whole.isLeaf()) {
        FileCopy.take(repo, file.getKey(), folder.resolve("part-" + parts.size()));
      }
      parts.add(
          new Part(file.getKey().toString(), whole.stored(), file.getValue().after(repo).stored()));
    }
    PrivateFiles.write(folder.resolve(FILE), Json.write(Json.of(parts)));
  }

  static Optional<PartsNote> read(Repo repo, Stash stash) throws IOException {
    Path folder = StashNote.folderOf(repo, stash.hash());
    if (!Files.exists(folder.resolve(FILE))) {
      return Optional.empty();
    }
    List<Part> parts =
        Json.parse(Files.readString(folder.resolve(FILE)))
            .valueStream()
            .map(
                part ->
                    new Part(
                        part.path("path").asText(),
                        part.path("whole").asText(),
                        part.path("left").asText()))
            .toList();
    return Optional.of(new PartsNote(folder, parts));
  }

  /** Makes the files whole again, and says whether it did. It does nothing if one has changed. */
  boolean restore(Repo repo) throws IOException {
    Map<RepoPath, FileCopy> copies = new HashMap<>();
    List<RepoPath> deleted = new ArrayList<>();
    for (int at = 0; at < parts.size(); at++) {
      Part part = parts.get(at);
      RepoPath path = RepoPath.of(part.path);
      FileState whole = FileState.parse(part.whole);
      if (!new WorkTree(repo.root()).read(path, ObjectFormat.of(repo)).stored().equals(part.left)) {
        return false;
      } else if (whole.isLeaf()) {
        copies.put(path, new FileCopy(folder.resolve("part-" + at), whole.mode()));
      } else {
        deleted.add(path);
      }
    }
    FileCopy.restore(repo, copies, deleted);
    return true;
  }
}
