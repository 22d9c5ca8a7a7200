package gitagent.carry;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.git.Status;
import gitagent.host.Exit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Saves the uncommitted work, and only then takes it out of the index and the work tree. */
final class Parking {
  private final Repo repo;
  private final WorkFiles work;

  Parking(Repo repo) {
    this.repo = repo;
    work = new WorkFiles(repo.root());
  }

  /** The changed tracked paths, and the untracked files that stand where one of them belongs. */
  Set<String> paths() {
    Set<String> paths = new TreeSet<>(HiddenEdits.in(repo).ids().keySet());
    for (Status.Change change : repo.status().changes()) {
      // Git's operations leave a submodule's own files alone, so only a staged pointer is parked.
      if (change.submodule() && change.index() == '.') {
        continue;
      }
      paths.add(change.path());
      if (!change.submodule()) {
        try {
          paths.addAll(work.inTheWay(change.path()));
        } catch (IOException e) {
          throw Failure.io("read " + change.path(), e);
        }
      }
    }
    for (String path : paths) {
      if (path.contains("\uFFFD") || (path + "/").contains("/.git/")) {
        throw new Failure(
            ErrorCode.DIRTY_WORKTREE,
            "The change to "
                + path
                + " cannot be carried: its name is not UTF-8, or it is in a nested repository.",
            "Commit it or move it away, then try again.");
      }
    }
    return paths;
  }

  /**
   * Copies the work out, changing nothing. Until the manifest is there, nothing counts as parked.
   */
  Parked save(String operation, Set<String> paths) throws IOException {
    Path directory = Parked.directory(repo.layout());
    Parked.erase(directory);
    WorkFiles.permit(Files.createDirectories(repo.layout().workState()), "rwx------");
    WorkFiles.permit(Files.createDirectory(directory), "rwx------");
    Status status = repo.status();
    Map<String, Blob> head = Blobs.inTree(repo, status.head(), paths);
    Map<String, Blobs.Entry> index = Blobs.inIndex(repo, UnaryOperator.identity(), paths);
    Map<String, Blobs.Entry> edited = asGitWouldStore(paths, index);
    Set<String> intended =
        status.changes().stream()
            .filter(c -> c.worktree() == 'A' || (c.index() == '.' && !head.containsKey(c.path())))
            .map(Status.Change::path)
            .collect(Collectors.toSet());
    List<ParkedFile> files = new ArrayList<>();
    Set<String> missing = new TreeSet<>();
    for (String path : paths) {
      String copy = work.has(path) ? String.valueOf(files.size()) : null;
      String permissions = copy == null ? "" : work.save(path, directory.resolve(copy));
      Blobs.Entry entry = index.get(path);
      missing.addAll(work.missingAbove(path));
      files.add(
          new ParkedFile(
              path,
              head.get(path),
              entry == null ? null : entry.blob(),
              edited.containsKey(path) ? edited.get(path).blob() : null,
              intended.contains(path),
              entry == null ? List.of() : flags(entry.tag()),
              copy,
              permissions));
    }
    pack(files, directory.resolve(Parked.PACK));
    Parked parked = new Parked(directory, operation, status.head(), files, List.copyOf(missing));
    parked.write();
    return parked;
  }

  /** Gives the parked paths HEAD's content. A hard reset would reach assume-unchanged files too. */
  void clear(Parked parked, GitWriter git) throws IOException {
    git.run(Parked.setInIndex(parked.files, ParkedFile::head, repo));
    for (ParkedFile file : parked.files) {
      work.delete(file.path());
    }
    List<String> tracked =
        parked.files.stream()
            .filter(file -> file.head() != null && !file.head().isSubmodule())
            .map(ParkedFile::path)
            .toList();
    git.run(
        GitCommand.of("checkout-index", "-f", "-u", "-z", "--stdin")
            .input(Blobs.separated(tracked)));
  }

  /** Stages into a copy of the index, since line-ending conversion depends on what that holds. */
  private Map<String, Blobs.Entry> asGitWouldStore(
      Set<String> paths, Map<String, Blobs.Entry> index) throws IOException {
    try (Scratch scratch = new Scratch()) {
      Files.copy(
          repo.layout().gitDir().resolve("index"),
          scratch.index(),
          StandardCopyOption.COPY_ATTRIBUTES);

      List<String> hidden =
          paths.stream()
              .filter(
                  path -> index.containsKey(path) && Character.isLowerCase(index.get(path).tag()))
              .toList();
      if (!hidden.isEmpty()) {
        repo.text(
            scratch.indexed(
                GitCommand.of(
                        "update-index",
                        "--no-split-index",
                        "--no-assume-unchanged",
                        "-z",
                        "--stdin")
                    .input(Blobs.separated(hidden))));
      }
      Map<Boolean, List<String>> present =
          Carry.withoutSubmodules(paths, repo).stream()
              .collect(Collectors.partitioningBy(work::has));
      for (boolean there : List.of(false, true)) {
        List<String> some = present.getOrDefault(there, List.of());
        if (!some.isEmpty()) {
          repo.text(
              scratch.indexed(
                  GitCommand.of("update-index", "--no-split-index")
                      .with(there ? List.of("--add", "--replace") : List.of("--force-remove"))
                      .with("-z", "--stdin")
                      .input(Blobs.separated(some))));
        }
      }
      return Blobs.inIndex(repo, scratch::indexed, paths);
    }
  }

  /** No ref holds these objects, so garbage collection could take them from the repository. */
  private void pack(List<ParkedFile> files, Path pack) throws IOException {
    String ids =
        files.stream()
            .flatMap(file -> Stream.of(file.head(), file.index(), file.work()))
            .filter(blob -> blob != null && !blob.isSubmodule())
            .map(blob -> blob.id() + "\n")
            .collect(Collectors.joining());
    WorkFiles.createPrivate(pack);
    try (OutputStream out = Files.newOutputStream(pack)) {
      Exit<Long> exit =
          repo.stream(
              GitCommand.of("pack-objects", "-q", "--stdout", "--window=0", "--compression=1")
                  .input(ids),
              in -> in.transferTo(out));
      if (!exit.ok()) {
        throw new IOException(exit.err().strip());
      }
    }
  }

  private static List<String> flags(char tag) {
    List<String> flags = new ArrayList<>();
    if (Character.isLowerCase(tag)) {
      flags.add("--assume-unchanged");
    }
    if (Character.toUpperCase(tag) == 'S') {
      flags.add("--skip-worktree");
    }
    return flags;
  }
}
