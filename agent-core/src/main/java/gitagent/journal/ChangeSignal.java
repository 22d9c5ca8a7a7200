package gitagent.journal;

import gitagent.git.Layout;
import gitagent.host.Cancellation;
import gitagent.host.Platform;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Waits until a repository may have changed. Where the system reports changes, waiting costs
 * nothing. Elsewhere, and once it refuses to report on more folders, the wait ends by the clock.
 */
final class ChangeSignal implements AutoCloseable {
  /** Some file systems, such as network ones, report nothing and do not say so. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private static final Duration POLLING = Duration.ofSeconds(2);

  /** A command that writes many files becomes one entry, unless it goes on for longer than this. */
  private static final Duration LONGEST_BURST = Duration.ofMillis(1_500);

  private static final long QUIET_MILLIS = 300;
  private static final long CANCEL_MILLIS = 100;

  private final Layout layout;
  private final Cancellation cancellation;
  private final Map<Path, WatchKey> keys = new HashMap<>();
  private @Nullable WatchService service;

  ChangeSignal(Layout layout, Cancellation cancellation) {
    this.layout = layout;
    this.cancellation = cancellation;
    try {
      service =
          Platform.CURRENT.reportsFileChanges()
              ? layout.root().getFileSystem().newWatchService()
              : null;
    } catch (IOException noneLeft) {
      service = null;
    }
  }

  /** Listens to these folders and to git's own, and says whether any of them is new. */
  boolean listenTo(List<Path> folders) throws IOException {
    boolean anyNew = false;
    for (Path folder : folders) {
      anyNew |= listenTo(folder);
    }
    return anyNew;
  }

  private boolean listenTo(Path folder) throws IOException {
    WatchKey key = keys.get(folder);
    if (service == null || (key != null && key.isValid())) {
      return false;
    }
    try {
      keys.put(
          folder,
          folder.register(
              service,
              StandardWatchEventKinds.ENTRY_CREATE,
              StandardWatchEventKinds.ENTRY_DELETE,
              StandardWatchEventKinds.ENTRY_MODIFY));
      return true;
    } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException goneOrClosed) {
      return false;
    } catch (IOException noneLeft) {
      close();
      return false;
    }
  }

  void await() throws IOException {
    if (listenTo(gitFolders())) {
      return;
    }
    WatchService events = service;
    if (events == null) {
      pause(POLLING, cancellation);
      return;
    }
    long started = System.nanoTime();
    while (!next(events)) {
      if (System.nanoTime() - started > LONGEST_WAIT.toNanos()) {
        return;
      }
    }
    long first = System.nanoTime();
    boolean busy = true;
    while (busy && System.nanoTime() - first < LONGEST_BURST.toNanos()) {
      busy = next(events);
    }
    keys.values().removeIf(key -> !key.isValid());
  }

  /** A wait that notices soon if it is cancelled. */
  static void pause(Duration time, Cancellation cancellation) {
    for (int i = 0; i < time.toMillis() / CANCEL_MILLIS; i++) {
      cancellation.pause(Duration.ofMillis(CANCEL_MILLIS));
    }
  }

  private boolean next(WatchService events) {
    try {
      for (int i = 0; i < QUIET_MILLIS / CANCEL_MILLIS; i++) {
        cancellation.check();
        WatchKey key = events.poll(CANCEL_MILLIS, TimeUnit.MILLISECONDS);
        if (key != null) {
          key.pollEvents();
          key.reset();
          return true;
        }
      }
      return false;
    } catch (InterruptedException e) {
      throw Cancellation.interrupted();
    }
  }

  private List<Path> gitFolders() throws IOException {
    List<Path> folders =
        new ArrayList<>(
            List.of(
                layout.gitDir(),
                layout.gitDir().resolve("reftable"),
                layout.commonDir(),
                layout.commonDir().resolve("reftable"),
                layout.commonDir().resolve("refs")));
    for (int at = folders.size() - 1; at < folders.size(); at++) {
      try {
        PrivateFiles.list(folders.get(at)).stream()
            .filter(Files::isDirectory)
            .forEach(folders::add);
      } catch (NoSuchFileException emptied) {
        // Git removes a folder of refs with its last ref.
      }
    }
    return folders;
  }

  @Override
  public void close() throws IOException {
    if (service != null) {
      service.close();
      service = null;
    }
  }
}
