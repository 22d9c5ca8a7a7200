package gitagent.journal.undo;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.LinkedWorktree;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotBody;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.journal.snapshot.UnreachableObjects;
import gitagent.journal.snapshot.WorktreeImage;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds work that is gone from the repository, and that a snapshot or checkpoint still holds. */
public final class SnapshotSearch {
  private static final int SEARCHED_BYTES = 1 << 20;

  /**
   * Something that was there just before a journal entry.
   *
   * @param operation the id of that entry, under the name that it has in JSON
   * @param restore a command that brings it back
   */
  public record Find(
      String operation, Instant time, String tool, String kind, String name, String restore) {}

  private final Repo repo;
  private final String search;
  private final ContentStore contents;
  private final WorkTree workTree;
  private final Set<List<Object>> seen = new HashSet<>();

  private SnapshotSearch(Repo repo, String search) {
    this.repo = repo;
    this.search = search;
    contents = new ContentStore(repo);
    workTree = new WorkTree(repo.root());
  }

  /**
   * Uncommitted files, branches, tags and stashes, newest first.
   *
   * @param search lower-case text in the name or the content; empty for all
   */
  public static List<Find> run(Repo repo, String search, int limit) {
    try {
      SnapshotSearch searcher = new SnapshotSearch(repo, search);
      List<Find> found = new ArrayList<>();
      Iterator<Snapshot> snapshots = FreshHistory.of(repo, false).newestFirst().iterator();
      while (snapshots.hasNext() && found.size() < limit) {
        repo.cancellation().check();
        found.addAll(searcher.in(snapshots.next()));
      }
      return found.subList(0, Math.min(limit, found.size()));
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  private List<Find> in(Snapshot snapshot) throws IOException {
    SnapshotBody body = snapshot.body();
    Set<PartKey> changed = body.changes().stream().map(PartChange::key).collect(Collectors.toSet());
    Set<PartKey> removed =
        body.changes().stream()
            .filter(c -> c.to().isEmpty())
            .map(PartChange::key)
            .collect(Collectors.toSet());
    Set<PartKey> dropped = body.noted(SnapshotBody.Note.DROPPED);
    List<Find> found = new ArrayList<>();
    for (Map.Entry<PartKey, String> part : body.before().entrySet()) {
      PartKey key = part.getKey();
      String value = part.getValue();
      String name = key.is(PartKind.STASH) ? value.replaceFirst("^\\S+ ", "") : key.words();
      boolean gone =
          switch (key.kind()) {
            case FILE ->
                isLostFile(
                    key.path(),
                    FileState.parse(value),
                    snapshot.is(SnapshotKind.REQUEST)
                        ? changed.contains(key)
                        : dropped.contains(key));
            case REF ->
                removed.contains(key)
                    && !key.isIncidental()
                    && matches(name)
                    && !repo.refs().containsKey(RawRecords.text(key.name()));
            case STASH ->
                removed.contains(key)
                    && matches(name)
                    && !GitState.stashes(repo).containsKey(key.name());
            case WORKTREE -> removed.contains(key) && isLostWorktree(key, value);
            default -> false;
          };
      if (gone && seen.add(List.of(key, value))) {
        String restore = restoring(snapshot, key);
        found.add(
            new Find(
                snapshot.id(),
                snapshot.origin().time(),
                snapshot.origin().tool(),
                key.kind().name().toLowerCase(Locale.ROOT),
                name,
                restore));
      }
    }
    return found;
  }

  /** A file of another worktree, which may be gone, is copied out and not put into this one. */
  private String restoring(Snapshot snapshot, PartKey key) {
    if (!key.is(PartKind.FILE)) {
      return "git-agent undo " + snapshot.id();
    }
    String path = GitCommand.quote(":/" + key.words());
    return snapshot.origin().worktree().equals(new JournalPaths(repo.layout()).worktree())
        ? "git-agent rewind 'before " + snapshot.id() + "' -- " + path
        : "git-agent undo " + snapshot.id() + " --path " + path + " --to recovered";
  }

  /**
   * Every save in an editor leaves an older version behind. One counts as lost if it was dropped,
   * if it holds text that is sought and has gone, or if it was the file's last uncommitted version.
   */
  private boolean isLostFile(RepoPath path, FileState saved, boolean wasDropped)
      throws IOException {
    if (!contents.has(saved) || !seen.add(List.of(path, saved.content(), wasDropped))) {
      return false;
    }
    boolean newest = seen.add(List.of(path));
    boolean byText = !search.isEmpty() && holds(contents.locate(saved.id()));
    if (!byText && !(matches(path.toString()) && (wasDropped || newest))) {
      return false;
    }
    FileState now = workTree.read(path, contents.format(), Files.size(contents.locate(saved.id())));
    if (now.content().equals(saved.content())) {
      return false;
    } else if (wasDropped) {
      return true;
    }
    boolean stillThere =
        byText
            ? workTree.hasFile(path)
                && Files.isRegularFile(workTree.locate(path))
                && holds(workTree.locate(path))
            : now.isLeaf()
                && (DirtyPaths.of(repo).edited().contains(path)
                    || TreeListing.blobs(repo, repo.status().head(), Set.of(path)).isEmpty());
    return !stillThere
        && (byText || UnreachableObjects.present(repo, List.of(saved.id())).isEmpty());
  }

  private boolean isLostWorktree(PartKey key, String value) throws IOException {
    Optional<WorktreeImage> image = WorktreeImage.find(value, contents);
    if (image.isEmpty() || LinkedWorktree.at(repo, LinkedWorktree.place(key)).isPresent()) {
      return false;
    }
    for (Map.Entry<RepoPath, FileState> file : image.get().files(PartKind.FILE).entrySet()) {
      if (contents.has(file.getValue())
          && (matches(key.words() + "/" + file.getKey())
              || holds(contents.locate(file.getValue().id())))) {
        return true;
      }
    }
    return false;
  }

  private boolean holds(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return matches(new String(in.readNBytes(SEARCHED_BYTES), UTF_8));
    }
  }

  private boolean matches(String text) {
    return text.toLowerCase(Locale.ROOT).contains(search);
  }
}
