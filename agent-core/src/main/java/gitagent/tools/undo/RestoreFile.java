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
import gitagent.tools.remote.LatestTip;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

public final class RestoreFile implements Tool<RestoreFile.Args> {
  record Args(
      @Arg(kind = Arg.Kind.PATH) String path, @Arg(kind = Arg.Kind.COMMIT) @Nullable String ref) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "restore_file",
        "Bring back a file from ref, or a deleted one.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    if (args.ref() == null) {
      return plan(FileSource.latest(repo, args.path()), repo);
    }
    LatestTip latest = LatestTip.of(repo, args.ref());
    return latest.before(plan(FileSource.in(repo, args.path(), latest.revision()), repo));
  }

  private static Plan plan(FileSource source, Repo repo) {
    String path = source.path();
    Commit commit = source.commit();
    List<String> paths = List.of(path);
    List<RepoPath> tracked = RawRecords.paths(repo, GitCommand.of("ls-files", "-z").paths(paths));
    Set<RepoPath> files =
        new HashSet<>(
            commit == null ? tracked : TreeListing.below(repo, commit.hash(), path).keySet());
    // What is staged stays so, except for the deletion of a file that comes back.
    Set<RepoPath> undeleted =
        new TreeSet<>(
            FileSource.has(repo, "HEAD", path)
                ? TreeListing.below(repo, "HEAD", path).keySet()
                : Set.of());
    tracked.forEach(undeleted::remove);
    if (commit != null) {
      undeleted.retainAll(files);
    }
    files.addAll(undeleted);
    List<GitCommand> commands = new ArrayList<>();
    if (!undeleted.isEmpty()) {
      commands.add(GitCommand.of("restore", "--staged", "--source=HEAD").files(undeleted));
    }
    // In overlay mode, the newer files of a directory stay.
    commands.add(
        GitCommand.of("restore", "--overlay", "--worktree")
            .with(commit == null ? List.of() : List.of("--source=" + commit.hash()))
            .paths(paths));
    String what = path + " from " + (commit == null ? "the index" : commit.oneLine());
    return Plan.of(
        Step.of("Restore " + what, new Action.AfterRefresh(new Action.RunGit(commands)))
            .tried(Trial.WHOLE.with(files)),
        (after, output) ->
            Outcome.of("Restored " + what + ".")
                .with("path", path)
                .with("from", commit == null ? null : commit.hash())
                .with("staged", !undeleted.isEmpty()));
  }
}
