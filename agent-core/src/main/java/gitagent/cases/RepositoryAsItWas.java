package gitagent.cases;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.git.BareRepository;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.Disk;
import gitagent.journal.snapshot.ContentStore;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.UnreachableObjects;
import gitagent.journal.undo.RequestStates;
import gitagent.rehearsal.ShadowConfig;
import gitagent.worktree.BuildOutput;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Builds the repository that a request found. It starts from an empty one, so no hook, worktree,
 * submodule or journal of the real one comes along.
 */
record RepositoryAsItWas(Repo real, RequestStates states, CaseLimits limits) {
  private static final long IGNORED_BYTES = 256 << 10;

  /**
   * Builds it in a case's folder. It can still read the real objects.
   *
   * @param scratch a directory for what is not to be kept
   */
  Repo build(Path folder, Path scratch) throws IOException {
    Path root = folder.resolve(CaseShelf.REPOSITORY);
    Path gitDir = root.resolve(".git");
    Path from = real.layout().commonDir();
    BareRepository.create(gitDir, ObjectFormat.of(real), null);
    ScratchCopy.lend(from.resolve("objects"), gitDir);
    Files.createDirectories(gitDir.resolve("info"));
    for (String name : List.of("shallow", "info/exclude", "info/attributes")) {
      if (Files.isRegularFile(from.resolve(name))) {
        Files.copy(from.resolve(name), gitDir.resolve(name));
      }
    }
    String local =
        ShadowConfig.entry("core.ignoreCase", String.valueOf(Disk.foldsCase(gitDir)))
            + CaseConfig.local(states.before(), real);
    Files.writeString(gitDir.resolve("config"), local, ISO_8859_1, StandardOpenOption.APPEND);
    String outer = CaseConfig.outer(real);
    Files.writeString(folder.resolve(CaseShelf.CONFIG), outer, ISO_8859_1);

    Repo copy = ScratchCopy.open(root, outer, real, scratch);
    states.setUp(copy, parts(key -> !key.is(PartKind.FILE) && !key.is(PartKind.CONFIG)));
    copy.text(GitCommand.of("checkout-index", "--all", "--force"));
    Map<PartKey, String> files = parts(key -> key.is(PartKind.FILE));
    List<PartKey> unsaved =
        files.entrySet().stream()
            .filter(file -> FileState.parse(file.getValue()).is(FileState.Kind.UNSAVED))
            .map(Map.Entry::getKey)
            .toList();
    unsaved.forEach(files::remove);
    states.setUp(copy, files);
    addUnsaved(root, unsaved.stream().map(PartKey::path).toList());
    pack(copy);
    return copy.fresh();
  }

  /**
   * The request left these files alone, so the journal has no copy and they are taken as they are.
   */
  private void addUnsaved(Path root, List<RepoPath> edited) throws IOException {
    WorkTree present = new WorkTree(real.root());
    List<RepoPath> paths = new ArrayList<>();
    for (RepoPath path : states.start().untracked()) {
      addUntracked(present, path, paths);
    }
    // Redaction learns the values in the root's credential files, which are usually ignored.
    GitCommand ignored =
        GitCommand.of(
            "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory");
    for (RepoPath path : RawRecords.paths(real, ignored)) {
      if (path.parent().equals(RepoPath.ROOT)
          && present.locate(path).toFile().length() <= IGNORED_BYTES) {
        paths.add(path);
      }
    }
    paths.removeIf(
        path ->
            states.before().containsKey(PartKey.of(PartKind.FILE, path))
                || states.before().containsKey(PartKey.of(PartKind.INDEX, path)));
    paths.addAll(edited);
    for (RepoPath path : paths) {
      real.cancellation().check();
      BasicFileAttributes stat = present.stat(path);
      boolean fits = new WorkTree(root).inTheWayOf(path).isEmpty();
      if (stat != null
          && fits
          && present.hasFile(path)
          && present.canSave(path, stat, Long.MAX_VALUE)) {
        limits.add(0, stat.size());
        Files.createDirectories(path.parent().in(root));
        Files.copy(
            present.locate(path),
            path.in(root),
            LinkOption.NOFOLLOW_LINKS,
            StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }

  /** In an untracked folder, only its time tells whether a file was there before the request. */
  private void addUntracked(WorkTree present, RepoPath path, List<RepoPath> found)
      throws IOException {
    BasicFileAttributes stat = present.stat(path);
    if (stat == null || present.isRepository(path)) {
      return;
    }
    if (!stat.isDirectory()) {
      if (states.start().untracked().contains(path)
          || stat.lastModifiedTime().toInstant().isBefore(states.start().time())) {
        limits.add(1, 0);
        found.add(path);
      }
      return;
    }
    for (RepoPath inner : present.list(path)) {
      if (!BuildOutput.isAlways(String.valueOf(present.locate(inner).getFileName()))) {
        addUntracked(present, inner, found);
      }
    }
  }

  /** Gives the copy its own objects, with those that only a stopped merge or rebase names. */
  private void pack(Repo copy) throws IOException {
    Set<ObjectId> named = new HashSet<>();
    for (Map.Entry<PartKey, String> file : parts(key -> key.is(PartKind.STATE)).entrySet()) {
      named.addAll(
          UnreachableObjects.behind(file.getKey(), file.getValue(), new ContentStore(real)));
    }
    Path packs = Files.createDirectories(copy.layout().gitDir().resolve("objects/pack"));
    copy.text(
        GitCommand.of("pack-objects", "-q", "--revs", "--all", "--reflog", "--indexed-objects")
            .with(packs.resolve("pack").toString())
            .revisions(
                UnreachableObjects.present(copy, named).stream().map(ObjectId::hex).toList(),
                List.of()));
  }

  private Map<PartKey, String> parts(Predicate<PartKey> wanted) {
    Map<PartKey, String> parts = new LinkedHashMap<>(states.before());
    parts.keySet().removeIf(wanted.negate());
    return parts;
  }
}
