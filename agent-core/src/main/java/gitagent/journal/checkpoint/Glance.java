package gitagent.journal.checkpoint;

import gitagent.git.GitCommand;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.git.WorktreeRefs;
import gitagent.host.Background;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.StoredListings;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The quick half of a look, which tells whether anything has changed. It runs before every command
 * of a coding agent, so it reads no file's content and starts only two gits, side by side.
 */
final class Glance {
  /** Up to about 1,500 files, walking them all costs little, and sees what status does not. */
  private static final long SMALL_INDEX_BYTES = 128 * 1024;

  final Status status;
  final String indexStamp;
  final Fingerprint git = new Fingerprint();
  final Fingerprint files = new Fingerprint();

  private final Repo repo;
  private final Survey survey;
  private final boolean whole;

  /**
   * Takes one.
   *
   * @param flagged files whose index entries tell status not to look at them
   */
  Glance(Repo repo, Set<RepoPath> flagged) throws IOException {
    this.repo = repo;
    Layout layout = repo.layout();
    // This is read first, so that an index which is written meanwhile counts as new next time.
    indexStamp = StoredListings.stamp(repo);
    try (Background<Status> reading = new Background<>(() -> Status.withIgnored(repo))) {
      git.add(
          repo.text(
              GitCommand.of("for-each-ref", "--format=%(refname) %(objectname) %(symref)")
                  .withIf(!WorktreeRefs.areFiles(layout), "--include-root-refs")));
      git.add(RepoPath.of("config"), FileStamp.of(layout.commonDir().resolve("config")));
      for (RepoPath path : GitState.stateFiles(layout)) {
        git.add(path, FileStamp.of(path.in(layout.gitDir())));
      }
      status = reading.get();
    }
    git.add(status.branch() + " " + status.head() + " " + status.stashCount());
    Set<RepoPath> suspects = new TreeSet<>(flagged);
    for (Status.Change change : status.changes()) {
      suspects.add(change.path());
      files.add(change.path().raw() + change.index() + change.worktree());
    }
    suspects.addAll(status.conflicts());
    suspects.addAll(status.untracked());
    suspects.addAll(status.ignored());
    whole = layout.gitDir().resolve("index").toFile().length() <= SMALL_INDEX_BYTES;
    survey = whole ? Survey.ofAll(repo, status) : Survey.of(repo, status, suspects);
    files.add(indexStamp);
    for (RepoPath path : suspects) {
      files.add(path.raw());
    }
    for (Survey.Found found : survey.found) {
      files.add(found.path(), found.stamp());
    }
    for (RepoPath path : survey.leftOut.keySet()) {
      files.add(path.raw());
    }
  }

  Survey wholeSurvey() throws IOException {
    return whole ? survey : Survey.ofAll(repo, status);
  }

  /** The files and folders that differ from the index, or that it does not hold. */
  Set<RepoPath> unstaged() {
    Set<RepoPath> paths = new HashSet<>(status.unstaged());
    paths.addAll(status.conflicts());
    paths.addAll(status.untracked());
    paths.addAll(status.ignored());
    return paths;
  }
}
