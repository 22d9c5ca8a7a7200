package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.contract.Loss;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ShallowClone;
import gitagent.git.StoppedRebase;
import gitagent.git.Transition;
import gitagent.git.TreeListing;
import gitagent.worktree.FileState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commits that a step puts out of reach with nothing in their place, and the pushed ones that
 * it rewrites.
 */
final class CommitLosses {

  private static final Transition<FileState> UNTOUCHED =
      new Transition<>(FileState.ABSENT, FileState.ABSENT);

  private final ShadowState before;
  private final ShadowState after;
  private final Effect effect;
  private final UncommittedWork work;
  private final Versions versions;
  private final Repo repo;

  CommitLosses(Difference difference, Effect effect, UncommittedWork work, Versions versions) {
    this.work = work;
    this.effect = effect;
    this.versions = versions;
    before = difference.before;
    after = difference.after;
    repo = difference.repo;
  }

  List<Loss> all(boolean meantToDrop) {
    CommitCopies copies = new CommitCopies(repo, before, after, effect);
    List<Commit> gone = onlyResolves() ? List.of() : copies.withoutAbortedCopies(unreachable());
    requireWholeHistory(gone);
    List<Commit> lost =
        copies.withoutCopies(
            new Fixups(repo, before, effect, work, versions).withoutFolded(withoutRewritten(gone)));
    if (!meantToDrop && changesLiveOn(lost)) {
      lost = lost.stream().filter(commit -> isMerge(commit) && !isOnlyUncommitted()).toList();
    }
    List<Loss> losses = new ArrayList<>();
    for (Commit commit : lost) {
      losses.add(
          isMerge(commit)
              ? Loss.of("merge commit ", commit, ", with any conflict resolution in it")
              : Loss.of(commit));
    }
    pushedAndRewritten().forEach(commit -> losses.add(Loss.of(Loss.PUSHED, commit, "")));
    return losses;
  }

  /**
   * Whether a rebase still waits to commit at the same stop. A resolution may leave that commit
   * empty, but only a reset gives it up, and then git removes the message that it had ready.
   */
  private boolean onlyResolves() {
    return before.rebase().isPresent()
        && before.rebase().equals(after.rebase())
        && !effect.head().changes()
        && effect.refs().isEmpty()
        && repo.gitFile("MERGE_MSG").isPresent();
  }

  /**
   * While a rebase stands still, its branch counts as what it is becoming: HEAD, and the commits
   * that are yet to be replayed. So a commit is lost in the step that passes it over.
   */
  private List<Commit> unreachable() {
    Set<String> tips = new HashSet<>();
    effect
        .refs()
        .forEach(
            (ref, move) ->
                move.from()
                    .filter(id -> !isRebasing(before, ref))
                    .ifPresent(id -> tips.add(id.hex())));
    if (before.head().ref() == null && effect.head().changes()) {
      tips.addAll(Difference.commitOf(before.head()));
    }
    if (before.rebase().isEmpty()) {
      after.rebase().ifPresent(rebase -> tips.add(rebase.start()));
    }
    List<String> keepers =
        new ArrayList<>(List.of("--not", "--exclude=refs/stash", "--exclude=refs/git-agent/*"));
    after
        .rebase()
        .map(StoppedRebase::branch)
        .filter(ref -> isRebasing(after, ref))
        .ifPresent(ref -> keepers.add("--exclude=" + ref));
    keepers.add("--all");
    String[] options = keepers.toArray(String[]::new);
    return Stream.concat(
            repo.log(tips, StoppedRebase.awaited(repo), options).stream(),
            repo.log(before.replaying(), List.of(), options).stream()
                .filter(commit -> before.replaying().contains(commit.hash())))
        .filter(commit -> !after.replaying().contains(commit.hash()))
        .distinct()
        .toList();
  }

  private static boolean isRebasing(ShadowState state, String ref) {
    return state
        .rebase()
        .filter(
            rebase -> rebase.branch().equals(ref) && rebase.start().equals(state.refs().get(ref)))
        .isPresent();
  }

  /** A rewritten commit keeps its author, date and subject or, if it was amended, its parents. */
  private List<Commit> withoutRewritten(List<Commit> gone) {
    List<Commit> fresh = new ArrayList<>(effect.made());
    if (before.rebase().isPresent() && !gone.isEmpty()) {
      // The commit at which the rebase stopped may have been made by hand, unless a ref has it.
      repo.log(Difference.commitOf(before.head()), before.refs().values(), "-1").stream()
          .filter(commit -> !gone.contains(commit))
          .forEach(fresh::add);
    }
    if (before.rebase().isPresent() && after.rebase().isEmpty() && !gone.isEmpty()) {
      // Git moves the other branches of a stack only at the end, to commits made before the last
      // stop.
      List<Transition<String>> moves = effect.branchMoves();
      repo
          .log(
              moves.stream().map(Transition::to).toList(),
              moves.stream().map(Transition::from).toList(),
              CommitCopies.MOST_COMPARED)
          .stream()
          .filter(commit -> moves.size() > 1 && !fresh.contains(commit))
          .forEach(fresh::add);
    }
    List<Commit> rest = gone;
    for (Function<Commit, Object> kinship :
        List.<Function<Commit, Object>>of(
            commit ->
                isMerge(commit) ? commit : List.of(commit.email(), commit.date(), commit.subject()),
            Commit::parents)) {
      Map<Object, Long> old =
          rest.stream().collect(Collectors.groupingBy(kinship, Collectors.counting()));
      Map<Object, Long> now =
          fresh.stream().collect(Collectors.groupingBy(kinship, Collectors.counting()));
      rest =
          rest.stream()
              .filter(
                  commit ->
                      now.getOrDefault(kinship.apply(commit), 0L)
                          < old.getOrDefault(kinship.apply(commit), 0L))
              .toList();
      fresh.removeIf(commit -> old.containsKey(kinship.apply(commit)));
    }
    return rest;
  }

  /**
   * After a squash, a fixup or a reset that keeps the files, what the commits changed is still in
   * those files.
   */
  private boolean changesLiveOn(List<Commit> gone) {
    boolean replayed =
        before.rebase().isPresent()
            && effect.refs().keySet().stream().allMatch(ref -> isRebasing(before, ref));
    if (gone.isEmpty() || !(replayed || Set.copyOf(effect.left()).containsAll(gone))) {
      return false;
    }
    List<TreeListing.BlobChange> changes =
        TreeListing.changedBy(
            repo, gone.stream().filter(commit -> !isMerge(commit)).map(Commit::hash).toList());
    if (before.rebase().isEmpty() && effect.made().isEmpty() && cancelOut(changes)) {
      return false;
    }
    return versions.allLiveOn(heldOnlyByIndex())
        && versions.allLiveOn(
            changes.stream()
                .filter(
                    change ->
                        before.rebase().isPresent()
                            || effect.files().getOrDefault(change.path(), UNTOUCHED).changes())
                .toList());
  }

  /** Whether every file ends as it began, as after a commit and its revert. No file holds those. */
  private static boolean cancelOut(List<TreeListing.BlobChange> changes) {
    Map<List<Object>, Integer> balance = new HashMap<>();
    for (TreeListing.BlobChange change : changes) {
      balance.merge(List.of(change.path(), change.before()), -1, Integer::sum);
      balance.merge(List.of(change.path(), change.after()), 1, Integer::sum);
    }
    return !changes.isEmpty() && balance.values().stream().allMatch(count -> count == 0);
  }

  /**
   * What HEAD gives up where the file had been edited or removed since, so that resetting the index
   * may take the last copy.
   */
  private List<TreeListing.BlobChange> heldOnlyByIndex() {
    Set<RepoPath> paths = new HashSet<>(effect.index().keySet());
    paths.retainAll(work.dirty().edited());
    paths.removeAll(effect.files().keySet());
    if (paths.isEmpty() || before.rebase().isPresent() || !effect.made().isEmpty()) {
      return List.of();
    }
    String now = Difference.commitOf(after.head()).stream().findFirst().orElse(null);
    return TreeListing.between(repo, now, String.valueOf(before.head().commit())).values().stream()
        .filter(
            change ->
                paths.contains(change.path())
                    && change.after().exists()
                    && !change.after().isSubmodule())
        .toList();
  }

  /**
   * Whether the step only moved the branch back, and left what the commits brought as uncommitted
   * work.
   */
  private boolean isOnlyUncommitted() {
    return effect.made().isEmpty()
        && effect.files().isEmpty()
        && !repo.verify(before.head().commit() + "^{tree}").equals(repo.verify("HEAD^{tree}"));
  }

  /** Publishing a branch that has dropped these takes a forced push. */
  private List<Commit> pushedAndRewritten() {
    if (after.refs().keySet().stream().noneMatch(ref -> ref.startsWith("refs/remotes/"))) {
      return List.of();
    }
    Set<Commit> leaving =
        new LinkedHashSet<>(before.head().ref() == null ? List.of() : effect.left());
    effect
        .refs()
        .forEach(
            (ref, move) -> {
              if (ref.startsWith("refs/heads/")
                  && !ref.equals(before.head().ref())
                  && !isRebasing(before, ref)
                  && move.from().isPresent()
                  && move.to().isPresent()) {
                leaving.addAll(
                    repo.log(List.of(move.from().get().hex()), List.of(move.to().get().hex())));
              }
            });
    Set<String> hashes = leaving.stream().map(Commit::hash).collect(Collectors.toSet());
    List<String> below =
        leaving.stream()
            .flatMap(commit -> commit.parents().stream())
            .filter(parent -> !hashes.contains(parent))
            .toList();
    repo.log(hashes, below, "--not", "--remotes").forEach(leaving::remove);
    return List.copyOf(leaving);
  }

  /**
   * The oldest commits of a shallow clone seem to have no parent, so a rewrite would cut off all
   * before them.
   */
  private void requireWholeHistory(List<Commit> gone) {
    if (!effect.made().isEmpty()) {
      ShallowClone.requireParents(
          repo, Stream.concat(gone.stream(), effect.left().stream()).toList());
    }
  }

  private static boolean isMerge(Commit commit) {
    return commit.parents().size() > 1;
  }
}
