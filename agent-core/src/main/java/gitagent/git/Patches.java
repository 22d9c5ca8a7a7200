package gitagent.git;

import gitagent.host.Exit;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Something whose patch can be streamed: a commit that is yet to be made, or ones that exist. */
public interface Patches {
  /**
   * Streams the patch.
   *
   * @param options for {@code git diff}, such as {@code -U0}
   * @param paths the files to keep to; empty for all
   */
  void read(Repo repo, List<String> options, List<String> paths, PatchVisitor visitor);

  /** The patch of each commit that these arguments of {@code git log} list. */
  static Patches ofLog(List<String> revisions) {
    GitCommand log =
        GitCommand.of(
            "log", "--root", "--cc", "--no-notes", "--format=" + PatchParser.COMMIT + "%H");
    return (repo, options, paths, visitor) ->
        stream(repo, log.with(options), revisions, paths, path -> true, visitor);
  }

  /** The patches of these commits as one change, without saying which commit a file is in. */
  static Patches ofCommits(List<String> commits) {
    GitCommand log =
        GitCommand.of("log", "--root", "--cc", "--no-notes", "--format=", "--no-walk", "--stdin")
            .revisions(commits, List.of());
    return (repo, options, paths, visitor) ->
        stream(repo, log.with(options), List.of(), paths, path -> true, visitor);
  }

  /** What changes between two commits. A null base stands for nothing at all. */
  static Patches between(@Nullable String base, String tip) {
    return (repo, options, paths, visitor) ->
        stream(
            repo,
            GitCommand.of("diff").with(options),
            List.of(base == null ? emptyTree(repo) : base, tip),
            paths,
            path -> true,
            visitor);
  }

  static String emptyTree(Repo repo) {
    return repo.text(GitCommand.of("hash-object", "-t", "tree", "--stdin")).strip();
  }

  /** Runs a command that writes a patch, in the one form that the parser reads. */
  static void stream(
      Repo repo,
      GitCommand command,
      List<String> revisions,
      List<String> paths,
      Predicate<String> wanted,
      PatchVisitor visitor) {
    GitCommand whole =
        command
            .with("-p", "--full-index", "--submodule=short", "--ignore-submodules=dirty")
            .withIf(!command.args().contains("--no-renames"), "-M")
            .with(revisions)
            .paths(paths);
    Exit<PatchVisitor> exit = repo.stream(whole, out -> PatchParser.parse(out, wanted, visitor));
    if (!exit.ok()) {
      throw GitProcess.failed(whole, exit.err(), "Check `git status`, then try again.");
    }
  }
}
