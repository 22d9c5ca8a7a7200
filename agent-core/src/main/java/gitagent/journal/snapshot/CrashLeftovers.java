package gitagent.journal.snapshot;

import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.Platform;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a killed change can leave behind: a git that is still running, or that git's locks. */
public final class CrashLeftovers {
  /** A change seldom runs longer, so a git or a lock that is dated later is someone else's. */
  private static final Duration USUAL_RUN = Duration.ofMinutes(2);

  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** The start time of a process is known only to the second, and a live lock is held briefly. */
  private static final Duration SLACK = Duration.ofSeconds(1);

  private final Repo repo;
  private final Instant began;

  public CrashLeftovers(Repo repo, SnapshotOrigin cutOff) {
    this.repo = repo;
    began = cutOff.time();
  }

  /** Gives a git that outlived its parent a moment to end, so that its work is recorded. */
  void settle() {
    long started = System.nanoTime();
    while (System.nanoTime() - started < PATIENCE.toNanos()
        && gitStarted(began.minus(SLACK), began.plus(USUAL_RUN))) {
      repo.cancellation().pause(PAUSE);
    }
  }

  /** Git's lock files that date from the change and that no running git can own. */
  public List<Path> locks() throws IOException {
    Layout layout = repo.layout();
    Set<Path> candidates = new TreeSet<>();
    for (String name :
        List.of("config.lock", "packed-refs.lock", "packed-refs.new", "logs/refs/stash.lock")) {
      candidates.add(layout.commonDir().resolve(name));
    }
    for (Path directory : List.of(layout.commonDir(), layout.gitDir())) {
      WorkTree tree = new WorkTree(directory);
      List<RepoPath> refs = new ArrayList<>();
      tree.walk(RepoPath.of("refs"), refs, new ArrayList<>());
      tree.walk(RepoPath.of("reftable"), refs, new ArrayList<>());
      refs.stream()
          .filter(ref -> ref.raw().endsWith(".lock"))
          .map(tree::locate)
          .forEach(candidates::add);
    }
    PrivateFiles.list(layout.gitDir()).stream()
        .filter(file -> file.getFileName().toString().matches("(index|[A-Z_]+)\\.lock"))
        .forEach(candidates::add);
    List<Path> locks = new ArrayList<>();
    for (Path lock : candidates) {
      try {
        Instant made = time(lock);
        if (made.isAfter(began) && made.isBefore(began.plus(USUAL_RUN))) {
          if (made.plus(SLACK).isAfter(Instant.now())) {
            repo.cancellation().pause(SLACK);
          }
          if (time(lock).equals(made) && !gitStarted(Instant.MIN, made.plus(SLACK))) {
            locks.add(lock);
          }
        }
      } catch (NoSuchFileException released) {
        // A lock that is gone is in nobody's way.
      }
    }
    return locks;
  }

  private static Instant time(Path file) throws IOException {
    return Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).toInstant();
  }

  private boolean gitStarted(Instant from, Instant to) {
    return ProcessHandle.allProcesses()
        .anyMatch(
            process -> {
              ProcessHandle.Info info = process.info();
              Instant start = info.startInstant().orElse(from);
              return info.command()
                      .filter(name -> name.matches(".*[/\\\\]git(\\.exe)?"))
                      .isPresent()
                  && !start.isBefore(from)
                  && !start.isAfter(to)
                  && mayWorkHere(process);
            });
  }

  /** Only Linux says where a process works. Elsewhere, any git may be this repository's. */
  private boolean mayWorkHere(ProcessHandle process) {
    return Platform.CURRENT
        .directoryOf(process)
        .map(at -> at.startsWith(repo.root()) || at.startsWith(repo.layout().commonDir()))
        .orElseGet(process::isAlive);
  }
}
