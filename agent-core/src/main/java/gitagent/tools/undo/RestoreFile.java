package gitagent.tools.undo;

import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

public final class RestoreFile implements Tool<RestoreFile.Args> {
  record Args(
      @Arg(kind = Arg.Kind.PATH) String path, @Arg(kind = Arg.Kind.REF) @Nullable String ref) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "restore_file",
        "Bring back a file from ref, or a deleted one.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    FileSource source =
        args.ref() == null
            ? FileSource.latest(repo, args.path())
            : FileSource.in(repo, args.path(), args.ref());
    String path = source.path();
    Commit commit = source.commit();
    List<String> paths = List.of(path);
    List<RepoPath> tracked = RawRecords.paths(repo, GitCommand.of("ls-files", "-z").paths(paths));
    // What is staged stays so, except for the deletion of this very file.
    boolean deletionStaged = tracked.isEmpty() && FileSource.has(repo, "HEAD", path);
    // In overlay mode, the newer files of a directory stay.
    GitCommand restore =
        GitCommand.of("restore", "--overlay", "--worktree")
            .withIf(deletionStaged, "--staged")
            .with(commit == null ? List.of() : List.of("--source=" + commit.hash()))
            .paths(paths);
    Set<RepoPath> files =
        commit == null
            ? Set.copyOf(tracked)
            : TreeListing.below(repo, commit.hash(), path).keySet();
    String what = path + " from " + (commit == null ? "the index" : commit.oneLine());
    return Plan.of(
        Step.of("Restore " + what, new Action.AfterRefresh(Action.git(restore)))
            .tried(Trial.WHOLE.with(files)),
        (after, output) ->
            Outcome.of("Restored " + what + ".")
                .with("path", path)
                .with("from", commit == null ? null : commit.hash())
                .with("staged", deletionStaged));
  }
}
