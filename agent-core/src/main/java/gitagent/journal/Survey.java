package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.WorkPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The work-tree paths that a plan puts at stake, and so what a snapshot must hold. */
final class Survey {
  /**
   * Past this many unedited files below a named directory, their blobs stand in for them: reading a
   * whole large tree before each stash would cost more than the stash.
   */
  private static final int CLEAN_FILES_READ = 2_000;

  private static final GitCommand OTHERS = GitCommand.of("ls-files", "-z", "--others");

  /** What the plan says it can write or remove. */
  final Set<String> declared = new TreeSet<>();

  /** Tracked files that differ from HEAD, or whose differences git is told to overlook. */
  final Set<String> edited = new TreeSet<>();

  /** The blob of each declared file that git holds unedited. */
  final Map<String, String> clean = new HashMap<>();

  /** The declared directories, below which anything new is the plan's doing. */
  final Set<String> directories = new TreeSet<>();

  /** What lies below those directories and is not saved, since it is ignored. */
  final Set<String> passedOver = new TreeSet<>();

  /** Paths that a checkout writes, or must clear away. */
  final Set<String> checkedOut = new TreeSet<>();

  /** Nested repositories that stand where a file would be written. */
  final Set<String> blocking = new TreeSet<>();

  /** Nested repositories that lie in what is declared. */
  final Set<String> nested = new TreeSet<>();

  final Set<String> submodules = new TreeSet<>();
  final Folder folder;
  final Dirt dirt;

  private final Repo repo;
  private final boolean clearsNested;
  private final Map<String, String> cleanBelow = new HashMap<>();

  /** Starts a survey. Show it each index entry, then {@link #finish} it. */
  Survey(Repo repo, Plan plan, Contents contents) throws IOException {
    this.repo = repo;
    folder = new Folder(repo.root());
    dirt = Dirt.of(repo);
    edited.addAll(dirt.edited());
    Scope scope = plan.scope();
    for (String path : scope.paths()) {
      name(path);
    }
    if (directories.contains(".")) {
      addUntracked(scope.ignored());
    }
    // A merge or rebase names the paths that it writes, and it clears each of them.
    clearsNested =
        plan.intents().stream()
                .anyMatch(i -> i instanceof Intent.Advances || i instanceof Intent.Rewrites)
            && !directories.contains(".");
    if (!scope.trees().isEmpty()) {
      addTrees(scope.trees(), contents);
    }
    for (Change change : Restore.in(plan).map(Restore::changes).orElse(List.of())) {
      if (change.is(Part.FILE)) {
        declared.add(change.name());
      }
    }
  }

  /** Whether a plan can write or remove any file at all. */
  static boolean isNeeded(Plan plan) {
    return !plan.scope().equals(Scope.NONE)
        || plan.risk() == Risk.DESTRUCTIVE
        || Restore.in(plan).isPresent();
  }

  void see(Index.Entry entry) {
    String path = entry.path();
    if (entry.value().startsWith("160000", 2)) {
      submodules.add(path);
    } else if (entry.value().charAt(0) != 'H') {
      if (entry.value().charAt(0) != 'S' || exists(path)) {
        edited.add(path);
      }
    } else if (declared.contains(path) && !edited.contains(path)) {
      clean.put(path, entry.first().id());
    } else if (cleanBelow.size() <= CLEAN_FILES_READ && Names.isWithin(path, directories)) {
      cleanBelow.put(path, entry.first().id());
    }
  }

  void finish() {
    if (clearsNested) {
      nested.stream().filter(path -> !submodules.contains(path)).forEach(blocking::add);
    }
    if (cleanBelow.size() > CLEAN_FILES_READ) {
      // Git rewrites a file that was only touched, which can change its line endings.
      declared.addAll(below(repo, GitCommand.of("diff-files", "-z", "--name-only"), directories));
    } else {
      declared.addAll(cleanBelow.keySet());
      cleanBelow.keySet().removeAll(edited);
      clean.putAll(cleanBelow);
    }
    edited.stream().filter(path -> Names.isWithin(path, directories)).forEach(declared::add);
  }

  /** Every path to save, with the directories above each. */
  Set<String> all() {
    Set<String> all = new TreeSet<>(declared);
    all.addAll(edited);
    List.copyOf(all).forEach(path -> all.addAll(Names.parents(path)));
    return all;
  }

  private boolean exists(String path) {
    try {
      return folder.stat(path) != null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void name(String text) throws IOException {
    if (Names.isLossy(text)) {
      // The true bytes are lost, so take every name there that reads the same.
      for (String found :
          Records.of(repo, GitCommand.of("ls-files", "-z", "--cached", "--others"))) {
        if (WorkPath.isWithin(Names.text(found), Names.withoutSlash(text))) {
          declared.add(Names.withoutSlash(found));
        }
      }
      return;
    }
    String path = Names.raw(Names.withoutSlash(text));
    if (!path.equals(".")) {
      declared.add(path);
    }
    if (folder.isRepository(path)) {
      nested.add(path);
    } else if (folder.isDirectory(path)) {
      directories.add(path);
      if (!path.equals(".")) {
        // It may be named because a file takes its place, and then git removes ignored files too.
        folder.walk(path, declared, nested);
      }
    }
  }

  private void addUntracked(boolean ignored) throws IOException {
    GitCommand others = OTHERS.withIf(!ignored, "--exclude-standard");
    for (String path : below(repo, others, directories)) {
      declared.add(Names.withoutSlash(path));
      if (path.endsWith("/")) {
        nested.add(Names.withoutSlash(path));
      }
    }
    if (!ignored) {
      below(repo, others.with("--ignored", "--directory"), directories)
          .forEach(path -> passedOver.add(Names.withoutSlash(path)));
    }
    for (String path : below(repo, others.with("--directory"), directories)) {
      if (path.endsWith("/")) {
        addDirectories(Names.withoutSlash(path));
      }
    }
  }

  /** Git lists no empty directory inside an untracked one, yet it removes them. */
  private void addDirectories(String path) throws IOException {
    if (folder.isDirectory(path) && !folder.isRepository(path)) {
      declared.add(path);
      for (Path inner :
          passedOver.contains(path) ? List.<Path>of() : Disk.list(folder.path(path))) {
        if (Files.isDirectory(inner, LinkOption.NOFOLLOW_LINKS)) {
          addDirectories(path + "/" + Names.leaf(inner));
        }
      }
    }
  }

  private void addTrees(List<String> trees, Contents contents) throws IOException {
    String head = repo.status().head();
    GitCommand diff =
        GitCommand.of("diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none");
    List<String> records = new ArrayList<>();
    List<String> pairs = new ArrayList<>();
    for (String tree : trees) {
      if (head != null
          && trees.size() > 1
          && tree.length() == head.length()
          && tree.matches("\\p{XDigit}+")) {
        pairs.add(tree + " " + head);
      } else {
        String base = head == null ? contents.emptyId("tree") : head;
        records.addAll(Records.of(repo, diff.with("--end-of-options", base, tree, "--")));
      }
    }
    if (!pairs.isEmpty()) {
      GitCommand many = diff.with("--stdin", "--no-commit-id").input(Records.feed(pairs, '\n'));
      repo.read(
          many,
          out -> {
            Records stream = new Records(out, '\0');
            for (String modes = stream.next(); modes != null; modes = stream.next()) {
              addCheckedOut(modes, Objects.requireNonNull(stream.next()));
            }
            return true;
          });
    }
    for (int i = 0; i < records.size(); i += 2) {
      addCheckedOut(records.get(i), records.get(i + 1));
    }
    declared.addAll(checkedOut);
  }

  /** Takes a line of a raw diff, which begins ":oldmode newmode". */
  private void addCheckedOut(String modes, String path) throws IOException {
    boolean writesFile = !modes.startsWith("000000", 8) && !modes.startsWith("160000", 8);
    if (writesFile) {
      folder.walk(path, checkedOut, blocking);
    } else {
      checkedOut.add(path);
    }
    for (String parent : Names.parents(path)) {
      if (!folder.isDirectory(parent)) {
        checkedOut.add(parent);
      }
    }
  }

  /** The untracked files, nested repositories included, that git sees below these directories. */
  static List<String> untrackedBelow(Repo repo, Set<String> directories) {
    return below(repo, OTHERS.with("--exclude-standard"), directories);
  }

  private static List<String> below(Repo repo, GitCommand list, Set<String> directories) {
    List<String> named = directories.stream().map(Names::text).toList();
    return Records.of(repo, named.size() > 100 || named.contains(".") ? list : list.paths(named))
        .stream()
        .filter(path -> Names.isWithin(Names.withoutSlash(path), directories))
        .toList();
  }
}
