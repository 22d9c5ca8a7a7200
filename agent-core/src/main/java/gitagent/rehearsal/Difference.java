package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Head;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a shadow before and after a step. */
final class Difference {
  /** A file system may give two writes this close together the same time. */
  private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

  final ShadowState before;
  final ShadowState after;
  final Repo repo;
  final EarlierFiles earlier;
  final ObjectFormat format;
  final SortedMap<RepoPath, Transition<List<IndexEntry>>> index;
  final Set<RepoPath> written = new TreeSet<>();
  final Set<RepoPath> directories = new TreeSet<>();

  /**
   * Finds the paths that differ, which is all that is needed to tell whether the shadow was
   * complete.
   */
  Difference(
      ShadowState before,
      ShadowState after,
      Repo repo,
      EarlierFiles earlier,
      Instant began,
      UncommittedWork work)
      throws IOException {
    this.before = before;
    this.after = after;
    this.repo = repo;
    this.earlier = earlier;
    format = ObjectFormat.of(repo.original());
    SortedMap<RepoPath, Transition<List<IndexEntry>>> listed = indexChanges(Set.of(), Set.of());
    // Git lists an intent-to-add entry as an empty file, and only a status tells the two apart.
    ObjectId empty = format.emptyBlob();
    Set<RepoPath> intended = work.dirty().intended();
    boolean intents =
        !intended.isEmpty()
            || Stream.concat(
                    work.entries().values().stream(), listed.values().stream().map(Transition::to))
                .flatMap(List::stream)
                .anyMatch(entry -> entry.id().equals(empty));
    index = intents ? indexChanges(intended, DirtyPaths.of(repo).intended()) : listed;
    Set<RepoPath> paths = new HashSet<>(before.files().keySet());
    paths.addAll(after.files().keySet());
    for (RepoPath path : paths) {
      ShadowState.Stamp was = before.files().get(path);
      ShadowState.Stamp now = after.files().get(path);
      if (ShadowState.Stamp.DIRECTORY.equals(was) != ShadowState.Stamp.DIRECTORY.equals(now)) {
        directories.add(path);
      }
      if ((before.hasFile(path) || after.hasFile(path))
          && (!Objects.equals(was, now) || isQuietlyRewritten(path, now, began))) {
        written.add(path);
      }
    }
  }

  private SortedMap<RepoPath, Transition<List<IndexEntry>>> indexChanges(
      Set<RepoPath> intendedBefore, Set<RepoPath> intendedAfter) throws IOException {
    Path one = before.listing();
    Path other = after.listing();
    if (one == null
        || other == null
        || (intendedBefore.equals(intendedAfter) && Files.mismatch(one, other) < 0)) {
      return new TreeMap<>();
    }
    try (InputStream from = before.openListing();
        InputStream to = after.openListing()) {
      return new IndexListing(from, intendedBefore).changesTo(new IndexListing(to, intendedAfter));
    }
  }

  private boolean isQuietlyRewritten(
      RepoPath path, ShadowState.@Nullable Stamp stamp, Instant began) throws IOException {
    FileTime time = stamp == null ? null : stamp.time();
    Path file = path.in(repo.root());
    return time != null
        && time.toInstant().isAfter(began.minus(CLOCK_TICK))
        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && Files.isRegularFile(earlier.locate(path), LinkOption.NOFOLLOW_LINKS)
        && Files.mismatch(file, earlier.locate(path)) >= 0;
  }

  /**
   * All that the step did.
   *
   * @param moment the date that git was told to give to new commits
   */
  Effect effect(Instant moment) throws IOException {
    WorkTree now = new WorkTree(repo.root());
    SortedMap<RepoPath, Transition<FileState>> files = new TreeMap<>();
    for (RepoPath path : written) {
      files.put(
          path,
          new Transition<>(
              before.hasFile(path) ? earlier.read(path, format) : FileState.ABSENT,
              after.hasFile(path) ? now.read(path, format, Long.MAX_VALUE) : FileState.ABSENT));
    }
    SortedMap<String, Transition<Optional<ObjectId>>> refs = new TreeMap<>();
    Stream.concat(before.refs().keySet().stream(), after.refs().keySet().stream())
        .filter(
            ref ->
                !ref.equals("refs/stash")
                    && !Objects.equals(before.refs().get(ref), after.refs().get(ref)))
        .forEach(ref -> refs.put(ref, new Transition<>(tip(before, ref), tip(after, ref))));
    List<RepoPath> conflicts =
        index.entrySet().stream()
            .filter(path -> path.getValue().to().stream().anyMatch(IndexEntry::isConflicted))
            .map(Map.Entry::getKey)
            .toList();
    List<Commit> made = made(refs, moment);
    return new Effect(
        new Transition<>(before.head(), after.head()),
        refs,
        new Transition<>(stashes(before), stashes(after)),
        index,
        files,
        directories,
        conflicts,
        made,
        left(),
        committed(made));
  }

  private static Optional<ObjectId> tip(ShadowState state, String ref) {
    return Optional.ofNullable(state.refs().get(ref)).map(ObjectId::of);
  }

  private static List<ObjectId> stashes(ShadowState state) {
    return state.stashes().stream().map(stash -> ObjectId.of(stash.hash())).toList();
  }

  /** A commit that only comes within reach, as a rescued one does, is not made by the step. */
  private List<Commit> made(Map<String, Transition<Optional<ObjectId>>> refs, Instant moment) {
    Set<String> known = new HashSet<>(before.refs().values());
    known.addAll(commitOf(before.head()));
    Set<String> tips = new HashSet<>(commitOf(after.head()));
    refs.forEach(
        (ref, move) ->
            move.to()
                .filter(id -> ref.startsWith("refs/heads/") || ref.startsWith("refs/rewritten/"))
                .ifPresent(id -> tips.add(id.hex())));
    tips.removeAll(known);
    if (tips.isEmpty()) {
      return List.of();
    }
    // Git does not write an object that the real repository happens to have, so the date counts
    // too.
    Path objects = repo.layout().commonDir().resolve("objects");
    List<String> made =
        repo.text(
                GitCommand.of("rev-list", "--timestamp", "--topo-order", "--stdin")
                    .revisions(tips, known))
            .lines()
            .map(line -> line.split(" ", 2))
            .filter(
                line ->
                    line[0].equals("" + moment.getEpochSecond())
                        || Files.exists(
                            objects.resolve(line[1].substring(0, 2)).resolve(line[1].substring(2))))
            .map(line -> line[1])
            .toList();
    return repo.log(made, List.of(), "--no-walk=unsorted");
  }

  /** A rebase that stops has begun to rewrite its branch, though git moves that only at the end. */
  private List<Commit> left() {
    boolean sameBranch =
        Objects.equals(before.head().ref(), after.head().ref()) || after.rebase().isPresent();
    return before.head().equals(after.head()) || !sameBranch || before.rebase().isPresent()
        ? List.of()
        : repo.log(
            after.rebase().map(rebase -> List.of(rebase.start())).orElse(commitOf(before.head())),
            commitOf(after.head()));
  }

  private List<FileChange> committed(List<Commit> made) {
    ObjectId from = before.head().commit();
    ObjectId to = after.head().commit();
    if (to != null && made.stream().anyMatch(commit -> commit.hash().equals(to.hex()))) {
      return Patch.between(from == null ? null : from.hex(), to.hex()).files(repo);
    }
    return List.of();
  }

  /** The commit that HEAD is at, if there is one yet. */
  static List<String> commitOf(Head head) {
    return Stream.ofNullable(head.commit()).map(ObjectId::hex).toList();
  }
}
