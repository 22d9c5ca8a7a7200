package gitagent.journal.checkpoint;

import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.KeptObjects;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.SnapshotLimits;
import gitagent.journal.snapshot.StoredListings;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the files that changed since the last look, saves them, and says how they differ. */
final class FileCapture {
  /**
   * Git has only a converted form of some unedited files, as with CRLF or LFS. So many of them are
   * copied in one look. The rest come back as git would check them out.
   */
  private static final int CONVERTED_FILES = 2_000;

  private static final long CONVERTED_FILE_BYTES = 1 << 20;
  private static final String NOT_SAVED =
      new FileState(FileState.Kind.UNSAVED, "", "left-out").stored();

  final SeenFiles now = new SeenFiles();

  private final Repo repo;
  private final JournalPaths journal;
  private final SeenFiles before;
  private final ContentStore contents;
  private final WorkTree workTree;
  private final long limit;
  private int convertedLeft = CONVERTED_FILES;

  FileCapture(Repo repo, Glance glance, SeenFiles before, ContentStore contents)
      throws IOException {
    this.repo = repo;
    this.before = before;
    this.contents = contents;
    journal = new JournalPaths(repo.layout());
    workTree = new WorkTree(repo.root());
    limit = SnapshotLimits.of(repo).file();
    now.unstaged.addAll(glance.unstaged());
    now.staged.addAll(glance.status.staged());
    now.intended.addAll(DirtyPaths.of(repo, glance.status).intended());
    Survey survey = glance.wholeSurvey();
    now.leftOut.putAll(survey.leftOut);
    Set<RepoPath> unread = new HashSet<>();
    for (Survey.Found found : survey.found) {
      SeenFiles.Seen seen = before.files.get(found.path());
      if (seen != null && !seen.token().isEmpty() && seen.token().equals(found.stamp().token())) {
        now.files.put(found.path(), seen);
      } else {
        unread.add(found.path());
      }
    }
    Map<RepoPath, Blob> blobs = readIndex(glance, unread);
    for (Survey.Found found : survey.found) {
      if (unread.contains(found.path())) {
        repo.cancellation().check();
        read(found, blobs.get(found.path()));
      }
    }
    now.heading.flagged().stream()
        .filter(path -> isEdited(path, blobs.get(path)))
        .forEach(now.unstaged::add);
  }

  /** For a file whose flag hides it from status. It has a blob only if it has just been read. */
  private boolean isEdited(RepoPath path, @Nullable Blob blob) {
    SeenFiles.Seen seen = now.files.get(path);
    if (seen == null || blob == null) {
      return before.unstaged.contains(path);
    }
    return !FileState.parse(seen.state()).content().equals(blob.id().hex());
  }

  /** Gives the blobs that the index has for these paths. */
  private Map<RepoPath, Blob> readIndex(Glance glance, Set<RepoPath> wanted) throws IOException {
    String name = "index-" + glance.indexStamp;
    if (!Files.exists(journal.seen().resolve(name))) {
      StoredListings.write(repo, journal.seen().resolve(name));
    }
    Set<RepoPath> conflicts = Set.copyOf(glance.status.conflicts());
    Set<RepoPath> flagged = new HashSet<>();
    Map<RepoPath, Blob> blobs = new HashMap<>();
    IndexListing.scan(
        journal.seen().resolve(name),
        row -> {
          RepoPath path = row.path();
          if (row.isSubmodule() || now.intended.contains(path)) {
            return;
          }
          if (now.staged.contains(path) || conflicts.contains(path)) {
            row.entries().forEach(entry -> now.stagedBlobs.add(entry.id()));
          }
          if (row.tag() != IndexEntry.PLAIN
              && !conflicts.contains(path)
              && (wanted.contains(path) || now.files.containsKey(path))) {
            flagged.add(path);
          }
          if (wanted.contains(path)) {
            blobs.put(path, row.entries().get(0).blob());
          }
        });
    now.heading = new SeenFiles.Heading(glance.files.value(), name, flagged);
    return blobs;
  }

  private void read(Survey.Found found, @Nullable Blob blob) throws IOException {
    RepoPath path = found.path();
    String checkoutOf = "";
    FileState state;
    try {
      if (blob == null || now.unstaged.contains(path) || now.heading.flagged().contains(path)) {
        state = contents.save(workTree, path, limit, blob == null ? null : blob.id());
      } else {
        state = workTree.read(path, contents.format());
        if (state.is(FileState.Kind.FILE)
            && !state.id().equals(blob.id())
            && !contents.has(state)) {
          if (found.stamp().size() <= CONVERTED_FILE_BYTES && convertedLeft-- > 0) {
            state = contents.save(workTree, path, Long.MAX_VALUE, null);
          } else {
            checkoutOf = found.stamp().size() > limit ? NOT_SAVED : blob.mode() + " " + blob.id();
          }
        }
      }
    } catch (IOException e) {
      FileStamp later = FileStamp.of(workTree.locate(path));
      if (later != null && later.size() == found.stamp().size()) {
        throw e;
      }
      // It is being written or removed, so the next look takes it.
      now.heading = new SeenFiles.Heading("", now.heading.listing(), now.heading.flagged());
      Optional.ofNullable(before.files.get(path)).ifPresent(seen -> now.files.put(path, seen));

      return;
    }
    if (blob == null && state.isLeaf() && !path.isWithin(now.unstaged)) {
      // It appeared after git's status was read, and is uncommitted work all the same.
      now.unstaged.add(path);
    }
    if (state.is(FileState.Kind.UNSAVED)) {
      now.leftOut.put(path, Omission.UNSAVED);
    } else if (!state.is(FileState.Kind.ABSENT)) {
      now.files.put(path, new SeenFiles.Seen(found.stamp().token(), state.stored(), checkoutOf));
    }
  }

  /** How the index and the files differ. Every earlier content that it names can be restored. */
  List<PartChange> changes() throws IOException {
    Transition<Path> listings =
        new Transition<>(
            journal.seen().resolve(before.heading.listing()),
            journal.seen().resolve(now.heading.listing()));
    List<PartChange> changes = new ArrayList<>();
    if (listings.changes()) {
      changes.addAll(
          StoredListings.changes(listings, new Transition<>(before.intended, now.intended)));
    }
    Map<RepoPath, Transition<String>> files = new TreeMap<>();
    Map<RepoPath, Blob> uncopied = new TreeMap<>();
    before.files.forEach(
        (path, seen) -> {
          SeenFiles.Seen later = now.files.get(path);
          String to =
              later != null ? later.state() : path.isWithin(now.leftOut.keySet()) ? NOT_SAVED : "";
          if (!to.equals(seen.state())) {
            boolean tooLarge = seen.checkoutOf().equals(NOT_SAVED);
            files.put(path, new Transition<>(tooLarge ? NOT_SAVED : seen.state(), to));
            if (!tooLarge && !seen.checkoutOf().isEmpty()) {
              String[] blob = seen.checkoutOf().split(" ", 2);
              uncopied.put(path, new Blob(blob[0], ObjectId.of(blob[1])));
            }
          }
        });
    // What was left out before may have been there all along, so it does not count as new.
    now.files.forEach(
        (path, seen) -> {
          if (!before.files.containsKey(path) && !path.isWithin(before.leftOut.keySet())) {
            files.put(path, new Transition<>("", seen.state()));
          }
        });
    for (Map.Entry<RepoPath, Omission> out : before.leftOut.entrySet()) {
      if (out.getValue().mayBeWork() && workTree.stat(out.getKey()) == null) {
        files.put(out.getKey(), new Transition<>(NOT_SAVED, ""));
      }
    }
    Map<RepoPath, FileState> checkedOut = checkOut(uncopied);
    files.forEach(
        (path, file) -> {
          String from = file.from();
          if (uncopied.containsKey(path)) {
            FileState made = checkedOut.get(path);
            from =
                made == null
                    ? NOT_SAVED
                    : new FileState(made.kind(), FileState.parse(from).mode(), made.content())
                        .stored();
          }
          changes.add(new PartChange(PartKey.of(PartKind.FILE, path), from, file.to()));
        });
    return changes;
  }

  private Map<RepoPath, FileState> checkOut(Map<RepoPath, Blob> files) throws IOException {
    try {
      return contents.saveCheckedOut(KeptObjects.of(repo).view(), files);
    } catch (Failure filterFailed) {
      // These were committed, and the rest of the look must not be lost over them.
      repo.cancellation().check();
      return Map.of();
    }
  }
}
