package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.parking.Carry;
import gitagent.text.Words;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Says why git stopped, from the state that it left. Its exit code is the same for every cause. */
final class Stops {
  private Stops() {}

  /** The failure of a step on the shadow, as the person should hear it. */
  static Failure explain(
      Failure failure, Effect effect, Predicate<RepoPath> uncommitted, Repo shadow) {
    String message =
        failure.getMessage().replace(shadow.root().toString(), shadow.original().root().toString());
    if (failure.code() != ErrorCode.GIT_FAILED) {
      return new Failure(failure.code(), message, failure.hint());
    } else if (!effect.conflicts().isEmpty()) {
      return Carry.stopped(shadow);
    }
    // In any language, git starts a line with each file that it refuses to overwrite.
    List<String> blocking =
        message
            .replaceFirst("^git \\S+ failed: ", "")
            .lines()
            .limit(1_000)
            .map(line -> line.strip() + " ")
            .flatMap(
                line ->
                    IntStream.range(1, line.length())
                        .filter(end -> line.charAt(end) == ' ')
                        .mapToObj(end -> line.substring(0, end))
                        .filter(name -> uncommitted.test(RepoPath.of(name)))
                        .limit(1))
            .distinct()
            .toList();
    return blocking.isEmpty()
        ? new Failure(
            failure.code(),
            message + "\nThat was in a rehearsal, so nothing was changed.",
            failure.hint())
        : new Failure(
            ErrorCode.DIRTY_WORKTREE,
            "This would overwrite your uncommitted work in "
                + Words.list(blocking, 10)
                + ", so git refuses it.",
            "Put it aside with stash_push, commit it or move it, then try again.");
  }
}
