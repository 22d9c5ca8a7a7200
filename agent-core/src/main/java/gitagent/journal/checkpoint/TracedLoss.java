package gitagent.journal.checkpoint;

import gitagent.git.GitCommand;
import gitagent.git.Head;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.git.Transition;
import gitagent.git.TreeListing;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.CommittedPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.PresentValues;
import gitagent.journal.snapshot.RunningTotal;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotBody;
import gitagent.journal.snapshot.SnapshotFiles;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.journal.snapshot.UnreachableObjects;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works out what was dropped outside in a worktree that has no checkpoints. All there is to go by
 * is the edits that the last request saved, and git's note of a reset.
 */
public final class TracedLoss {
  private final Repo repo;
  private final ContentStore contents;
  private final Map<PartKey, String> known = new LinkedHashMap<>();
  private final Set<RepoPath> edited = new HashSet<>();
  private final Set<RepoPath> staged = new HashSet<>();
  private final DroppedWork.Uncommitted work;
  private String reason = "";

  private TracedLoss(Repo repo) {
    this.repo = repo;
    contents = new ContentStore(repo);
    Status status = repo.status();
    Set<RepoPath> unstaged = new HashSet<>(status.unstaged());
    unstaged.addAll(status.conflicts());
    unstaged.addAll(status.untracked());
    work = new DroppedWork.Uncommitted(unstaged, Set.copyOf(status.staged()));
  }

  /** Records it as a snapshot, if there is any. The caller holds the lock. */
  public static void record(Repo repo) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    Snapshot last = new SnapshotFiles(journal).hereNewestFirst().findFirst().orElse(null);
    if (repo.operation().isEmpty()
        && (last == null
            || (last.end() != Snapshot.End.CUT_OFF && last.operation().to().isEmpty()))) {
      new TracedLoss(repo).record(last, journal);
    }
  }

  /** The reset that was HEAD's last move, if it came after a snapshot. */
  public static Optional<Reflog.Move> resetSince(Repo repo, @Nullable Snapshot last) {
    return Reflog.newest(repo, "HEAD", 1).stream()
        .filter(Reflog.Move::isReset)
        .filter(
            reset -> last == null || (last.reflog() >= 0 && Reflog.length(repo) > last.reflog()))
        .findFirst();
  }

  private void record(@Nullable Snapshot last, JournalPaths journal) throws IOException {
    Map<PartKey, String> gitNow = GitState.read(repo, contents, false);
    Map<PartKey, String> gitThen = new LinkedHashMap<>(gitNow);
    if (resetSince(repo, last).isPresent()) {
      addReset(GitState.head(gitNow));
    }
    gitThen.putAll(known);
    Instant since = last == null ? Instant.now() : last.origin().time();
    if (last != null && last.is(SnapshotKind.REQUEST)) {
      addSavedWork(last.body(), since);
    }
    PresentValues now = new PresentValues(repo, known.keySet());
    List<PartChange> changes = new ArrayList<>();
    for (Map.Entry<PartKey, String> part : known.entrySet()) {
      PartChange change = new PartChange(part.getKey(), part.getValue(), now.of(part.getKey()));
      if (!change.from().equals(change.to())) {
        changes.add(change);
      }
    }
    DroppedWork dropped =
        new DroppedWork(
            changes,
            new Transition<>(new DroppedWork.Uncommitted(edited, staged), work),
            new CommitTraffic(repo, since, new Transition<>(gitThen, gitNow)),
            contents,
            false);
    if (!dropped.words.isEmpty()) {
      RunningTotal.add(journal, contents.publish());
      changes.removeIf(change -> !dropped.parts.contains(change.key()));
      gitThen.keySet().removeIf(PartKey::isPath);
      SeenEntries.add(
          repo,
          SnapshotOrigin.seen(SnapshotKind.TRACED, Observer.OUTSIDE, reason, journal),
          new Transition<>("", ""),
          SnapshotBody.of(changes, gitThen, Map.of(SnapshotBody.Note.DROPPED, dropped.parts)),
          dropped.words);
    }
    PrivateFiles.erase(journal.scratch());
  }

  private void addReset(Head head) throws IOException {
    List<Reflog.Move> moves = Reflog.newest(repo, "HEAD", 2);
    reason = "git " + moves.get(0).reason();
    ObjectId earlier = moves.get(moves.size() - 1).commit();
    ObjectId later = head.commit();
    if (later != null && !earlier.equals(later)) {
      known.put(PartKey.HEAD, GitState.value(new Head(head.ref(), earlier)));
      if (head.ref() != null) {
        known.put(new PartKey(PartKind.REF, head.ref()), earlier.hex());
      }
      known.putAll(
          CommittedPaths.at(
              repo,
              earlier,
              later,
              key ->
                  key.is(PartKind.INDEX)
                      ? !work.staged().contains(key.path())
                      : !work.has(key.path()),
              contents));
    }
  }

  /** Work that a commit or stash has taken in since is not lost, so it is left out. */
  private void addSavedWork(SnapshotBody body, Instant since) {
    Map<PartKey, String> after = body.after();
    Set<String> taken = new HashSet<>();
    List<String> old = new ArrayList<>();
    after.forEach(
        (key, value) -> {
          if (!key.isPath()) {
            UnreachableObjects.needed(new PartChange(key, "", value))
                .forEach(id -> old.add(id.hex()));
          }
        });
    List<String> made =
        RawRecords.lines(
            repo,
            GitCommand.of(
                    "rev-list",
                    "--reflog",
                    "--ignore-missing",
                    "--stdin",
                    "-500",
                    "--max-age=" + since.getEpochSecond(),
                    "--")
                .revisions(List.of(), old));
    TreeListing.changedBy(repo, made).forEach(change -> taken.add(change.path().raw()));
    Set<RepoPath> paths =
        body.noted(SnapshotBody.Note.EDITED).stream()
            .map(PartKey::path)
            .collect(Collectors.toSet());
    ObjectId head =
        Optional.ofNullable(GitState.head(after).commit())
            .filter(id -> repo.resolve(id.hex()).isPresent())
            .orElse(null);
    Map<RepoPath, ObjectId> committed = TreeListing.at(repo, head, paths);

    Set<ObjectId> present =
        UnreachableObjects.present(
            repo, paths.stream().flatMap(path -> stagedBlobs(path, after).stream()).toList());
    for (RepoPath path : paths) {
      PartKey file = PartKey.of(PartKind.FILE, path);
      PartKey entry = PartKey.of(PartKind.INDEX, path);
      FileState saved = FileState.parse(after.getOrDefault(file, ""));
      boolean wasCommitted =
          saved.is(FileState.Kind.FILE) && saved.id().equals(committed.get(path));
      if (taken.contains(path.raw()) || !contents.has(saved) || wasCommitted) {
        continue;
      }
      known.put(file, saved.stored());
      edited.add(path);
      List<ObjectId> blobs = stagedBlobs(path, after);
      if (!blobs.isEmpty() && present.containsAll(blobs)) {
        known.put(entry, Objects.requireNonNull(after.get(entry)));
        if (!blobs.contains(committed.get(path))) {
          staged.add(path);
        }
      }
    }
  }

  private static List<ObjectId> stagedBlobs(RepoPath path, Map<PartKey, String> values) {
    PartKey entry = PartKey.of(PartKind.INDEX, path);
    return UnreachableObjects.needed(new PartChange(entry, "", values.getOrDefault(entry, "")));
  }
}
