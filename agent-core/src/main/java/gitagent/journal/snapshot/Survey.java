package gitagent.journal.snapshot;

import gitagent.git.GitCommand;
import gitagent.git.IndexListing;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.WorkPath;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.UncheckedIOException;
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
  final Set<RepoPath> declared = new TreeSet<>();

  /** Tracked files that differ from HEAD, or whose differences git is told to overlook. */
  final Set<RepoPath> edited = new TreeSet<>();

  /** The blob of each declared file that git holds unedited. */
  final Map<RepoPath, ObjectId> clean = new HashMap<>();

  /** The declared directories, below which anything new is the plan's doing. */
  final Set<RepoPath> directories = new TreeSet<>();

  /** What lies below those directories and is not saved, since it is ignored. */
  final Set<RepoPath> passedOver = new TreeSet<>();

  /** Paths that a checkout writes, or must clear away. */
  final Set<RepoPath> checkedOut = new TreeSet<>();

  /** Nested repositories that stand where a file would be written. */
  final Set<RepoPath> blocking = new TreeSet<>();

  /** Nested repositories that lie in what is declared. */
  final Set<RepoPath> nested = new TreeSet<>();

  final Set<RepoPath> submodules = new TreeSet<>();
  final WorkTree workTree;
  final DirtyPaths dirty;

  private final Repo repo;
  private final boolean clearsNested;
  private final Map<RepoPath, ObjectId> cleanBelow = new HashMap<>();

  /** Starts a survey. Show it each index entry, then {@link #finish} it. */
  Survey(Repo repo, Plan plan) throws IOException {
    this.repo = repo;
    workTree = new WorkTree(repo.root());
    dirty = DirtyPaths.of(repo);
    edited.addAll(dirty.edited());
    Scope scope = plan.scope();
    for (String path : scope.paths()) {
      name(path);
    }
    if (directories.contains(RepoPath.ROOT)) {
      addUntracked(scope.ignored());
    }
    // A merge or rebase names the paths that it writes, and it clears each of them.
    clearsNested =
        plan.intents().stream()
                .anyMatch(i -> i instanceof Intent.Advances || i instanceof Intent.Rewrites)
            && !directories.contains(RepoPath.ROOT);
    if (!scope.trees().isEmpty()) {
      addTrees(scope.trees());
    }
    for (PartChange change :
        RevertingAction.in(plan).map(RevertingAction::changes).orElse(List.of())) {
      if (change.is(PartKind.FILE)) {
        declared.add(change.path());
      }
    }
  }

  /** Whether a plan can write or remove any file at all. */
  static boolean isNeeded(Plan plan) {
    return !plan.scope().equals(Scope.NONE)
        || plan.risk() == Risk.DESTRUCTIVE
        || RevertingAction.in(plan).isPresent();
  }

  void see(IndexListing.Row entry) {
    RepoPath path = entry.path();
    if (entry.isSubmodule()) {
      submodules.add(path);
    } else if (entry.tag() != 'H') {
      if (entry.tag() != 'S' || exists(path)) {
        edited.add(path);
      }
    } else if (declared.contains(path) && !edited.contains(path)) {
      clean.put(path, entry.entries().get(0).id());
    } else if (cleanBelow.size() <= CLEAN_FILES_READ && path.isWithin(directories)) {
      cleanBelow.put(path, entry.entries().get(0).id());
    }
  }

  void finish() {
    if (clearsNested) {
      nested.stream().filter(path -> !submodules.contains(path)).forEach(blocking::add);
    }
    if (cleanBelow.size() > CLEAN_FILES_READ) {
      // Git rewrites a file that was only touched, which can change its line endings.
      declared.addAll(
          below(repo, GitCommand.of("diff-files", "-z", "--name-only"), directories).stream()
              .map(RepoPath::ofRaw)
              .toList());
    } else {
      declared.addAll(cleanBelow.keySet());
      cleanBelow.keySet().removeAll(edited);
      clean.putAll(cleanBelow);
    }
    edited.stream().filter(path -> path.isWithin(directories)).forEach(declared::add);
  }

  /** Every path to save, with the directories above each. */
  Set<RepoPath> all() {
    Set<RepoPath> all = new TreeSet<>(declared);
    all.addAll(edited);
    List.copyOf(all).forEach(path -> all.addAll(path.parents()));
    return all;
  }

  private boolean exists(RepoPath path) {
    try {
      return workTree.stat(path) != null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void name(String text) throws IOException {
    if (text.indexOf('\uFFFD') >= 0) {
      // The true bytes are lost, so take every name there that reads the same.
      for (String found :
          RawRecords.of(repo, GitCommand.of("ls-files", "-z", "--cached", "--others"))) {
        if (WorkPath.isWithin(RawRecords.text(found), RepoPath.of(text).toString())) {
          declared.add(RepoPath.ofRaw(found));
        }
      }
      return;
    }
    RepoPath path = RepoPath.of(text);
    if (!path.equals(RepoPath.ROOT)) {
      declared.add(path);
    }
    if (workTree.isRepository(path)) {
      nested.add(path);
    } else if (workTree.isDirectory(path)) {
      directories.add(path);
      if (!path.equals(RepoPath.ROOT)) {
        // It may be named because a file takes its place, and then git removes ignored files too.
        workTree.walk(path, declared, nested);
      }
    }
  }

  private void addUntracked(boolean ignored) throws IOException {
    GitCommand others = OTHERS.withIf(!ignored, "--exclude-standard");
    for (String path : below(repo, others, directories)) {
      declared.add(RepoPath.ofRaw(path));
      if (path.endsWith("/")) {
        nested.add(RepoPath.ofRaw(path));
      }
    }
    if (!ignored) {
      below(repo, others.with("--ignored", "--directory"), directories)
          .forEach(path -> passedOver.add(RepoPath.ofRaw(path)));
    }
    for (String path : below(repo, others.with("--directory"), directories)) {
      if (path.endsWith("/")) {
        addDirectories(RepoPath.ofRaw(path));
      }
    }
  }

  /** Git lists no empty directory inside an untracked one, yet it removes them. */
  private void addDirectories(RepoPath path) throws IOException {
    if (workTree.isDirectory(path) && !workTree.isRepository(path)) {
      declared.add(path);
      for (RepoPath inner : passedOver.contains(path) ? List.<RepoPath>of() : workTree.list(path)) {
        addDirectories(inner);
      }
    }
  }

  private void addTrees(List<String> trees) throws IOException {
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
        String base = head == null ? ObjectFormat.of(repo).emptyTree().hex() : head;
        records.addAll(RawRecords.of(repo, diff.with("--end-of-options", base, tree, "--")));
      }
    }
    if (!pairs.isEmpty()) {
      GitCommand many = diff.with("--stdin", "--no-commit-id").input(RawRecords.feed(pairs, '\n'));
      repo.read(
          many,
          out -> {
            RawRecords stream = new RawRecords(out, '\0');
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
  private void addCheckedOut(String modes, String name) throws IOException {
    RepoPath path = RepoPath.ofRaw(name);
    boolean writesFile = !modes.startsWith("000000", 8) && !modes.startsWith("160000", 8);
    if (writesFile) {
      workTree.walk(path, checkedOut, blocking);
    } else {
      checkedOut.add(path);
    }
    for (RepoPath parent : path.parents()) {
      if (!workTree.isDirectory(parent)) {
        checkedOut.add(parent);
      }
    }
  }

  /** The untracked files, nested repositories included, that git sees below these directories. */
  static List<String> untrackedBelow(Repo repo, Set<RepoPath> directories) {
    return below(repo, OTHERS.with("--exclude-standard"), directories);
  }

  private static List<String> below(Repo repo, GitCommand list, Set<RepoPath> directories) {
    List<String> named = directories.stream().map(RepoPath::toString).toList();
    return RawRecords.of(repo, named.size() > 100 || named.contains(".") ? list : list.paths(named))
        .stream()
        .filter(path -> RepoPath.ofRaw(path).isWithin(directories))
        .toList();
  }
}
