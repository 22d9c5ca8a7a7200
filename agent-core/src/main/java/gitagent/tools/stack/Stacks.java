package gitagent.tools.stack;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.git.SharedName;
import gitagent.tools.branch.Branches;
import gitagent.tools.branch.LocalBranch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which local branch sits on which. It is read from the commits and the reflogs, so nothing has to
 * be set up or stored.
 */
public final class Stacks {
  /** Commits beyond the newest so many count as the main branch's. */
  private static final String MOST_COMMITS = "-20000";

  private final Map<String, Commit> commits = new HashMap<>();
  private final Map<String, LocalBranch> locals = new LinkedHashMap<>();
  private final Map<String, List<String>> tips = new HashMap<>();
  private final Map<String, StackedBranch> branches = new LinkedHashMap<>();
  private final BranchLogs logs;

  /** The stacks on a main branch, which holds all that these commits reach. */
  public Stacks(Repo repo, String trunk, List<String> trunkTips) {
    for (LocalBranch branch : LocalBranch.all(repo, List.of())) {
      if (!branch.name().equals(trunk)) {
        locals.put(branch.name(), branch);
        tips.computeIfAbsent(branch.tip(), unused -> new ArrayList<>()).add(branch.name());
      }
    }
    repo.log(tips.keySet(), trunkTips, MOST_COMMITS)
        .forEach(commit -> commits.put(commit.hash(), commit));
    logs =
        new BranchLogs(
            repo,
            locals.values().stream()
                .filter(branch -> commits.containsKey(branch.tip()))
                .map(LocalBranch::name)
                .toList());
    locals.values().forEach(branch -> branches.put(branch.name(), place(branch)));
  }

  public static Optional<Stacks> of(Repo repo) {
    return Trunk.find(repo).map(trunk -> new Stacks(repo, trunk.name(), trunk.tips(repo)));
  }

  /** What the current branch would be merged into: the branch below it, or else the main branch. */
  public static String baseOf(Repo repo) {
    String name = nameOfBase(repo);
    return SharedName.in(repo, name).stream()
        .map(shared -> shared.asBranchIn(name))
        .findFirst()
        .orElse(name);
  }

  private static String nameOfBase(Repo repo) {
    Trunk trunk = Trunk.require(repo, null);
    Optional<String> parent =
        repo.branch()
            .flatMap(new Stacks(repo, trunk.name(), trunk.tips(repo))::withCommits)
            .map(StackedBranch::parent);
    if (parent.isPresent()) {
      return parent.get();
    }
    // The branch may have been cut from the remote's, which the local one has not caught up with.
    boolean local =
        trunk.localTip(repo).isPresent()
            && !repo.branch().equals(Optional.of(trunk.name()))
            && repo.log(List.of("HEAD"), trunk.tips(repo)).size()
                == repo.log(List.of("HEAD"), trunk.localTip(repo).stream().toList()).size();
    return local || trunk.tips(repo).equals(trunk.localTip(repo).stream().toList())
        ? trunk.name()
        : trunk.tracking(repo).substring(Branches.REMOTE.length());
  }

  /**
   * The current branch's own commits, oldest first. Those of the main branch are the ones that are
   * not pushed.
   */
  public static List<Commit> ownCommits(Repo repo) {
    Trunk trunk = Trunk.require(repo, null);
    Optional<StackedBranch> current =
        repo.branch().flatMap(new Stacks(repo, trunk.name(), trunk.tips(repo))::withCommits);
    if (current.isPresent()) {
      return current.get().own();
    }
    List<String> others =
        repo.branch().isEmpty()
            ? trunk.tips(repo)
            : Stream.ofNullable(repo.refs().get(trunk.tracking(repo))).toList();
    if (others.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          trunk.name() + " is the main branch, so all of the history is its own.",
          "Say how many commits you mean.");
    }
    return repo.log(List.of(repo.require("HEAD")), others, "--first-parent", "--reverse");
  }

  /** Whether the current branch sits on this one, directly or not. */
  public static boolean isBelowHead(Repo repo, String name) {
    return of(repo)
        .flatMap(stacks -> repo.branch().map(current -> stacks.sitsOn(current, name)))
        .orElse(false);
  }

  public Optional<StackedBranch> find(String name) {
    return Optional.ofNullable(branches.get(name));
  }

  /** A branch or, if it is a fresh copy of another, that one. */
  private Optional<StackedBranch> withCommits(String name) {
    return find(name)
        .flatMap(
            branch ->
                branch.parent() != null && branch.own().isEmpty() && !branch.behind()
                    ? withCommits(branch.parent())
                    : Optional.of(branch));
  }

  /** Those that sit directly on a branch, or on the main branch for null. */
  public List<StackedBranch> on(@Nullable String parent) {
    return branches.values().stream()
        .filter(branch -> Objects.equals(branch.parent(), parent))
        .toList();
  }

  /** The whole stack that a branch is in, each branch before those that sit on it. */
  public List<StackedBranch> around(String name) {
    List<StackedBranch> stack =
        new ArrayList<>(
            on(null).stream()
                .filter(root -> root.name().equals(name) || sitsOn(name, root.name()))
                .toList());
    for (int at = 0; at < stack.size(); at++) {
      stack.addAll(at + 1, on(stack.get(at).name()));
    }
    return stack;
  }

  /** Whether a branch's tip was made on it, so far as the reflogs of two or more branches tell. */
  boolean madeItsTip(String name) {
    return find(name)
        .filter(branch -> logs.madeOn(branch.branch().tip()).contains(name))
        .isPresent();
  }

  boolean sitsOn(String upper, String lower) {
    Optional<String> parent = find(upper).map(StackedBranch::parent);
    return parent.isPresent() && (parent.get().equals(lower) || sitsOn(parent.get(), lower));
  }

  /** The commits from one down to the main branch, newest first and along first parents. */
  List<Commit> lineFrom(@Nullable String tip) {
    List<Commit> line = new ArrayList<>();
    for (Commit commit = commits.get(tip);
        commit != null;
        commit = commit.parents().isEmpty() ? null : commits.get(commit.parents().get(0))) {
      line.add(commit);
    }
    return line;
  }

  private List<Commit> lineOf(String branch) {
    return Optional.ofNullable(locals.get(branch))
        .map(local -> lineFrom(local.tip()))
        .orElse(List.of());
  }

  /** Whether a branch holds a commit, or a rewritten form of it. */
  boolean holds(String branch, Commit commit) {
    return lineOf(branch).stream()
        .anyMatch(
            other ->
                other.email().equals(commit.email())
                    && other.date().equals(commit.date())
                    && (other.subject().equals(commit.subject())
                        || other.parents().equals(commit.parents())));
  }

  private StackedBranch place(LocalBranch branch) {
    Deque<Commit> own = new ArrayDeque<>();
    List<String> makers = logs.madeOn(branch.tip());
    boolean holdsOldTip =
        commits.containsKey(branch.tip())
            && !makers.isEmpty()
            && makers.stream()
                .noneMatch(maker -> lineOf(maker).contains(commits.get(branch.tip())));
    for (Commit commit : lineFrom(branch.tip())) {
      Optional<String> parent = ownerOf(commit, branch, own.isEmpty());
      if (parent.isPresent()) {
        boolean behind = !tips.getOrDefault(commit.hash(), List.of()).contains(parent.get());
        return new StackedBranch(branch, parent.get(), List.copyOf(own), behind, holdsOldTip);
      }
      own.addFirst(commit);
    }
    return new StackedBranch(branch, null, List.copyOf(own), false, holdsOldTip);
  }

  /** The other branch that ends at a commit, or that made it and has moved on since. */
  private Optional<String> ownerOf(Commit commit, LocalBranch upper, boolean isItsTip) {
    List<String> makers = logs.madeOn(commit.hash());
    List<String> ending = tips.getOrDefault(commit.hash(), List.of());
    List<String> earlier = logs.firstMadeOn(commit);
    boolean madeHere = makers.contains(upper.name());
    // Of two branches with one tip, the one that made it is below, and with no reflog their names
    // decide. A branch that only marks a commit in the middle of another is below that one.
    return Stream.of(
            ending.stream().filter(name -> makers.contains(name) && !(isItsTip && madeHere)),
            makers.stream()
                .filter(
                    name ->
                        !madeHere
                            && holds(name, commit)
                            && !(isItsTip && lineOf(name).contains(commit))),
            earlier.stream()
                .filter(
                    name ->
                        !isItsTip
                            && !earlier.contains(upper.name())
                            && lineOf(name).contains(commit)),
            ending.stream()
                .filter(name -> !isItsTip || (!madeHere && name.compareTo(upper.name()) < 0)))
        .flatMap(names -> names)
        .filter(name -> !name.equals(upper.name()) && !sitsOn(name, upper.name()))
        .findFirst();
  }
}
