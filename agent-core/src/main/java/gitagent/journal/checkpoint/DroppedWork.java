package gitagent.journal.checkpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.git.IndexEntry;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.text.Words;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the work that a change outside git-agent left nowhere but in its snapshot. */
final class DroppedWork {
  /** Which paths hold uncommitted work at one moment. A folder stands for all that is in it. */
  record Uncommitted(Set<RepoPath> unstaged, Set<RepoPath> staged) {
    boolean has(RepoPath path) {
      return staged.contains(path) || path.isWithin(unstaged);
    }
  }

  /** Each piece of dropped work, in words. */
  final Set<String> words = new LinkedHashSet<>();

  /** What must go back for it to return, and for a committed file that was deleted. */
  final Set<PartKey> parts = new HashSet<>();

  private static final int COMPARED_BYTES = 1 << 20;

  private final List<PartChange> changes;
  private final Transition<Uncommitted> work;
  private final CommitTraffic commits;
  private final ContentStore contents;
  private final Set<String> stillInFiles = new HashSet<>();

  /**
   * Finds it.
   *
   * @param byProgram whether to count a file that was written anew. From a person, that is an edit
   */
  DroppedWork(
      List<PartChange> changes,
      Transition<Uncommitted> work,
      CommitTraffic commits,
      ContentStore contents,
      boolean byProgram)
      throws IOException {
    this.changes = changes;
    this.work = work;
    this.commits = commits;
    this.contents = contents;
    Map<RepoPath, PartChange> files = new TreeMap<>();
    Map<RepoPath, PartChange> entries = new TreeMap<>();
    for (PartChange change : changes) {
      if (change.is(PartKind.FILE)) {
        files.put(change.path(), change);
        stillInFiles.add(change.file().to().content());
      } else if (change.is(PartKind.INDEX)) {
        entries.put(change.path(), change);
      }
    }
    for (PartChange file : files.values()) {
      judgeFile(file, entries.containsKey(file.path()), byProgram);
    }
    entries.values().forEach(entry -> judgeEntry(entry, files.get(entry.path())));
    changes.forEach(this::judgeCommits);
    if (!parts.isEmpty()) {
      addWhatGoesWithThem();
    }
  }

  private void judgeFile(PartChange change, boolean entryChanged, boolean byProgram)
      throws IOException {
    RepoPath path = change.path();
    FileState from = change.file().from();
    FileState to = change.file().to();
    if (!from.isLeaf() || to.is(FileState.Kind.UNSAVED) || stillInFiles.contains(from.content())) {
      return;
    } else if (from.is(FileState.Kind.UNSAVED)) {
      if (work.from().has(path)) {
        words.add(path + " (not saved)");
      }
    } else if (!work.from().has(path)) {
      if (!to.isLeaf() && work.to().has(path)) {
        parts.add(change.key());
      }
    } else if (!commits.holds(path, from.content())) {
      boolean restaged = entryChanged && work.to().staged().contains(path);
      boolean reverted = !restaged && !path.isWithin(work.to().unstaged());
      if (!to.isLeaf() || reverted || (byProgram && isWrittenAnew(from, to))) {
        drop(path.toString(), change.key());
      }
    }
  }

  /** Whether most of its lines are gone, as after {@code >} and not after an edit. */
  private boolean isWrittenAnew(FileState from, FileState to) throws IOException {
    Set<String> lines = lines(from);
    Set<String> later = lines(to);
    return lines.stream().filter(later::contains).count() * 2 < lines.size();
  }

  private Set<String> lines(FileState file) throws IOException {
    if (!contents.has(file)) {
      return Set.of();
    }
    try (InputStream in = Files.newInputStream(contents.locate(file.id()))) {
      return new String(in.readNBytes(COMPARED_BYTES), ISO_8859_1)
          .lines()
          .filter(line -> !line.isBlank())
          .collect(Collectors.toSet());
    }
  }

  /** A staged version is dropped when the file that it was staged from goes or is reverted too. */
  private void judgeEntry(PartChange entry, @Nullable PartChange file) {
    RepoPath path = entry.path();
    List<IndexEntry> was = entry.reversed().entriesAfter();
    boolean fileStands = file == null && !work.from().unstaged().contains(path);
    if (was.size() == 1
        && work.from().staged().contains(path)
        && !work.to().has(path)
        && !fileStands
        && !was.get(0).isSubmodule()
        && !stillInFiles.contains(was.get(0).id().hex())
        && !commits.holds(path, was.get(0).id().hex())) {
      drop(path.toString(), entry.key());
    }
  }

  private void judgeCommits(PartChange change) {
    if (change.is(PartKind.STASH) && change.to().isEmpty() && !wasApplied()) {
      drop(
          change.key().words() + " (" + change.from().replaceFirst("^\\S+ ", "") + ")",
          change.key());
    } else if (change.is(PartKind.REF) || change.is(PartKind.HEAD)) {
      int lost = commits.lostBy(change);
      if (lost > 0) {
        drop(Words.count(lost, "commit") + " of " + change.key().words(), change.key());
      }
    }
  }

  /** A stash that was popped has left its edits behind. */
  private boolean wasApplied() {
    return changes.stream()
        .anyMatch(
            change ->
                change.is(PartKind.FILE)
                    && !change.isDirectory()
                    && ((work.to().has(change.path()) && change.file().to().isLeaf())
                        || commits.holds(change.path(), "")));
  }

  private void drop(String what, PartKey key) {
    words.add(what);
    parts.add(key);
  }

  /** The rest of the same accident, but nothing that is new work. */
  private void addWhatGoesWithThem() {
    Set<RepoPath> paths = new HashSet<>();
    parts.stream()
        .filter(PartKey::isPath)
        .forEach(
            key -> {
              paths.add(key.path());
              paths.addAll(key.path().parents());
            });
    boolean nothingCommitted = !commits.anyMade();
    for (PartChange change : changes) {
      boolean belongs =
          switch (change.key().kind()) {
            case FILE, INDEX ->
                paths.contains(change.path()) || (nothingCommitted && !holdsNewWork(change));
            case HEAD, STATE, WORKTREE, SUBMODULE -> nothingCommitted;
            case REF -> nothingCommitted && (!change.from().isEmpty() || wasCheckedOut(change));
            case STASH, CONFIG ->
                change.to().isEmpty() && (change.is(PartKind.CONFIG) || !wasApplied());
          };
      if (belongs) {
        parts.add(change.key());
      }
    }
  }

  /** A branch that HEAD was on before its first commit goes back with HEAD. */
  private boolean wasCheckedOut(PartChange ref) {
    return changes.stream()
        .anyMatch(
            change ->
                change.is(PartKind.HEAD) && ref.name().equals(GitState.head(change.from()).ref()));
  }

  private boolean holdsNewWork(PartChange change) {
    if (change.is(PartKind.INDEX)) {
      return work.to().staged().contains(change.path());
    }
    return !change.to().isEmpty() && work.to().has(change.path());
  }
}
