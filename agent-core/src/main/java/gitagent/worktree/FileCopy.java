package gitagent.worktree;

import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.Transition;
import gitagent.host.FileModes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A file or link of the work tree that is kept in a plain file of ours, as parked work and stash
 * notes keep them.
 *
 * @param copy holds the file's raw bytes, or the link's target
 * @param mode the file's permissions, or {@link #LINK}
 */
public record FileCopy(Path copy, String mode) {
  public static final String LINK = "link";

  /** Copies out the file or link at a path. It fails if that could not be put back exactly. */
  public static FileCopy take(Repo repo, RepoPath path, Path copy) throws IOException {
    WorkTree workTree = new WorkTree(repo.root());
    BasicFileAttributes stat = workTree.stat(path);
    if (stat == null || !workTree.canSave(path, stat, Long.MAX_VALUE)) {
      throw new IOException(path + " cannot be read and saved");
    }
    if (stat.isSymbolicLink()) {
      PrivateFiles.write(copy, Files.readSymbolicLink(workTree.locate(path)).toString());
      return new FileCopy(copy, LINK);
    }
    try (OutputStream out = PrivateFiles.create(copy)) {
      Files.copy(workTree.locate(path), out);
    }
    return new FileCopy(copy, FileModes.of(stat));
  }

  /** What was at the path. */
  public FileState state(ObjectFormat format) throws IOException {
    return mode.equals(LINK)
        ? new FileState(FileState.Kind.LINK, "", Files.readString(copy))
        : new FileState(FileState.Kind.FILE, mode, WorkTree.hash(copy, format).hex());
  }

  /**
   * Puts each copy in place of whatever file is at its path, and deletes the files at other paths.
   * Directories give way to a copy only if no file is left in them.
   */
  public static void restore(
      Repo repo, Map<RepoPath, FileCopy> copies, Collection<RepoPath> deleted) throws IOException {
    ObjectFormat format = ObjectFormat.of(repo);
    WorkTree workTree = new WorkTree(repo.root());
    Map<RepoPath, Transition<FileState>> changes = new HashMap<>();
    Map<ObjectId, Path> sources = new HashMap<>();
    for (RepoPath path : deleted) {
      if (workTree.hasFile(path)) {
        changes.put(path, new Transition<>(workTree.read(path, format), FileState.ABSENT));
      }
    }
    for (Map.Entry<RepoPath, FileCopy> file : copies.entrySet()) {
      List<RepoPath> below = new ArrayList<>();
      workTree.walk(file.getKey(), below, new ArrayList<>());
      for (RepoPath path : below) {
        if (workTree.isDirectory(path)) {
          changes.putIfAbsent(
              path, new Transition<>(workTree.read(path, format), FileState.ABSENT));
        }
      }
      FileState saved = file.getValue().state(format);
      changes.put(file.getKey(), new Transition<>(workTree.read(file.getKey(), format), saved));
      if (saved.is(FileState.Kind.FILE)) {
        sources.put(saved.id(), file.getValue().copy);
      }
    }
    try (Scratch scratch = Scratch.inside(repo.layout())) {
      new FileRestore(
              repo, repo.root(), changes, id -> Objects.requireNonNull(sources.get(id)), scratch)
          .apply();
    }
  }
}
