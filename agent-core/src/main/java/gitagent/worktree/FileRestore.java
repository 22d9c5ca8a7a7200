package gitagent.worktree;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import gitagent.git.Transition;
import gitagent.host.Disk;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Writes files back in two stages: all of them aside and checked, then each into its place. */
public final class FileRestore {
  /** Finds the saved copy of a file's bytes. Where none exists, git's blob of that id is used. */
  public interface Copies {
    Path of(ObjectId id);
  }

  private final ObjectFormat format;
  private final Path root;
  private final NavigableMap<RepoPath, Transition<FileState>> changes;
  private final Map<RepoPath, Path> drafts = new HashMap<>();

  /**
   * Does the first stage, which touches nothing of the user's.
   *
   * @param changes for each path below the root, what must be there now and what is to be there
   * @param scratch holds the drafts, and so must stay open until {@link #apply} is done
   */
  public FileRestore(
      Repo repo,
      Path root,
      Map<RepoPath, Transition<FileState>> changes,
      Copies copies,
      Scratch scratch)
      throws IOException {
    format = ObjectFormat.of(repo);
    this.root = root;
    this.changes = new TreeMap<>(changes);
    Map<Path, FileState> states = new LinkedHashMap<>();
    this.changes.forEach(
        (path, change) -> {
          if (change.to().isLeaf()) {
            Path draft = scratch.file("draft-" + drafts.size());
            drafts.put(path, draft);
            states.put(draft, change.to());
          }
        });
    write(repo, states, copies);
  }

  /**
   * Moves the drafts into place. It changes nothing if any file is not as it was expected to be.
   */
  public void apply() throws IOException {
    WorkTree before = new WorkTree(root);
    for (Map.Entry<RepoPath, Transition<FileState>> entry : changes.entrySet()) {
      Transition<FileState> change = entry.getValue();
      if ((change.from().isLeaf() || change.to().isLeaf())
          && !before.read(entry.getKey(), format).equals(change.from())) {
        throw new Failure(
            ErrorCode.CHANGED_SINCE,
            entry.getKey() + " was edited while it was being restored, and is left as it is.",
            "`git-agent undo` takes back the part that ran.");
      }
    }
    for (Map.Entry<RepoPath, Transition<FileState>> entry : changes.descendingMap().entrySet()) {
      clear(entry.getKey().in(root), entry.getValue());
    }
    Map<Path, FileState> directories = new LinkedHashMap<>();
    for (Map.Entry<RepoPath, Transition<FileState>> entry : changes.entrySet()) {
      Path path = entry.getKey().in(root);
      Path draft = drafts.get(entry.getKey());
      if (draft != null) {
        Files.createDirectories(path.getParent());
        Disk.replace(draft, path);
      } else if (entry.getValue().to().is(FileState.Kind.DIRECTORY)) {
        directories.put(Files.createDirectories(path), entry.getValue().to());
      }
    }
    // Their permissions come last, since they may forbid writing in the directory.
    for (Map.Entry<Path, FileState> directory : directories.entrySet()) {
      directory.getValue().applyMode(directory.getKey());
    }
  }

  /** Removes what a rename would not replace. A directory that holds anything stays. */
  private static void clear(Path path, Transition<FileState> change) throws IOException {
    if (change.from().isLeaf() && !change.to().isLeaf()) {
      Disk.delete(path);
    } else if (change.from().is(FileState.Kind.DIRECTORY)
        && !change.to().is(FileState.Kind.DIRECTORY)
        && PrivateFiles.list(path).isEmpty()) {
      Disk.delete(path);
    }
  }

  /** Makes each file or link at its path, from the saved bytes or from git's equal blob. */
  public static void write(Repo repo, Map<Path, FileState> states, Copies copies)
      throws IOException {
    Map<Path, String> blobs = new LinkedHashMap<>();
    for (Map.Entry<Path, FileState> entry : states.entrySet()) {
      FileState state = entry.getValue();
      if (state.is(FileState.Kind.LINK)) {
        Disk.link(entry.getKey(), state.content(), repo.environment(), repo.cancellation());
      } else if (Files.exists(copies.of(state.id()))) {
        Files.copy(copies.of(state.id()), entry.getKey());
      } else {
        blobs.put(entry.getKey(), state.content());
      }
    }
    if (!blobs.isEmpty()) {
      GitCommand read =
          GitCommand.of("cat-file", "--batch=%(objectsize)")
              .variable("GIT_NO_REPLACE_OBJECTS", "1")
              .input(RawRecords.feed(blobs.values(), '\n'));
      repo.read(read, out -> unpack(new BufferedInputStream(out), blobs.keySet()));
    }
    for (Map.Entry<Path, FileState> entry : states.entrySet()) {
      FileState state = entry.getValue();
      if (state.is(FileState.Kind.FILE)) {
        if (!Files.exists(entry.getKey())
            || !WorkTree.hash(entry.getKey(), ObjectFormat.of(repo)).equals(state.id())) {
          Files.deleteIfExists(entry.getKey());
          throw new Failure(
              ErrorCode.SNAPSHOT_FAILED,
              "The saved content "
                  + state.content()
                  + " is missing or damaged, so nothing was changed.",
              "Other files can be copied out with `git-agent undo ID --path PATH --to DIR`.");
        }
        state.applyMode(entry.getKey());
      }
    }
  }

  /** Writes files below a directory as a checkout of these blobs would, with git's conversions. */
  public static void checkOut(Repo repo, Map<RepoPath, Blob> files, Path directory) {
    if (!files.isEmpty()) {
      try (ScratchIndex index = new ScratchIndex(repo, new Scratch(repo))) {
        repo.text(index.on(IndexWriter.plain(repo, files.keySet(), files, "--no-split-index")));
        repo.text(
            index.on(GitCommand.of("checkout-index", "--all", "--prefix=" + directory + "/")));
      }
    }
  }

  private static boolean unpack(InputStream batch, Set<Path> files) throws IOException {
    byte[] buffer = new byte[64 * 1024];
    for (Path file : files) {
      StringBuilder header = new StringBuilder();
      for (int c = batch.read(); c >= 0 && c != '\n'; c = batch.read()) {
        header.append((char) c);
      }
      if (!header.toString().matches("\\d+")) {
        continue;
      }
      try (OutputStream out = PrivateFiles.create(file)) {
        for (long left = Long.parseLong(header.toString()); left > 0; left -= buffer.length) {
          out.write(buffer, 0, batch.readNBytes(buffer, 0, (int) Math.min(left, buffer.length)));
        }
      }
      batch.skipNBytes(1);
    }
    return true;
  }
}
