package gitagent.tools.history;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.parking.Carry;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class AmendCommit implements Tool<AmendCommit.Args> {
  record Args(
      @Nullable String message,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Arg("Name <email>") @Nullable String author) {
    /** With nothing else asked for, what is staged goes in. */
    boolean takesIndex() {
      return message == null && author == null && (paths == null || paths.isEmpty());
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "amend_commit",
        "Change the last commit. With no arguments, folds in what is staged.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Carry.refuseUnfinished(repo);
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    List<String> untracked = List.of();
    List<String> files = args.takesIndex() ? RepoPath.names(repo.status().staged()) : List.of();
    if (!paths.isEmpty()) {
      ChosenWork chosen = ChosenWork.of(repo, paths);
      untracked = chosen.untracked();
      files =
          Stream.concat(chosen.changes().stream().map(Status.Change::name), untracked.stream())
              .distinct()
              .sorted()
              .toList();
    }
    return plan(args, repo, files, untracked);
  }

  private static Plan plan(Args args, Repo repo, List<String> files, List<String> untracked) {
    BranchTip head = new BranchTip(repo);
    Commit last = repo.commit(head.commit());
    String message = args.message();
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    if (files.isEmpty() && (args.takesIndex() || !paths.isEmpty())) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          args.takesIndex()
              ? "Nothing is staged to fold into the last commit."
              : "There is no change to " + Words.list(paths, 5) + ".",
          "Give a message, or the paths of changed files; git_status lists them.");
    }
    GitCommand commit = command(args, message);
    if (!paths.isEmpty()) {
      commit = withPaths(commit, files, paths);
    }
    List<String> changes = new ArrayList<>();
    if (!files.isEmpty()) {
      changes.add(
          "add the "
              + (args.takesIndex() ? "staged " : "")
              + "changes to "
              + Words.list(files, 10));
    }
    if (message != null) {
      changes.add("change its message");
    }
    if (args.author() != null) {
      changes.add("make " + args.author() + " its author");
    }
    Step step =
        Step.of(
                "Amend " + last.oneLine() + ": " + String.join("; ", changes),
                new Amend.Files(commit, untracked))
            .detailed(Objects.requireNonNullElse(message, ""))
            .saying(message);
    return Plan.of(
        step,
        (after, output) ->
            BranchTip.outcome(
                after,
                Outcome.of("Amended the last commit.")
                    .with("replaced", last.hash())
                    .with("files", Blobs.differing(after, last.hash(), "HEAD"))));
  }

  private static GitCommand command(Args args, @Nullable String message) {
    // Anything else git would take for a pattern, and pick an author that was never shown.
    if (args.author() != null && !args.author().matches("[^<>\\n]*[^<>\\s] *<[^<>\\n]+>")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "An author is a name and an address.",
          "Write it as Name <name@example.com>.");
    }
    return Amend.command(message)
        .withIf(!args.takesIndex(), "--only")
        .withIf(args.author() != null, "--author=" + args.author());
  }

  /** The message has standard input, so a long list of files gives way to the paths as given. */
  private static GitCommand withPaths(GitCommand commit, List<String> files, List<String> paths) {
    return commit.paths(files.size() <= 100 ? files : paths);
  }
}
