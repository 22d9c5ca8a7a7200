package gitagent.toolbox.raw;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.host.Exit;
import gitagent.loss.InTheWay;
import gitagent.loss.InnerRepositories;
import gitagent.loss.Losses;
import gitagent.parking.HardReset;
import gitagent.tool.Intent;
import gitagent.tool.Loss;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** What moving a ref or overwriting files means and loses, for every subcommand that does so. */
record Effects(Repo repo) {
  static final String HEADS = "refs/heads/";

  /** A branch is created at a commit, or moved there. */
  Step settingBranch(Step step, String name, String commit) {
    String old = repo.refs().get(HEADS + name);
    if (old == null) {
      return step.meaning(new Intent.CreatesBranch(name));
    }
    if (repo.isAncestor(old, commit)) {
      return old.equals(commit) ? step : step.meaning(new Intent.Advances(name, List.of()));
    }
    return step.meaning(new Intent.Rewrites(name))
        .showing(List.of("at " + commit))
        .losing(Losses.commits(repo, old, List.of(HEADS + name), List.of(commit)))
        .losing(pushed(old, List.of(commit)));
  }

  /** The commits of a tip that the kept ones do not reach and that a remote already has. */
  List<Loss> pushed(String tip, List<String> kept) {
    List<String> keptOrRemote = new ArrayList<>(kept);
    repo.names("refs/remotes/").forEach(name -> keptOrRemote.add("refs/remotes/" + name));
    Set<Loss> local = new HashSet<>(Losses.commitsOnlyIn(repo, tip, keptOrRemote));
    return Losses.commitsOnlyIn(repo, tip, kept).stream()
        .filter(loss -> !local.contains(loss))
        .map(loss -> new Loss("pushed " + loss.words(), loss.key()))
        .toList();
  }

  /** The commits that only these refs reach. */
  List<Loss> deleting(List<String> refs) {
    List<String> kept = repo.branch().isEmpty() ? List.of("HEAD") : List.of();
    return refs.stream()
        .flatMap(ref -> repo.resolve(ref).stream())
        .flatMap(tip -> Losses.commits(repo, tip, refs, kept).stream())
        .distinct()
        .toList();
  }

  /** The commits that only a detached HEAD reaches, if it moves to this one. */
  List<Loss> leavingHead(List<String> kept) {
    String head = repo.status().head();
    return head == null || repo.status().branch() != null
        ? List.of()
        : Losses.commits(repo, head, List.of(), kept);
  }

  /** The edits to exactly these files; none given is none. */
  List<Loss> edits(Collection<String> files) {
    return files.isEmpty() ? List.of() : Losses.uncommitted(repo, files);
  }

  /** Staged content that is in neither HEAD nor the work tree, so resetting the index drops it. */
  List<Loss> stagedOnly(Predicate<String> chosen) {
    List<String> files =
        repo.status().changes().stream()
            .filter(c -> c.index() != '.' && c.index() != 'D' && c.worktree() != '.')
            .filter(c -> !c.submodule() && chosen.test(c.path()))
            .map(Status.Change::path)
            .toList();
    return edits(files).stream()
        .map(loss -> new Loss("the staged version of the " + loss.words(), loss.key()))
        .toList();
  }

  /** A commit is checked out over everything. */
  Step overwriting(Step step, String commit) {
    return HardReset.to(
        commit, step.rated(Risk.DESTRUCTIVE).losing(Losses.uncommitted(repo, List.of())), repo);
  }

  /** A commit is checked out with care: git stops at edits, but not at ignored files. */
  Step checkingOut(Step step, String commit) {
    return step.touching(Scope.trees(List.of(commit)))
        .losing(ignored(InTheWay.ofCommit(repo, commit)));
  }

  /** Any version between these commits and their common ancestor may be checked out. */
  Step roaming(Step step, List<String> commits) {
    List<String> paths = new ArrayList<>();
    Exit<String> base = repo.attempt(GitCommand.of("merge-base", "--octopus").with(commits));
    GitCommand log =
        GitCommand.of("log", "-z", "--format=", "--name-only", "--no-renames", "--root")
            .with("--diff-merges=separate")
            .with(commits)
            .withIf(base.ok(), "^" + base.out().strip());
    Set<String> seen = new HashSet<>();
    repo.each(
        log.with("--"),
        path -> {
          if (!path.isEmpty() && seen.add(path)) {
            paths.add(path);
          }
        });
    InnerRepositories.requireKept(repo, paths, commits);
    return step.touching(Scope.paths(paths)).losing(ignored(InTheWay.of(repo, paths)));
  }

  List<Loss> ignored(InTheWay files) {
    return new InTheWay(List.of(), files.ignored()).losses(repo);
  }

  /** The changed or conflicted files that pathspecs match. */
  Set<String> changedAmong(List<String> pathspecs) {
    Set<String> changed = new HashSet<>(repo.status().conflicts());
    repo.status().changes().forEach(change -> changed.add(change.path()));
    Set<String> matched = new TreeSet<>();
    repo.each(
        GitCommand.of("ls-files", "-z", "--cached")
            .withIf(repo.status().head() != null, "--with-tree=HEAD")
            .with("--")
            .with(pathspecs),
        path -> {
          if (changed.contains(path)) {
            matched.add(path);
          }
        });
    return matched;
  }

  /** A snapshot does not hold a submodule's files, whatever submodule.recurse asks for. */
  GitCommand sparingSubmodules(GitCommand command) {
    return command.withIf(repo.config("submodule.recurse").isPresent(), "--no-recurse-submodules");
  }
}
