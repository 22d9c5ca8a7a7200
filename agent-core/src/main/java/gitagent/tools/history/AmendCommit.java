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
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.git.TreeListing;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tools.commit.MakeCommit;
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
    List<RepoPath> untracked = List.of();
    List<String> files = args.takesIndex() ? RepoPath.names(repo.status().staged()) : List.of();
    if (!paths.isEmpty()) {
      ChosenWork chosen = ChosenWork.of(repo, paths);
      untracked = chosen.untracked();
      files =
          Stream.concat(
                  chosen.changes().stream().map(Status.Change::name),
                  RepoPath.names(untracked).stream())
              .distinct()
              .sorted()
              .toList();
    }
    Commit last = repo.commit(new BranchTip(repo).commit());
    if (files.isEmpty() && (args.takesIndex() || !paths.isEmpty())) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          args.takesIndex()
              ? "Nothing is staged to fold into the last commit."
              : "There is no change to " + Words.list(paths, 5) + ".",
          "Give a message, or the paths of changed files; git_status lists them.");
    }
    GitCommand commit = command(args);
    if (!paths.isEmpty()) {
      // The message has standard input, so a long list of files gives way to the paths as given.
      commit = commit.paths(files.size() <= 100 ? files : paths);
    }
    GitCommand mention =
        untracked.isEmpty() ? null : GitCommand.of("add", "--intent-to-add").files(untracked);
    Step step =
        Step.of(
                "Amend " + last.oneLine() + ": " + changes(args, files),
                new MakeCommit(mention, commit))
            .detailed(Objects.requireNonNullElse(args.message(), ""))
            .saying(args.message());
    return Plan.of(
        step,
        (after, output) ->
            BranchTip.outcome(
                after,
                Outcome.of("Amended the last commit.")
                    .with("replaced", last.hash())
                    .with(
                        "files",
                        RepoPath.names(TreeListing.between(after, last.hash(), "HEAD").keySet()))));
  }

  private static String changes(Args args, List<String> files) {
    List<String> changes = new ArrayList<>();
    if (!files.isEmpty()) {
      changes.add(
          "add the "
              + (args.takesIndex() ? "staged " : "")
              + "changes to "
              + Words.list(files, 10));
    }
    if (args.message() != null) {
      changes.add("change its message");
    }
    if (args.author() != null) {
      changes.add("make " + args.author() + " its author");
    }
    return String.join("; ", changes);
  }

  private static GitCommand command(Args args) {
    // Anything else git would take for a pattern, and pick an author that was never shown.
    if (args.author() != null && !args.author().matches("[^<>\\n]*[^<>\\s] *<[^<>\\n]+>")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "An author is a name and an address.",
          "Write it as Name <name@example.com>.");
    }
    return Amend.command(args.message())
        .withIf(!args.takesIndex(), "--only")
        .withIf(args.author() != null, "--author=" + args.author());
  }
}
