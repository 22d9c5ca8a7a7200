package gitagent.journal.undo;

import gitagent.contract.Loss;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.journal.snapshot.KeptObjects;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.UnreachableObjects;
import gitagent.worktree.DirtyPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Names the work that a rewind would take away, and that git itself would then no longer have. */
final class NewerWork {
  private static final String COMMITS_LISTED = "-1000";

  private NewerWork() {}

  static List<Loss> in(Repo repo, Map<PartKey, PartChange> changes) {
    List<Loss> losses = new ArrayList<>(inFiles(repo, changes));
    Map<String, String> refs = new HashMap<>();
    repo.refs().forEach((name, id) -> refs.put(RawRecords.raw(name), id));
    refs.remove("refs/stash");
    refs.put("", Objects.toString(repo.head().commit(), ""));
    List<String> left = new ArrayList<>();
    for (PartChange change : changes.values()) {
      if (change.is(PartKind.STASH) && change.to().isEmpty()) {
        losses.add(
            new Loss(
                change.key().words() + " (" + change.from().replaceFirst("^\\S+ ", "") + ")",
                "stash " + change.name()));
      } else if (change.is(PartKind.REF) || change.is(PartKind.HEAD)) {
        UnreachableObjects.needed(change.reversed()).forEach(id -> left.add(id.hex()));
        refs.put(
            change.name(),
            UnreachableObjects.needed(change).stream()
                .map(ObjectId::hex)
                .collect(Collectors.joining()));
      }
    }
    refs.values().removeIf(String::isEmpty);
    Repo view = KeptObjects.of(repo).view();
    List<String> staying =
        UnreachableObjects.present(view, refs.values().stream().map(ObjectId::of).toList()).stream()
            .map(ObjectId::hex)
            .toList();
    view.log(left, staying, COMMITS_LISTED).forEach(commit -> losses.add(Loss.of(commit)));
    return losses;
  }

  private static List<Loss> inFiles(Repo repo, Map<PartKey, PartChange> changes) {
    Map<RepoPath, List<PartChange>> paths = new TreeMap<>();
    changes.values().stream()
        .filter(
            change ->
                change.key().isPath()
                    && !change.from().isEmpty()
                    && !(change.is(PartKind.FILE) && !change.file().from().isLeaf()))
        .forEach(
            change -> paths.computeIfAbsent(change.path(), path -> new ArrayList<>()).add(change));
    Set<RepoPath> committed =
        TreeListing.blobs(repo, repo.status().head(), paths.keySet()).keySet();
    Set<RepoPath> edited = DirtyPaths.of(repo).edited();
    Set<RepoPath> staged = Set.copyOf(repo.status().staged());
    Set<RepoPath> unstaged = Set.copyOf(repo.status().unstaged());
    List<Loss> losses = new ArrayList<>();
    paths.forEach(
        (path, own) -> {
          boolean fileGoes =
              own.stream()
                  .anyMatch(
                      c ->
                          c.is(PartKind.FILE)
                              && !c.file().from().content().equals(c.file().to().content()));
          // What is only unstaged again is still in its file.
          boolean entryGoes =
              own.stream().anyMatch(c -> c.is(PartKind.INDEX))
                  && staged.contains(path)
                  && unstaged.contains(path);
          if ((fileGoes || entryGoes) && (edited.contains(path) || !committed.contains(path))) {
            boolean isNew = own.stream().anyMatch(c -> c.is(PartKind.FILE) && c.to().isEmpty());
            losses.add(
                new Loss(
                    (isNew ? "the newer file " : "the newer changes to ") + path,
                    path + " " + own.stream().map(PartChange::from).toList().hashCode(),
                    path));
          }
        });
    return losses;
  }
}
