package gitagent.tools.worktree;

import gitagent.diff.PathSet;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import gitagent.git.Status;
import gitagent.git.TreeListing;
import gitagent.host.Background;
import gitagent.patch.LineCount;
import gitagent.worktree.IndexWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the lines in which the tracked files differ from HEAD. */
final class ChangedLines {
  /** In bytes, which is about 1,500 entries. */
  private static final long SMALL_INDEX = 128 << 10;

  private static final PathSet ALL = new PathSet(List.of());

  private ChangedLines() {}

  static List<LineCount> of(Repo repo) {
    if (!repo.status().hasTrackedChanges()) {
      return List.of();
    }
    boolean small = repo.layout().gitDir().resolve("index").toFile().length() <= SMALL_INDEX;
    return small ? inOneDiff(repo) : ofChangedFilesAlone(repo);
  }

  static List<LineCount> inOneDiff(Repo repo) {
    List<RepoPath> changed = new ArrayList<>(repo.status().conflicts());
    changed.addAll(repo.status().edited());
    GitCommand diff = GitCommand.of("diff-index", LineCount.base(repo));
    return LineCount.of(repo, diff, new PathSet(RepoPath.names(changed)));
  }

  /**
   * One diff would cost a second status if it had no pathspecs, and with them it can take time that
   * grows with the square of the index. So edited files are compared through an index of their own.
   */
  static List<LineCount> ofChangedFilesAlone(Repo repo) {
    Status status = repo.status();
    Set<RepoPath> conflicts = new HashSet<>(status.conflicts());
    Map<RepoPath, Blob> committed =
        new HashMap<>(TreeListing.blobs(repo, status.head(), conflicts));
    Set<RepoPath> added = new HashSet<>(conflicts);
    added.removeAll(committed.keySet());
    Set<String> onlyStaged = new HashSet<>();
    for (Status.Change change : status.changes()) {
      if (change.worktree() == '.') {
        onlyStaged.add(change.name());
      } else if (change.committed().exists()) {
        committed.put(change.path(), change.committed());
      } else {
        added.add(change.path());
      }
    }
    ObjectFormat format = ObjectFormat.of(repo);
    Map<RepoPath, Blob> blanks = new HashMap<>();
    added.forEach(path -> blanks.put(path, new Blob("100644", format.emptyBlob())));
    try (Background<List<LineCount>> staged = new Background<>(() -> staged(repo, onlyStaged))) {
      List<LineCount> counts = new ArrayList<>();
      counts.addAll(through(repo, committed, GitCommand.of("diff-files")));
      counts.addAll(through(repo, blanks, GitCommand.of("diff-index", format.emptyTree().hex())));
      counts.addAll(staged.get());
      return counts;
    }
  }

  private static List<LineCount> staged(Repo repo, Set<String> names) {
    if (names.isEmpty()) {
      return List.of();
    }
    GitCommand diff = GitCommand.of("diff-index", "--cached", LineCount.base(repo));
    return LineCount.of(repo, diff, ALL).stream()
        .filter(count -> names.contains(count.path()))
        .toList();
  }

  /** The entries have no file times, so git reads each file from the work tree. */
  private static List<LineCount> through(Repo repo, Map<RepoPath, Blob> entries, GitCommand diff) {
    if (entries.isEmpty()) {
      return List.of();
    }
    try (ScratchIndex index = new ScratchIndex(repo, new Scratch(repo))) {
      repo.text(index.unnoticed(IndexWriter.plain(repo, entries.keySet(), entries)));
      return LineCount.of(repo, index.unnoticed(diff), ALL);
    }
  }
}
