package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds what a change did to the work tree, including what a hook did that no step declared. */
final class FileChanges {
  private final Repo repo;
  private final Before before;
  private final Contents contents;
  private final long limit;
  private final Vault vault;
  private final Folder folder;
  private final Map<String, Node> was = new TreeMap<>();

  FileChanges(Repo repo, Before before, Contents contents, long limit) {
    this.limit = limit;
    this.repo = repo;
    this.before = before;
    this.contents = contents;
    vault = new Vault(repo.layout());
    folder = new Folder(repo.root());
    before
        .values()
        .forEach(
            (key, value) -> {
              if (key.is(Part.FILE)) {
                was.put(key.name(), Node.parse(value));
              }
            });
  }

  /**
   * The files that differ now.
   *
   * @param index how the index changed
   * @param cutOff whether the change ended at an unknown time, so that later edits may be here too
   */
  List<Change> find(List<Change> index, boolean cutOff) throws IOException {
    addUnsaved(index);
    List<Change> changes = new ArrayList<>();
    for (Map.Entry<String, Node> file : was.entrySet()) {
      boolean unsaved = file.getValue().is(Node.Kind.UNSAVED);
      Node now = folder.read(file.getKey(), contents, unsaved ? limit : Long.MAX_VALUE);
      if (!now.equals(file.getValue())) {
        changes.add(
            new Change(new Key(Part.FILE, file.getKey()), file.getValue().value(), now.value()));
      }
    }
    return cutOff ? withoutLaterEdits(changes) : changes;
  }

  /** Works out what was at the paths that changed though the snapshot does not hold them. */
  private void addUnsaved(List<Change> index) throws IOException {
    Set<String> directories = before.marked(Before.Mark.DIRECTORY);
    Set<String> suspects = new TreeSet<>();
    index.forEach(change -> suspects.add(change.name()));
    Set<String> staged = Set.copyOf(suspects);
    // Git names the file that a conflict moves aside, so no step can declare it.
    Set<String> conflicted =
        index.stream()
            .filter(c -> !c.to().isEmpty() && !Index.lines(c.to()).get(0).stage().equals("0"))
            .map(Change::name)
            .collect(Collectors.toSet());
    if (!index.isEmpty()
        || !before.marked(Before.Mark.DECLARED).isEmpty()
        || !directories.isEmpty()
        || hasHooks()) {
      suspects.addAll(Dirt.of(repo).edited());
    }
    if (!directories.isEmpty()) {
      Survey.untrackedBelow(repo, directories).stream()
          .filter(path -> !path.endsWith("/"))
          .forEach(suspects::add);
    }
    for (String path : before.marked(Before.Mark.DECLARED)) {
      if (!was.getOrDefault(path, Node.ABSENT).is(Node.Kind.DIRECTORY)
          && folder.isDirectory(path)) {
        List<String> made = new ArrayList<>();
        folder.walk(path, made, new ArrayList<>());
        made.forEach(name -> was.putIfAbsent(name, Node.ABSENT));
      }
    }
    suspects.removeAll(was.keySet());
    if (suspects.isEmpty()) {
      return;
    }
    Map<String, Index.Line> tracked = new HashMap<>();
    Set<String> trackedParents = new HashSet<>();
    try (InputStream in = Files.newInputStream(vault.listings().resolve(before.listing()))) {
      new Index(in, Set.of())
          .forEach(
              entry -> {
                if (!entry.value().startsWith("S")) {
                  trackedParents.addAll(Names.parents(entry.path()));
                }
                if (suspects.contains(entry.path())) {
                  tracked.put(entry.path(), entry.first());
                }
              });
    }
    // Both times come from the file system, whose clock need not be ours.
    FileTime began = Files.getLastModifiedTime(vault.pending());
    Path marker = vault.temporary();
    Disk.open(marker).close();
    FileTime ended = Files.getLastModifiedTime(marker);
    Map<String, Index.Line> overwritten = new TreeMap<>();
    for (String path : suspects) {
      Index.Line line = tracked.get(path);
      BasicFileAttributes stat = folder.stat(path);
      boolean written =
          stat == null
              || (stat.lastModifiedTime().compareTo(began) >= 0
                  && stat.lastModifiedTime().compareTo(ended) <= 0);
      if (line == null) {
        boolean isNew =
            Names.isWithin(path, directories)
                ? !Names.isWithin(path, before.marked(Before.Mark.PASSED_OVER))
                : written
                    && staged.contains(path)
                    && (conflicted.contains(path)
                        || !Names.isWithin(path, before.marked(Before.Mark.UNTRACKED)));
        if (isNew && stat != null && !stat.isDirectory()) {
          addAbsent(path, trackedParents);
        }
      } else if (line.skipsWorktree()) {
        if (stat != null) {
          addAbsent(path, trackedParents);
        }
      } else if (written && !line.isSubmodule()) {
        overwritten.put(path, line);
      }
    }
    recall(overwritten);
  }

  /** A hook can rewrite any file, even where git itself changed none. */
  private boolean hasHooks() throws IOException {
    Path hooks = repo.layout().commonDir().resolve("hooks");
    return repo.config("core.hookspath").isPresent()
        || Files.isSymbolicLink(hooks)
        || Disk.list(hooks).stream().anyMatch(hook -> !hook.toString().endsWith(".sample"));
  }

  private void addAbsent(String path, Set<String> trackedParents) {
    was.put(path, Node.ABSENT);
    Names.parents(path).stream()
        .filter(parent -> !trackedParents.contains(parent))
        .forEach(parent -> was.putIfAbsent(parent, Node.ABSENT));
  }

  /** These files were unedited, so a checkout of their old entries gives what they held. */
  private void recall(Map<String, Index.Line> files) throws IOException {
    if (files.isEmpty()) {
      return;
    }
    Path copy = Disk.directory(vault.temporary());
    List<String> entries = new ArrayList<>();
    files.forEach((path, line) -> entries.add(line.mode() + " " + line.id() + " 0\t" + path));
    checkOut(repo, entries, copy);
    Folder old = new Folder(copy);
    for (Map.Entry<String, Index.Line> file : files.entrySet()) {
      String path = file.getKey();
      was.put(path, old.save(path, contents, Long.MAX_VALUE, file.getValue().id()));
    }
    Disk.erase(copy);
  }

  /** Writes files below a directory as a checkout would, given lines for an index. */
  static void checkOut(Repo repo, Collection<String> entries, Path directory) {
    if (entries.isEmpty()) {
      return;
    }
    try (Scratch scratch = new Scratch()) {
      GitCommand fill = GitCommand.of("update-index", "--no-split-index", "-z", "--index-info");
      repo.text(scratch.indexed(fill.input(Records.feed(entries, '\0'))));
      repo.text(
          scratch.indexed(GitCommand.of("checkout-index", "--all", "--prefix=" + directory + "/")));
    }
  }

  /** Content that git has never seen, in a file that no step declared, is the person's. */
  private List<Change> withoutLaterEdits(List<Change> changes) {
    Map<Change, String> undeclared = new HashMap<>();
    for (Change change : changes) {
      Node now = Node.parse(change.to());
      if (now.is(Node.Kind.FILE)
          && !now.content().equals(contents.emptyId("blob"))
          && !before.marked(Before.Mark.DECLARED).contains(change.name())) {
        undeclared.put(change, now.content());
      }
    }
    Set<String> known = Keepsakes.present(repo, undeclared.values());
    return changes.stream()
        .filter(change -> !undeclared.containsKey(change) || known.contains(undeclared.get(change)))
        .toList();
  }
}
