package gitagent.journal.snapshot;

import gitagent.git.Blob;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.Cancellation;
import gitagent.host.Disk;
import gitagent.journal.log.JournalPaths;
import gitagent.worktree.FileRestore;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Raw file bytes, stored once each. Their id is the one that git would give the same bytes, so a
 * file that equals a committed blob needs no copy.
 */
public final class ContentStore {
  private static final int SYNCS_AT_ONCE = 16;

  private final JournalPaths journal;
  private final ObjectFormat format;
  private final Map<ObjectId, Path> unpublished = new HashMap<>();

  private long added;

  public ContentStore(Repo repo) {
    journal = new JournalPaths(repo.layout());
    format = ObjectFormat.of(repo);
  }

  public ObjectFormat format() {
    return format;
  }

  /**
   * Reads what is at a path and, if it is a file, keeps its bytes. They are safe after {@link
   * #publish}.
   *
   * @param blob an object that git has; a file with the same bytes is not copied
   */
  public FileState save(WorkTree workTree, RepoPath path, long limit, @Nullable ObjectId blob)
      throws IOException {
    FileState state = workTree.read(path, format, limit);
    if (!state.is(FileState.Kind.FILE) || state.id().equals(blob) || has(state)) {
      return state;
    }
    Path copy = journal.temporary();
    ObjectId id;
    try (OutputStream out = PrivateFiles.create(copy)) {
      id = WorkTree.copy(workTree.locate(path), format, out);
    }
    added += Files.size(copy);
    unpublished.put(id, copy);
    return new FileState(FileState.Kind.FILE, state.mode(), id.hex());
  }

  /** Keeps a text of our own, like a file's bytes. */
  ObjectId save(String text) throws IOException {
    ObjectId id = format.blobOf(text);
    if (!Files.exists(locate(id))) {
      Path copy = journal.temporary();
      PrivateFiles.write(copy, text);
      added += Files.size(copy);
      unpublished.put(id, copy);
    }
    return id;
  }

  /** Whether it is a file whose bytes are kept here. */
  public boolean has(FileState state) {
    return state.is(FileState.Kind.FILE)
        && (unpublished.containsKey(state.id()) || Files.exists(path(state.id())));
  }

  /** Where kept bytes can be read, published or not. */
  public Path locate(ObjectId id) {
    return unpublished.getOrDefault(id, path(id));
  }

  /** Keeps the files that a checkout of these blobs would write, with git's conversions. */
  public Map<RepoPath, FileState> saveCheckedOut(Repo repo, Map<RepoPath, Blob> files)
      throws IOException {
    Map<RepoPath, FileState> states = new TreeMap<>();
    if (!files.isEmpty()) {
      Path copy = PrivateFiles.directory(journal.temporary());
      FileRestore.checkOut(repo, files, copy);
      WorkTree checkout = new WorkTree(copy);
      for (Map.Entry<RepoPath, Blob> file : files.entrySet()) {
        states.put(
            file.getKey(), save(checkout, file.getKey(), Long.MAX_VALUE, file.getValue().id()));
      }
      PrivateFiles.erase(copy);
    }
    return states;
  }

  private Path path(ObjectId id) {
    return journal.content(id);
  }

  /** Makes what was added since the last time durable, and gives its size. */
  public long publish() throws IOException {
    if (unpublished.isEmpty()) {
      return 0;
    }
    // Syncs that wait together share one flush of the disk; in a row, each would pay for its own.
    ExecutorService pool = Executors.newFixedThreadPool(SYNCS_AT_ONCE);
    try {
      List<Future<?>> syncs = new ArrayList<>();
      unpublished.forEach(
          (id, copy) ->
              syncs.add(
                  pool.submit(
                      () -> {
                        PrivateFiles.publish(copy, path(id));
                        return id;
                      })));
      for (Future<?> sync : syncs) {
        sync.get();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException io ? io : new IOException(e);
    } catch (InterruptedException e) {
      throw Cancellation.interrupted();
    } finally {
      pool.shutdownNow();
    }
    Disk.sync(journal.contents());
    unpublished.clear();
    long size = added;
    added = 0;
    return size;
  }
}
