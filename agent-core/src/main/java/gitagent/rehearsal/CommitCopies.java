package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells, by their patches, which of the commits that a step drops have a copy that stays. */
record CommitCopies(Repo repo, ShadowState before, ShadowState after, Effect effect) {
  /** A copy of a commit is looked for among this many others. */
  static final String MOST_COMPARED = "-2000";

  /**
   * Without those whose patch is among the commits that HEAD has gained, as when the upstream took
   * it.
   */
  List<Commit> withoutCopies(List<Commit> gone) {
    if (gone.isEmpty() || !effect.head().changes() || !followsOneBranch()) {
      return gone;
    }
    Set<String> gained =
        Set.copyOf(
            patchIds(
                    GitCommand.of("log", MOST_COMPARED),
                    Difference.commitOf(after.head()),
                    Difference.commitOf(before.head()))
                .values());
    if (gained.isEmpty()) {
      return gone;
    }
    Map<String, String> own =
        patchIds(
            GitCommand.of("log", MOST_COMPARED, "--no-walk"),
            gone.stream().map(Commit::hash).toList(),
            List.of());
    return gone.stream()
        .filter(commit -> !gained.contains(own.getOrDefault(commit.hash(), "")))
        .toList();
  }

  /** Aborting a cherry-pick drops the copies made so far. One that nobody altered is no loss. */
  List<Commit> withoutAbortedCopies(List<Commit> gone) {
    if (gone.isEmpty()
        || !before.operation().equals(Optional.of(Operation.CHERRY_PICK))
        || after.operation().isPresent()) {
      return gone;
    }
    Set<String> messages = gone.stream().map(Commit::message).collect(Collectors.toSet());
    List<Commit> originals =
        repo
            .log(List.of(MOST_COMPARED, "--branches", "--remotes", "--tags", "--not", "HEAD"))
            .stream()
            .filter(commit -> messages.contains(commit.message()))
            .toList();
    Map<String, String> ids =
        patchIds(
            GitCommand.of("log", "--no-walk"),
            Stream.concat(gone.stream(), originals.stream()).map(Commit::hash).toList(),
            List.of());
    Set<String> kept =
        originals.stream()
            .map(commit -> ids.getOrDefault(commit.hash(), commit.hash()))
            .collect(Collectors.toSet());
    return gone.stream()
        .filter(commit -> !kept.contains(ids.getOrDefault(commit.hash(), "")))
        .toList();
  }

  /** With no context lines, a clean replay keeps its original's patch id. */
  private Map<String, String> patchIds(GitCommand log, List<String> tips, List<String> others) {
    GitCommand patches =
        log.with("--patch", "--unified=0", "--full-index", "--format=commit %H", "--stdin")
            .revisions(tips, others);
    return tips.isEmpty()
        ? Map.of()
        : repo.text(
                GitCommand.of("patch-id")
                    .input(in -> repo.stream(patches, out -> out.transferTo(in))))
            .lines()
            .map(line -> line.split(" ", 2))
            .collect(Collectors.toMap(ids -> ids[1], ids -> ids[0], (first, second) -> first));
  }

  private boolean followsOneBranch() {
    return Objects.equals(before.head().ref(), after.head().ref())
        || before.rebase().isPresent()
        || after.rebase().isPresent();
  }
}
