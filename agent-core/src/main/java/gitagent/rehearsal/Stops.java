package gitagent.rehearsal;

import gitagent.contract.Action;
import gitagent.contract.Effect;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Complaint;
import gitagent.git.GitCommand;
import gitagent.git.Layout;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import gitagent.parking.Carry;
import gitagent.text.Words;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Says why git stopped, from the state that it left. Its exit code is the same for every cause. */
public final class Stops {
  private Stops() {}

  /**
   * Gives the stop of a step that is worth running up to there, and throws any other failure.
   *
   * @param progress the {@link Operation#progress} before the step
   */
  static Failure explain(
      Failure failure,
      Action action,
      Effect effect,
      List<String> progress,
      Predicate<RepoPath> uncommitted,
      Repo shadow) {
    if (failure.code() == ErrorCode.CONFLICTS) {
      return withRealPaths(failure, shadow);
    } else if (failure.code() != ErrorCode.GIT_FAILED) {
      throw failure;
    } else if (!effect.conflicts().isEmpty()) {
      return Carry.stopped(shadow);
    }
    Complaint complaint = failure.getCause() instanceof Complaint cause ? cause : null;
    String said = complaint == null ? "" : complaint.text();
    Operation operation = shadow.operation().orElse(null);
    if (operation != null && !Operation.progress(shadow).equals(progress)) {
      // What stands before a carriage return is a counter of progress, which git then overwrites.
      String reason = said.replaceAll("[^\\n]*\\r(?!\\n)", "").lines().findFirst().orElse("");
      String message = "The " + operation.id() + " stops part-way and stays under way. " + reason;
      return withRealPaths(new Failure(failure.code(), message.strip(), failure.hint()), shadow);
    } else if (complaint != null && commitsUnchangedPaths(complaint.args(), shadow)) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          "No tracked file among those paths has changed.",
          "git_status shows what has. Stage a new file first, or use commit_changes.");
    }
    List<String> blocking = blocking(said, uncommitted);
    throw blocking.isEmpty()
        ? new Failure(
            failure.code(),
            "This would fail, so nothing was changed: " + failure.getMessage(),
            failure.hint())
        : new Failure(
            action instanceof Action.Verbatim ? failure.code() : ErrorCode.DIRTY_WORKTREE,
            "This would overwrite your uncommitted work in "
                + Words.list(blocking, 10)
                + ", so git refuses it.",
            "Put it aside with stash_push, commit it or move it, then try again.");
  }

  /** A failure that may name places in a shadow, with the real places instead. */
  public static Failure withRealPaths(Failure failure, Repo repo) {
    Layout shadow = repo.layout();
    Layout real = shadow.original();
    if (real == null) {
      return failure;
    }
    String common = FileNames.slashed(real.commonDir());
    String shadowCommon = FileNames.slashed(shadow.commonDir());
    // Git names the main worktree after the common directory, less a final "/.git".
    UnaryOperator<String> mapped =
        text ->
            text.replace(shadow.root().toString(), real.root().toString())
                .replace(FileNames.slashed(shadow.root()), FileNames.slashed(real.root()))
                .replace(shadowCommon + "/", common + "/")
                .replace(shadowCommon, common.replaceFirst("/\\.git$", ""));
    return new Failure(
        failure.code(), mapped.apply(failure.getMessage()), mapped.apply(failure.hint()));
  }

  private static boolean commitsUnchangedPaths(List<String> args, Repo shadow) {
    int paths = args.lastIndexOf("--");
    return args.get(0).equals("commit")
        && paths > 0
        && !args.contains("--amend")
        && !args.contains("--allow-empty")
        && shadow.operation().isEmpty()
        && shadow
            .records(
                GitCommand.of("status", "-z", "--untracked-files=no")
                    .with(args.subList(paths, args.size())))
            .isEmpty();
  }

  /** In any language, git starts a line with each file that it refuses to overwrite. */
  private static List<String> blocking(String complaint, Predicate<RepoPath> uncommitted) {
    return complaint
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
  }
}
