package gitagent.rehearsal;

import gitagent.contract.Action;
import gitagent.contract.Effect;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.IndexListing;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.host.Background;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A throw-away copy of the repository, on which steps can run without reaching anything real. */
final class Shadow {
  private final Instant began = Instant.now();
  private final Repo real;
  private final WantedPaths wanted;
  private final ShadowConfig config;
  private final EarlierFiles earlier;
  private Repo repo;
  private boolean changed;
  private @Nullable ShadowFiles files;
  private @Nullable Path listing;
  private @Nullable ShadowState observed;
  private Set<RepoPath> lastWritten = Set.of();

  /** Makes one that has refs, and gets its index and files once a step needs them. */
  Shadow(Repo real, Path directory, WantedPaths wanted, MissingObjects missing) throws IOException {
    this.real = real;
    this.wanted = wanted;
    config = new ShadowConfig(real, directory.resolve("tmp"));
    repo = missing.noting(ShadowGitDir.make(real, directory, config));
    earlier = new EarlierFiles(repo);
  }

  Repo repo() {
    return repo;
  }

  Repo withFiles() throws IOException {
    if (files == null) {
      wanted.addNamed(real, config.words());
      files = new ShadowFiles(real, repo, wanted);
      listing = newListing();
      files.fill(listing);
      repo = repo.fresh();
      observed = null;
    }
    return repo;
  }

  /** Until a step has run, the real repository says the same, and has been asked already. */
  private Repo current() {
    return changed ? repo : real;
  }

  ShadowState observe() throws IOException {
    if (observed == null) {
      observed = ShadowState.of(current(), repo.root(), listing);
    }
    return observed;
  }

  UncommittedWork uncommitted(ShadowState now) {
    return files == null
        ? UncommittedWork.NONE
        : UncommittedWork.of(current(), repo, now, Map.copyOf(files.entries));
  }

  void apply(Action action) throws IOException {
    earlier.keep(lastWritten);
    changed = true;
    try {
      action.apply(GitWriter.onShadow(repo));
    } finally {
      repo = repo.fresh();
    }
  }

  Difference differenceFrom(ShadowState before, UncommittedWork work) throws IOException {
    relist();
    Difference difference = new Difference(before, observe(), repo, earlier, began, work);
    lastWritten = difference.written;
    if (files != null) {
      for (var change : difference.index.entrySet()) {
        files.entries.put(change.getKey(), change.getValue().to());
      }
    }
    return difference;
  }

  /** Readies it for the step after one that had this effect. */
  void catchUp(Effect effect) throws IOException {
    if (files != null && files.submodules.catchUp(effect)) {
      repo = repo.fresh();
      relist();
    }
  }

  private void relist() throws IOException {
    Path next = files == null ? null : newListing();
    try (Background<Long> listed = new Background<>(() -> next == null ? 0 : listIndex(next))) {
      observed = ShadowState.of(repo, repo.root(), next);
      listed.get();
    }
    listing = next;
  }

  private long listIndex(Path file) {
    return repo.read(
        IndexListing.COMMAND, out -> Files.copy(out, file, StandardCopyOption.REPLACE_EXISTING));
  }

  /** Asks for these paths, and says whether the shadow has to be made again to hold them. */
  boolean want(Collection<RepoPath> paths) throws IOException {
    if (files == null) {
      wanted.whole.addAll(paths);
      return false;
    }
    return files.want(paths);
  }

  /** The same for all that a step touched or, if it failed, may have looked for. */
  boolean wantWhatChanged(Difference difference, @Nullable Failure failure) throws IOException {
    if (files == null) {
      return false;
    }
    Set<RepoPath> paths = new HashSet<>(difference.written);
    paths.addAll(difference.index.keySet());
    if (failure != null) {
      paths.addAll(files.mistakenForEdited());
    }
    if (Files.exists(repo.layout().temporary().resolve(ShadowConfig.PROGRAM_FAILED))) {
      // A program may read any file. If it failed for want of one, the real step would go further
      // than this one did, and could take what nobody has saved.
      paths.addAll(new WorkTree(real.root()).list(RepoPath.ROOT));
      paths.remove(RepoPath.of(".git"));
    }
    boolean opened = files.openDisturbed(failure != null && failure.code() != ErrorCode.CONFLICTS);
    return files.want(paths) || opened;
  }

  /**
   * The same for the files in which the old and the new HEAD differ. When HEAD moves alone, they
   * become staged changes without being touched, and a later step may commit them.
   */
  boolean wantWhatHeadChanged(Difference difference, UncommittedWork work) throws IOException {
    ObjectId from = difference.before.head().commit();
    ObjectId to = difference.after.head().commit();
    if (Objects.equals(from, to)) {
      return false;
    }
    Set<RepoPath> paths =
        new HashSet<>(
            TreeListing.between(
                    repo,
                    Objects.toString(from, null),
                    ObjectFormat.orEmptyTree(repo, Objects.toString(to, null)))
                .keySet());
    paths.removeAll(work.dirty().edited());
    return want(paths);
  }

  private Path newListing() throws IOException {
    return Files.createTempFile(repo.layout().temporary(), "index", "");
  }
}
