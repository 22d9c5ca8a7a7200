package gitagent.journal.snapshot;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.host.Disk;
import gitagent.host.FileModes;
import gitagent.journal.log.JournalPaths;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A copy of the commits and blobs that checkpoints rest on, in an object directory of our own. Git
 * can delete a branch and prune it between two looks, so they are copied while they are still
 * reachable. The directory borrows from git's, so a git that is pointed at it sees both.
 */
public final class KeptObjects {
  /** Of a larger history, what a remote has is not copied, since it can be fetched again. */
  private static final long WHOLE_HISTORY_BYTES = 64L << 20;

  private final Repo repo;
  private final JournalPaths journal;

  /**
   * Opens the copy that a journal holds.
   *
   * @param repo the journal's repository, or a shadow of it
   */
  public KeptObjects(Repo repo, JournalPaths journal) {
    this.repo = repo;
    this.journal = journal;
  }

  public static KeptObjects of(Repo repo) {
    return new KeptObjects(repo, new JournalPaths(repo.layout()));
  }

  /** The repository with the kept objects in it, for reading. */
  public Repo view() {
    return exists() ? repo.withObjects(journal.objects()) : repo;
  }

  /** The object directory that has both git's objects and the kept ones. */
  public Path directory() {
    return exists() ? journal.objects() : gitObjects();
  }

  /** Copies whatever these objects reach and those of the last call did not. */
  public void keep(Set<ObjectId> tips) throws IOException {
    Set<ObjectId> copied = tips();
    if (exists() && copied.containsAll(tips)) {
      return;
    }
    if (!exists()) {
      PrivateFiles.directory(packs());
      PrivateFiles.write(borrowing(), "../../../objects\n");
      if (isTooLargeToCopy()) {
        PrivateFiles.replace(uncopied(), lines(repo.refs().values()));
      }
    }
    long before = size();
    pack(tips, copied);
    PrivateFiles.replace(journal.objects().resolve("tips"), lines(tips));
    RunningTotal.add(journal, size() - before);
  }

  /** Drops all that neither these objects nor those of the last {@link #keep} reach. */
  public void keepOnly(Set<ObjectId> needed) throws IOException {
    if (!exists()) {
      return;
    }
    Set<ObjectId> all = new HashSet<>(needed);
    all.addAll(tips());
    List<Path> old = PrivateFiles.list(packs());
    List<String> made = pack(all, Set.of());
    for (Path file : old) {
      // The same objects give a pack of the same name.
      if (made.stream().noneMatch(file.getFileName().toString()::contains)) {
        Disk.delete(file);
      }
    }
  }

  /** Gives git back these objects, and all that they reach and its refs do not. */
  public void bringBack(GitWriter git, Set<ObjectId> wanted) throws IOException {
    if (!exists()) {
      return;
    }
    Set<ObjectId> live =
        git.repo().refs().values().stream().map(ObjectId::of).collect(Collectors.toSet());
    try (Scratch scratch = Scratch.inside(git.repo().layout())) {
      Path pack = scratch.file("kept.pack");
      try (OutputStream file = PrivateFiles.create(pack)) {
        view().read(packing(wanted, live).with("--stdout"), out -> out.transferTo(file));
      }
      UnreachableObjects.unpack(git, pack);
    }
  }

  /** What is not copied, in words; empty if all is. */
  public Optional<String> leftOut() throws IOException {
    if (Files.exists(uncopied())) {
      return Optional.of(
          "the commits from before the first checkpoint, which are too large to copy");
    }
    return leftToRemotes().isEmpty()
        ? Optional.empty()
        : Optional.of("commits that a remote has, since the history is large");
  }

  /** Gives the names of the new packs. */
  private List<String> pack(Set<ObjectId> tips, Set<ObjectId> copied) throws IOException {
    Set<ObjectId> others = new HashSet<>(copied);
    others.addAll(leftToRemotes());
    others.addAll(read(uncopied()));
    List<String> names =
        RawRecords.lines(
            view(), packing(tips, others).with("--non-empty", packs().resolve("pack").toString()));
    for (Path file : PrivateFiles.list(packs())) {
      if (names.stream().anyMatch(file.getFileName().toString()::contains)) {
        FileModes.set(file, "rw-------");
      }
    }
    Disk.sync(packs());
    return names;
  }

  private GitCommand packing(Set<ObjectId> tips, Set<ObjectId> others) {
    Set<ObjectId> all = new HashSet<>(tips);
    all.addAll(others);
    List<String> revisions =
        UnreachableObjects.present(view(), all).stream()
            .map(id -> (others.contains(id) ? "^" : "") + id)
            .toList();
    return GitCommand.of(
            "pack-objects", "--revs", "-q", "--delta-base-offset", "--missing=allow-any")
        .input(RawRecords.feed(revisions, '\n'));
  }

  private Set<ObjectId> leftToRemotes() throws IOException {
    boolean borrows = Files.exists(gitObjects().resolve("info/alternates"));
    return !borrows && bytesIn(gitObjects().resolve("pack")) <= WHOLE_HISTORY_BYTES
        ? Set.of()
        : repo.refs().entrySet().stream()
            .filter(ref -> ref.getKey().startsWith("refs/remotes/"))
            .map(ref -> ObjectId.of(ref.getValue()))
            .collect(Collectors.toSet());
  }

  private boolean isTooLargeToCopy() throws IOException {
    return leftToRemotes().isEmpty()
        && bytesIn(gitObjects().resolve("pack")) > SnapshotLimits.of(repo).total() / 4
        && bytesIn(gitObjects().resolve("pack")) > WHOLE_HISTORY_BYTES;
  }

  public long size() throws IOException {
    return bytesIn(packs());
  }

  private static long bytesIn(Path directory) throws IOException {
    return PrivateFiles.list(directory).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private Set<ObjectId> tips() throws IOException {
    return read(journal.objects().resolve("tips"));
  }

  private static Set<ObjectId> read(Path list) throws IOException {
    return Files.exists(list)
        ? Files.readAllLines(list).stream().map(ObjectId::of).collect(Collectors.toSet())
        : Set.of();
  }

  private static String lines(Collection<?> ids) {
    return ids.stream().map(id -> id + "\n").collect(Collectors.joining());
  }

  private boolean exists() {
    return borrowing().toFile().length() > 0;
  }

  private Path borrowing() {
    return journal.objects().resolve("info/alternates");
  }

  private Path uncopied() {
    return journal.objects().resolve("uncopied");
  }

  private Path packs() {
    return journal.objects().resolve("pack");
  }

  private Path gitObjects() {
    return journal.layout().commonDir().resolve("objects");
  }
}
