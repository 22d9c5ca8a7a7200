package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.contract.Loss;
import gitagent.diff.FileFacts;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.Operation;
import gitagent.git.RawRecords;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.git.TreeListing;
import gitagent.text.Words;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The uncommitted content, in files or in the index, that a step drops. */
final class FileLosses {
  /** A preview lists no more than this, so the sizes of the rest are not worked out. */
  private static final int MEASURED = 50;

  /** So many files have their blobs read together. */
  private static final int AT_ONCE = 200;

  private final Difference difference;
  private final Effect effect;
  private final UncommittedWork work;
  private final Versions versions;
  private final SettledParts settled;
  private final Set<RepoPath> paths = new TreeSet<>();
  private final Map<RepoPath, ObjectId> committed;
  private final Map<RepoPath, ObjectId> merged;

  /**
   * What git wrote when it stopped can be had again by starting over, so leaving the stop loses
   * none of it.
   */
  private final boolean leavesStop;

  FileLosses(Difference difference, Effect effect, UncommittedWork work, Versions versions) {
    this.difference = difference;
    this.effect = effect;
    this.work = work;
    this.versions = versions;
    settled = new SettledParts(difference, effect, work);
    effect
        .files()
        .forEach(
            (path, file) -> {
              if (file.from().isLeaf() && work.isUncommitted(path)) {
                paths.add(path);
              }
            });
    Set<RepoPath> restaged = new HashSet<>(effect.index().keySet());
    restaged.retainAll(work.dirty().edited());
    paths.addAll(restaged);
    paths.removeIf(
        path ->
            difference.after.parked().contains(path) && !difference.before.parked().contains(path));
    committed = TreeListing.at(difference.repo, effect.head().from().commit(), restaged);
    merged = TreeListing.at(difference.repo, work.merged(), paths);
    leavesStop =
        difference.after.operation().isEmpty()
            || effect.head().changes()
            || !effect.conflicts().isEmpty();
  }

  List<Loss> all() {
    Set<RepoPath> inFile = new HashSet<>();
    Set<RepoPath> inIndex = new HashSet<>();
    List<RepoPath> all = List.copyOf(paths);
    for (int from = 0; from < all.size(); from += AT_ONCE) {
      List<RepoPath> some = all.subList(from, Math.min(all.size(), from + AT_ONCE));
      versions.expect(blobsOf(some));
      some.stream().filter(this::losesFile).forEach(inFile::add);
      some.stream().filter(this::losesStaged).forEach(inIndex::add);
    }
    List<RepoPath> lost =
        paths.stream().filter(path -> inFile.contains(path) || inIndex.contains(path)).toList();
    versions.expect(blobsOf(lost.stream().limit(MEASURED).toList()));
    Set<RepoPath> ignored =
        ignoredAmong(
            lost.stream().limit(MEASURED).filter(path -> work.at(path).isEmpty()).toList());
    List<Loss> losses = new ArrayList<>();
    for (RepoPath path : lost) {
      String words =
          words(
              path,
              inFile.contains(path),
              inIndex.contains(path),
              losses.size() < MEASURED,
              ignored);
      losses.add(
          new Loss(
              words,
              "file " + path.raw() + " " + before(path).content() + " " + staged(path),
              path));
    }
    paths.stream()
        .filter(path -> !inFile.contains(path))
        .forEach(path -> revertedMerge(path).ifPresent(losses::add));
    return losses;
  }

  private List<ObjectId> blobsOf(List<RepoPath> files) {
    return files.stream()
        .flatMap(path -> Stream.of(staged(path), committed.get(path)))
        .filter(Objects::nonNull)
        .toList();
  }

  private boolean losesFile(RepoPath path) {
    Transition<FileState> file = effect.files().get(path);
    if (file == null
        || !file.from().isLeaf()
        || versions.idOf(file.from()).equals(versions.idOf(file.to()))) {
      return false;
    }
    if (revertsStagedSide(path, file.to())) {
      return true;
    }
    for (ObjectId id : fileIds(path)) {
      boolean asGitLeftIt = id.equals(merged.get(path)) && (leavesStop || isConflicted(path));
      if (asGitLeftIt
          || id.equals(committed.get(path))
          || work.at(path).stream().anyMatch(entry -> entry.id().equals(id))
          || versions.keeps(id)) {
        return false;
      }
    }
    if (settled.isAllThatChanges(path)) {
      return false;
    }
    ObjectId base = isConflicted(path) ? merged.get(path) : staged(path);
    boolean reverted = base != null && versions.idOf(file.to()).equals(Optional.of(base));
    return reverted
        || !versions.isCarried(path, () -> TextVersion.of(difference.earlier.locate(path)), base);
  }

  private boolean losesStaged(RepoPath path) {
    ObjectId id = staged(path);
    Transition<List<IndexEntry>> entries = effect.index().get(path);
    if (id == null
        || entries == null
        || !work.dirty().edited().contains(path)
        || work.at(path).get(0).isSubmodule()) {
      return false;
    }
    if (id.equals(committed.get(path))
        || id.equals(difference.format.emptyBlob())
        || (leavesStop && id.equals(merged.get(path)) && holdsNoEarlierWork(path, id))
        || versions.keeps(id)) {
      return false;
    }
    if (!effect.files().containsKey(path)) {
      Set<ObjectId> onDisk = fileIds(path);
      // Staging the file as it is now replaces the older version by the person's own newer one.
      // A deleted file leaves no newer one, so only a commit of the deletion counts as that.
      boolean replaced =
          entries.to().isEmpty()
              ? !difference.after.hasFile(path) && !effect.made().isEmpty()
              : onDisk.contains(entries.to().get(0).id())
                  && !entries.to().get(0).id().equals(committed.get(path));
      // A step that takes HEAD to an old commit stages nothing, even if the file matches that
      // commit.
      boolean stages = !effect.head().changes() || !effect.made().isEmpty();
      if ((replaced && stages)
          || onDisk.contains(id)
          || (!effect.made().isEmpty() && !entries.to().isEmpty())) {
        return false;
      }
    }
    return !versions.isCarried(path, () -> versions.text(id), committed.get(path));
  }

  /**
   * A stash is applied on top of whatever is staged, so what git wrote then may hold the person's
   * own work. The other operations start from a clean index.
   */
  private boolean startedClean() {
    return difference.before.operation().filter(kind -> kind != Operation.STASH_POP).isPresent();
  }

  private boolean holdsNoEarlierWork(RepoPath path, ObjectId written) {
    return startedClean() || versions.comesFromStash(path, written, committed.get(path));
  }

  /** Whether our side of a conflict was uncommitted, and the file goes back to the commit. */
  private boolean revertsStagedSide(RepoPath path, FileState now) {
    Optional<ObjectId> head = Optional.ofNullable(committed.get(path));
    Transition<List<IndexEntry>> entries = effect.index().get(path);
    return !startedClean()
        && entries != null
        && entries.to().stream().findFirst().map(IndexEntry::id).equals(head)
        && now.isLeaf() == head.isPresent()
        && work.at(path).stream()
            .filter(entry -> entry.stage() == 2)
            .map(IndexEntry::id)
            .anyMatch(ours -> !head.equals(Optional.of(ours)) && !versions.keeps(ours));
  }

  /**
   * Taking one side of a conflicted file also reverts whatever the other side changed without
   * conflict.
   */
  private Optional<Loss> revertedMerge(RepoPath path) {
    Optional<IndexEntry> base =
        work.at(path).stream().filter(entry -> entry.stage() == 1).findFirst();
    ObjectId written = merged.get(path);
    if (leavesStop
        || written == null
        // Where git merged no lines, as in a link, it wrote one side as it is.
        || work.at(path).stream().anyMatch(side -> side.id().equals(written))
        || work.at(path).stream().filter(entry -> entry.stage() > 1).count() < 2
        || !effect.files().containsKey(path)) {
      return Optional.empty();
    }
    TextVersion old = base.flatMap(entry -> versions.text(entry.id())).orElse(TextVersion.EMPTY);
    TextVersion marked = versions.text(written).orElse(TextVersion.EMPTY);
    TextVersion now = versions.now(path).orElse(TextVersion.EMPTY);
    Set<String> reverted = marked.outsideConflicts().without(old);
    reverted.removeAll(now.counts().keySet());
    long lines = reverted.size();
    if (lines == 0 && effect.index().containsKey(path) && takesSide(path)) {
      lines = now.without(marked).size();
    }
    return lines == 0 || settled.isAllThatChanges(path)
        ? Optional.empty()
        : Optional.of(
            new Loss(
                "the changes to "
                    + Words.count(lines, "line")
                    + " of "
                    + path
                    + " that had merged cleanly",
                "merged " + path.raw() + " " + written));
  }

  private boolean takesSide(RepoPath path) {
    return Objects.requireNonNull(effect.index().get(path)).to().stream()
        .anyMatch(taken -> work.at(path).stream().anyMatch(side -> side.id().equals(taken.id())));
  }

  /** Status names neither an ignored file, nor the files inside an untracked directory. */
  private Set<RepoPath> ignoredAmong(List<RepoPath> files) {
    Set<RepoPath> ignored = new HashSet<>(files);
    ignored.removeIf(
        path -> work.dirty().untracked().contains(path) || work.dirty().edited().contains(path));
    List<String> unsure =
        ignored.stream()
            .filter(path -> path.isWithin(work.dirty().untracked()))
            .map(path -> "./" + path.raw())
            .toList();
    if (!unsure.isEmpty()) {
      GitCommand check =
          GitCommand.of("check-ignore", "--no-index", "-z", "--stdin")
              .input(RawRecords.feed(unsure, '\0'));
      List<String> found = List.of(difference.repo.attempt(check).out().split("\0"));
      ignored.removeIf(
          path -> path.isWithin(work.dirty().untracked()) && !found.contains("./" + path));
    }
    return ignored;
  }

  private String words(
      RepoPath path, boolean inFile, boolean inIndex, boolean measured, Set<RepoPath> ignored) {
    if (work.at(path).isEmpty()) {
      String kind =
          measured ? (ignored.contains(path) ? "ignored" : "untracked") : "untracked or ignored";
      return kind
          + " file "
          + path
          + (measured ? " (" + FileFacts.of(difference.earlier.locate(path)).size() + ")" : "");
    } else if (work.merged() != null) {
      return "your resolution or edits in " + path;
    } else if (!work.dirty().edited().contains(path)) {
      return "changes to " + path + ", which status is told to hide";
    }
    List<String> sizes = new ArrayList<>();
    ObjectId staged = staged(path);
    if (measured && staged != null) {
      Optional<TextVersion> index = versions.text(staged);
      if (inIndex) {
        ObjectId head = committed.get(path);
        size(
            index,
            head == null ? Optional.of(TextVersion.EMPTY) : versions.text(head),
            " staged",
            sizes);
      }
      if (inFile) {
        size(TextVersion.of(difference.earlier.locate(path)), index, " unstaged", sizes);
      }
    }
    String what =
        !effect.files().containsKey(path)
            ? "the staged version of "
            : inIndex && !committed.containsKey(path) ? "new file " : "changes to ";
    return what + path + (sizes.isEmpty() ? "" : " (" + String.join(", ", sizes) + ")");
  }

  private static void size(
      Optional<TextVersion> newer, Optional<TextVersion> older, String where, List<String> sizes) {
    if (newer.isPresent() && older.isPresent()) {
      long added = newer.get().beyond(older.get());
      long removed = older.get().beyond(newer.get());
      if (added + removed > 0) {
        sizes.add("+" + added + " -" + removed + " lines" + where);
      }
    }
  }

  private FileState before(RepoPath path) {
    Transition<FileState> file = effect.files().get(path);
    try {
      return file != null ? file.from() : difference.earlier.read(path, difference.format);
    } catch (IOException e) {
      throw Failure.io("read " + path, e);
    }
  }

  /** The ids of a file before the step: of its raw bytes, and as git would store it. */
  private Set<ObjectId> fileIds(RepoPath path) {
    return Stream.concat(
            versions.idOf(before(path)).stream(), Stream.ofNullable(work.stored().get(path)))
        .collect(Collectors.toSet());
  }

  private @Nullable ObjectId staged(RepoPath path) {
    return work.at(path).isEmpty() || isConflicted(path) ? null : work.at(path).get(0).id();
  }

  private boolean isConflicted(RepoPath path) {
    return work.at(path).stream().anyMatch(IndexEntry::isConflicted);
  }
}
