package gitagent.tools.rewrite;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.NewBlobs;
import gitagent.git.Repo;
import gitagent.worktree.EditedTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The commits that a rewrite makes, parents first, and where each branch ends up. A place in the
 * plan is the hash of a commit that exists, or the label of one that is yet to be made.
 */
public final class RewritePlan {
  static final String LABEL = "new-";

  /** The place of the commit that an amend has just made, before this plan runs. */
  static final String AMENDED = LABEL + "tip";

  /**
   * A commit to make.
   *
   * @param source gives its author and date and, unless it has its own, its message
   * @param tree null if the source's change is replayed on the parent, which may conflict
   * @param follower the branch that it is made for, if that may be left behind instead
   */
  record NewCommit(
      String label,
      @Nullable String parent,
      Commit source,
      @Nullable EditedTree tree,
      @Nullable String message,
      @Nullable String follower) {}

  final List<NewCommit> commits = new ArrayList<>();

  /** For each commit that is replaced or dropped, the place where whatever sat on it goes. */
  final Map<Commit, String> successors = new LinkedHashMap<>();

  /** The places of branches other than the one that is checked out, by short name. */
  final Map<String, String> branches = new LinkedHashMap<>();

  /** Branches that hold a replaced commit, and that the tool wants where they are. */
  final Set<String> staying = new HashSet<>();

  /** The commits whose branches stay where they are, with all that sit on those. */
  final Set<String> anchored = new HashSet<>();

  public final NewBlobs blobs;
  String head;
  boolean dropsEmpty;
  boolean takesInWork;
  @Nullable String finalTree;
  @Nullable String firstAuthor;

  public RewritePlan(Repo repo) {
    blobs = new NewBlobs(repo);
    head = repo.require("HEAD");
  }

  public static boolean isNew(String place) {
    return place.startsWith(LABEL);
  }

  /** Replays a commit in its new place, and gives the place of the copy. */
  public String replay(Commit commit, String onto) {
    return replay(commit, onto, null);
  }

  String replay(Commit commit, String onto, @Nullable String follower) {
    return succeed(commit, add(onto, commit, null, null, follower));
  }

  /** The same for a line of commits, oldest first. */
  public String replay(List<Commit> line, String onto) {
    String place = onto;
    for (Commit commit : line) {
      place = replay(commit, place);
    }
    return place;
  }

  /**
   * Makes a commit with a known tree. All such commits come first in a plan and form one line,
   * which starts on the first source's own parent.
   *
   * @param message null to keep the source's
   */
  public String remake(Commit source, EditedTree tree, @Nullable String message) {
    String parent = commits.isEmpty() ? null : commits.get(commits.size() - 1).label();
    return succeed(source, add(parent, source, tree, message, null));
  }

  /** Starts that line on another commit, as a squash of a branch with merges does. */
  public String remakeOn(String base, Commit source, EditedTree tree, String message) {
    return succeed(source, add(base, source, tree, message, null));
  }

  /** Sends whatever sat on a commit to another place, and gives that place. */
  public String succeed(Commit old, String place) {
    successors.put(old, place);
    return place;
  }

  public Optional<String> successorOf(Commit old) {
    return Optional.ofNullable(successors.get(old));
  }

  /** Moves a branch that is not checked out, or creates it. */
  public void move(String branch, String place) {
    branches.put(branch, place);
  }

  public void leave(String branch) {
    staying.add(branch);
  }

  /** Keeps every other branch that sits on this commit where it is. */
  public void keepBranchesAt(Commit commit) {
    anchored.add(commit.hash());
  }

  /**
   * Gives the first commit that is remade another author, as "Name <address>"; null keeps its own.
   */
  public void authorOfFirst(@Nullable String author) {
    firstAuthor = author;
  }

  /** Says where HEAD ends. */
  public RewritePlan endAt(String place) {
    head = place;
    return this;
  }

  /** Leaves out a commit whose change the new base turns out to have. */
  public RewritePlan droppingEmpty() {
    dropsEmpty = true;
    return this;
  }

  /**
   * Says that the new commits hold uncommitted work, so that the files must stay just as they are.
   */
  public RewritePlan takingInWork() {
    takesInWork = true;
    return this;
  }

  /** Makes the rewrite fail unless HEAD ends with the files of this commit. */
  public RewritePlan endingWithFilesOf(String commit) {
    finalTree = commit;
    return this;
  }

  List<NewCommit> remade() {
    return commits.stream().filter(commit -> commit.tree != null).toList();
  }

  List<NewCommit> replayed() {
    return commits.stream().filter(commit -> commit.tree == null).toList();
  }

  /** The parents of the oldest commits that are replaced. */
  List<String> bases() {
    Set<String> replaced =
        successors.keySet().stream().map(Commit::hash).collect(Collectors.toSet());
    return successors.keySet().stream()
        .flatMap(commit -> commit.parents().stream())
        .filter(parent -> !replaced.contains(parent))
        .distinct()
        .toList();
  }

  /** The rebase with which a person would do the same. */
  GitCommand byHand() {
    String base = bases().stream().findFirst().orElse("--root");
    String onto = commits.isEmpty() ? head : commits.get(0).parent();
    return dropsEmpty && onto != null && !isNew(onto)
        ? GitCommand.of("rebase", "--onto", onto, base)
        : GitCommand.of("rebase", "-i", base);
  }

  private String add(
      @Nullable String parent,
      Commit source,
      @Nullable EditedTree tree,
      @Nullable String message,
      @Nullable String follower) {
    String label = LABEL + (commits.size() + 1);
    commits.add(new NewCommit(label, parent, source, tree, message, follower));
    return label;
  }
}
