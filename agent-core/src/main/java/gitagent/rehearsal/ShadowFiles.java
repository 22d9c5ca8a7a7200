package gitagent.rehearsal;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.Background;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.WorkTree;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The index and the work tree of a shadow. Copying every file would be too slow, so an unchanged
 * file is left out and marked skip-worktree, and an ignored, large or far-off one gets a stand-in.
 * If a step then touches such a path, the rehearsal starts again with the real thing there.
 */
final class ShadowFiles {

  /** Files that decide how git, or a check, treats other files. */
  private static final List<String> RULES =
      List.of(".gitignore", ".gitattributes", ".gitmodules", "policy.yaml");

  private static final String BUDGET_SETTING = "agent.rehearsalfiles";
  private static final String VISIBLE_MARKER = "…";
  private static final int USUAL_BUDGET = 500;
  private static final int BYTES_PER_ROW = 128;
  private static final long SMALL_FILE = 256 << 10;
  private static final long LARGE_EDIT = 8 << 20;

  /** No index entry has this time, so git reads a file that has it, and any write shows. */
  private static final FileTime LONG_AGO = FileTime.fromMillis(86_400_000);

  /** The index entries of the paths that are not left out. */
  final Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();

  final ShadowSubmodules submodules;

  private final Repo real;
  private final Repo shadow;
  private final WorkTree from;
  private final WantedPaths wanted;
  private final DirtyPaths dirty;
  private final Set<RepoPath> unedited = new HashSet<>();
  private final Set<RepoPath> copied = new HashSet<>();
  private final Set<RepoPath> directories = new HashSet<>(Set.of(RepoPath.ROOT));
  private final Set<RepoPath> standInFiles = new HashSet<>();
  private final Set<RepoPath> standInDirectories = new HashSet<>();

  private int budget;

  ShadowFiles(Repo real, Repo shadow, WantedPaths wanted) {
    this.real = real;
    this.shadow = shadow;
    this.wanted = wanted;
    submodules = new ShadowSubmodules(real, shadow);
    from = new WorkTree(real.root());
    dirty = DirtyPaths.of(real);
    real.status().changes().stream()
        .filter(change -> change.worktree() == '.')
        .forEach(change -> unedited.add(change.path()));
    budget =
        real.config(BUDGET_SETTING)
            .filter(value -> value.matches("\\d{1,9}"))
            .map(Integer::parseInt)
            .orElse(USUAL_BUDGET);
  }

  /** Fills the shadow, and writes the listing of its index. */
  void fill(Path listing) throws IOException {
    GitCommand listOthers = GitCommand.of("ls-files", "-z", "--others", "--directory");
    Background<List<RepoPath>> others = new Background<>(() -> RawRecords.paths(real, listOthers));
    Path index = real.layout().gitDir().resolve("index");
    if (Files.exists(index)) {
      // Git compares the index's own time with each file's, to spot edits made in the same instant.
      Files.copy(
          index,
          shadow.layout().gitDir().resolve("index"),
          StandardCopyOption.COPY_ATTRIBUTES,
          StandardCopyOption.REPLACE_EXISTING);
    }
    if (index.toFile().length() > (long) budget * BYTES_PER_ROW) {
      wanted.addLikely(real, budget);
    }
    for (RepoPath path : wanted.whole) {
      copyWhole(path);
    }
    for (RepoPath path : dirty.edited()) {
      copyEdited(path);
    }
    Path skipped = copyTracked(listing);
    copyUntracked(others.get());
    for (RepoPath path : wanted.opened) {
      if (from.isDirectory(path) && !path.isWithin(standInDirectories)) {
        makeDirectory(path);
      }
    }
    if (Files.size(skipped) > 0) {
      GitWriter.onShadow(shadow)
          .run(
              GitCommand.of("update-index", "--skip-worktree", "-z", "--stdin")
                  .input(in -> Files.copy(skipped, in)));
    }
  }

  /** Gives a file that lists the paths which it left out. */
  private Path copyTracked(Path listing) throws IOException {
    Path original = shadow.layout().temporary().resolve("original-index");
    shadow.read(IndexListing.COMMAND, out -> Files.copy(out, original));
    boolean small = Files.size(original) <= (long) budget * BYTES_PER_ROW;
    // In a sparse checkout git sets the skip-worktree marks itself, and would clear ours.
    boolean sparse = real.isOn("core.sparsecheckout");
    Path skipped = shadow.layout().temporary().resolve("skipped");
    try (InputStream in = Files.newInputStream(original);
        OutputStream rows = new BufferedOutputStream(Files.newOutputStream(listing));
        OutputStream names = new BufferedOutputStream(Files.newOutputStream(skipped))) {
      RawRecords records = new RawRecords(in, '\0');
      for (String row = records.next(); row != null; row = records.next()) {
        RepoPath path = RepoPath.ofRaw(row.substring(row.indexOf('\t') + 1));
        boolean plain = row.charAt(0) == IndexEntry.PLAIN;
        boolean submodule = row.startsWith("160000", 2);
        if (submodule) {
          copyEntry(path, 0);
        } else if (!plain) {
          // Status does not say whether a file with a flag has been edited.
          copyEdited(path);
        } else if (sparse || isRule(path)) {
          copyWhole(path);
        } else if (small) {
          BasicFileAttributes stat = from.stat(path);
          if (stat != null && stat.size() <= SMALL_FILE) {
            copyWhole(path);
          }
        }
        if (plain && !submodule && !dirty.edited().contains(path) && !copied.contains(path)) {
          RawRecords.write(names, path.raw(), '\0');
          row = IndexEntry.SKIPPED + row.substring(1);
        } else if (row.charAt(0) != IndexEntry.SKIPPED || from.stat(path) != null) {
          entries.computeIfAbsent(path, unused -> new ArrayList<>()).add(entry(row));
        }
        RawRecords.write(rows, row, '\0');
      }
    }
    return skipped;
  }

  private static IndexEntry entry(String row) {
    return IndexEntry.parse(row.substring(0, row.indexOf('\t')));
  }

  private static boolean isRule(RepoPath path) {
    for (String name : RULES) {
      if (path.isNamed(name)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Breadth first, and what git would commit before what it ignores, for as long as the budget
   * lasts.
   */
  private void copyUntracked(List<RepoPath> tops) throws IOException {
    for (boolean visible : List.of(true, false)) {
      Deque<RepoPath> waiting = new ArrayDeque<>(tops);
      waiting.removeIf(path -> path.isWithin(dirty.untracked()) != visible);
      for (RepoPath path = waiting.poll(); path != null; path = waiting.poll()) {
        if (copied.contains(path)) {
          continue;
        } else if (!from.isDirectory(path) || from.isRepository(path)) {
          copyEntry(
              path, isRule(path) ? Long.MAX_VALUE : visible && budget-- > 0 ? LARGE_EDIT : -1);
          continue;
        }
        List<RepoPath> inside = from.list(path);
        boolean needed = directories.contains(path) || wanted.opened.contains(path);
        makeDirectory(path);
        if (needed || inside.size() <= Math.max(0, budget)) {
          waiting.addAll(inside);
          budget -= visible ? 1 : inside.size();
        } else {
          // One file stands for what git ignores there and one for what it sees. The first sorts
          // them so, whatever the user's own rules say of their names.
          Files.writeString(locate(path.child(".gitignore")), "*\n!" + VISIBLE_MARKER + "\n");
          if (visible) {
            Files.writeString(locate(path.child(VISIBLE_MARKER)), "");
          }
          Files.setLastModifiedTime(locate(path), LONG_AGO);
          standInDirectories.add(path);
        }
      }
    }
  }

  private void copyEdited(RepoPath path) throws IOException {
    if (from.isDirectory(path) && !from.isRepository(path)) {
      copyWhole(path);
    } else {
      copyEntry(path, LARGE_EDIT);
    }
  }

  private void copyWhole(RepoPath path) throws IOException {
    copyEntry(path, Long.MAX_VALUE);
    if (!submodules.contains(path) && from.isDirectory(path)) {
      copied.add(path);
      for (RepoPath inner : from.list(path)) {
        copyWhole(inner);
      }
    }
  }

  /** Copies one thing, or else the file that stands where a directory above it would be. */
  private void copyEntry(RepoPath given, long mostBytes) throws IOException {
    RepoPath path = obstacleTo(given);
    BasicFileAttributes stat = from.stat(path);
    if (stat == null) {
      // Git treats a deleted file otherwise when its directory is still there.
      makeDirectory(path.parent());
      return;
    } else if (copied.contains(path) || standInFiles.contains(path)) {
      return;
    }
    real.cancellation().check();
    makeDirectory(stat.isDirectory() ? path : path.parent());
    if (stat.isDirectory()) {
      return;
    }
    Path copy = locate(path);
    boolean copyable =
        stat.isSymbolicLink() || (stat.isRegularFile() && Files.isReadable(from.locate(path)));
    if (stat.isSymbolicLink() || (copyable && stat.size() <= mostBytes)) {
      Files.copy(
          from.locate(path),
          copy,
          LinkOption.NOFOLLOW_LINKS,
          StandardCopyOption.COPY_ATTRIBUTES,
          StandardCopyOption.REPLACE_EXISTING);
    } else if (!stat.isOther()) {
      Files.writeString(copy, "A stand-in for " + path + "\n");
    }
    boolean exact = !copyable || stat.isSymbolicLink() || stat.size() <= mostBytes;
    (exact ? copied : standInFiles).add(path);
    boolean edited = !exact || (dirty.edited().contains(path) && !unedited.contains(path));
    if (!stat.isOther() && (edited || stat.isSymbolicLink())) {
      Files.getFileAttributeView(copy, BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
          .setTimes(edited ? LONG_AGO : stat.lastModifiedTime(), null, null);
    }
  }

  private RepoPath obstacleTo(RepoPath path) throws IOException {
    for (RepoPath parent : path.parents()) {
      if (!from.isDirectory(parent)) {
        return parent;
      }
    }
    return path;
  }

  private void makeDirectory(RepoPath path) throws IOException {
    if (!directories.add(path)) {
      return;
    }
    makeDirectory(path.parent());
    Files.createDirectories(locate(path));
    if (from.isRepository(path)) {
      submodules.add(path);
    }
  }

  private Path locate(RepoPath path) {
    return path.in(shadow.root());
  }

  /** The stand-ins for tracked files. Git takes them for edits, and may refuse a step for that. */
  List<RepoPath> mistakenForEdited() {
    return standInFiles.stream().filter(path -> entries.containsKey(path)).toList();
  }

  /**
   * Adds to what is wanted those of these paths that are not as in the real work tree, and says
   * whether any was.
   */
  boolean want(Collection<RepoPath> paths) throws IOException {
    boolean more = false;
    for (RepoPath path : paths) {
      RepoPath there = obstacleTo(path);
      boolean marker =
          path.isNamed(".gitignore") || path.equals(path.parent().child(VISIBLE_MARKER));
      if (marker && standInDirectories.contains(path.parent())) {
        more |= wanted.whole.add(path.parent());
      } else if (!copied.contains(there)
          && !submodules.contains(there)
          && from.stat(there) != null) {
        more |= wanted.whole.add(there);
      }
    }
    return more;
  }

  /**
   * Asks for the stand-in directories that git has written in, even if it left nothing there. A
   * step that failed may have named a file in any that is not ignored.
   */
  boolean openDisturbed(boolean failed) throws IOException {
    WorkTree now = new WorkTree(shadow.root());
    boolean more = false;
    for (RepoPath directory : standInDirectories) {
      BasicFileAttributes stat = now.stat(directory);
      if (stat == null
          || !stat.lastModifiedTime().equals(LONG_AGO)
          || (failed && directory.isWithin(dirty.untracked()))) {
        more |= wanted.opened.add(directory);
      }
    }
    return more;
  }
}
