package gitagent.journal.expiry;

import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.journal.checkpoint.SeenFiles;
import gitagent.journal.checkpoint.SeenGitState;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.KeptObjects;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotFiles;
import gitagent.journal.snapshot.UnreachableObjects;
import gitagent.journal.snapshot.WorktreeImage;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Removes the saved files, packs and objects that no snapshot needs. Its caller holds the lock. */
final class UnusedContents {
  private final Repo repo;
  private final JournalPaths journal;
  private final ContentStore contents;
  private final Set<Path> used = new HashSet<>();
  private final Set<ObjectId> objects = new HashSet<>();

  UnusedContents(Repo repo) {
    this.repo = repo;
    journal = new JournalPaths(repo.layout());
    contents = new ContentStore(repo);
  }

  /**
   * Gives the bytes that are left.
   *
   * @param repack whether to go through the kept objects too, which takes longer
   */
  long remove(boolean repack) throws IOException {
    long total = 0;
    for (Snapshot snapshot : new SnapshotFiles(journal).oldestFirst()) {
      total += Files.size(snapshot.file());
      used.add(journal.pack(snapshot.id()));
      use(snapshot.body().before());
    }
    for (Path seen : PrivateFiles.list(journal.allSeen())) {
      if (Files.exists(SeenGitState.file(seen))) {
        use(SeenGitState.read(seen).values());
      }
      for (ObjectId id : SeenFiles.contents(seen)) {
        used.add(journal.content(id));
        objects.add(id);
      }
    }
    for (Path directory : List.of(journal.contents(), journal.packs())) {
      for (Path file : PrivateFiles.list(directory)) {
        if (used.contains(file)) {
          total += Files.size(file);
        } else {
          Files.delete(file);
        }
      }
    }
    KeptObjects kept = KeptObjects.of(repo);
    if (repack) {
      kept.keepOnly(objects);
    }
    return total + kept.size();
  }

  private void use(Map<PartKey, String> values) throws IOException {
    for (Map.Entry<PartKey, String> part : values.entrySet()) {
      objects.addAll(UnreachableObjects.behind(part.getKey(), part.getValue(), contents));
      if (part.getKey().is(PartKind.FILE) || part.getKey().is(PartKind.STATE)) {
        FileState file = FileState.parse(part.getValue());
        if (file.is(FileState.Kind.FILE)) {
          used.add(journal.content(file.id()));
        }
      } else if (part.getKey().is(PartKind.WORKTREE)) {
        Optional<WorktreeImage> image = WorktreeImage.find(part.getValue(), contents);
        if (image.isPresent()) {
          used.add(journal.content(WorktreeImage.listId(part.getValue())));
          use(image.get().parts());
        }
      }
    }
  }
}
