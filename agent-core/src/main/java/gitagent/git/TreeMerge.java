package gitagent.git;

import gitagent.host.Exit;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A merge made by git's own machinery, with its renames and drivers, but with no index or files.
 *
 * @param tree the result, with markers in the files that conflict
 * @param changed the paths at which the result differs from our side
 */
public record TreeMerge(String tree, List<String> conflicts, List<String> changed) {
  /** What merging two commits would give. It leaves no object behind. */
  public static TreeMerge foresee(Repo repo, String ours, String theirs) {
    try (Scratch scratch = new Scratch()) {
      return merge(repo, command -> scratch.aside(command, repo.layout()), ours, theirs);
    }
  }

  /** What the change from base to theirs would make of ours. It leaves no object behind. */
  public static TreeMerge foresee(Repo repo, String base, String ours, String theirs) {
    try (Scratch scratch = new Scratch()) {
      return merge(repo, command -> scratch.aside(command, repo.layout()), base, ours, theirs);
    }
  }

  /** Applies the change from base to theirs to ours, and keeps the result's objects. */
  public static TreeMerge make(Repo repo, String base, String ours, String theirs) {
    return merge(repo, UnaryOperator.identity(), base, ours, theirs);
  }

  /** Makes a commit that joins no branch's history, so it needs nobody's identity or signature. */
  public static GitCommand helperCommit(String tree, String message, String... parents) {
    GitCommand command = GitCommand.of("commit-tree", "-m", message);
    for (String parent : parents) {
      command = command.with("-p", parent);
    }
    for (String role : List.of("GIT_AUTHOR_", "GIT_COMMITTER_")) {
      command = command.variable(role + "NAME", "git-agent").variable(role + "EMAIL", "");
    }
    return command.with(tree + "^{tree}");
  }

  /**
   * Git learnt to be told a merge base only in 2.40, so this builds a history that has that base.
   */
  private static TreeMerge merge(
      Repo repo, UnaryOperator<GitCommand> where, String base, String ours, String theirs) {
    String root = repo.text(where.apply(helperCommit(base, "base"))).strip();
    return merge(
        repo,
        where,
        repo.text(where.apply(helperCommit(ours, "ours", root))).strip(),
        repo.text(where.apply(helperCommit(theirs, "theirs", root))).strip());
  }

  private static TreeMerge merge(
      Repo repo, UnaryOperator<GitCommand> where, String ours, String theirs) {
    GitCommand merge =
        GitCommand.of("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages")
            .with("--allow-unrelated-histories", ours, theirs);
    Exit<String> exit = repo.attempt(where.apply(merge));
    if (exit.code() > 1 || exit.out().isEmpty()) {
      throw GitProcess.failed(merge, exit.err(), "This needs git 2.38 or newer.");
    }
    List<String> parts = List.of(exit.out().split("\0"));
    String tree = parts.get(0);
    return new TreeMerge(
        tree,
        parts.subList(1, parts.size()),
        repo.records(where.apply(Blobs.differing(ours, tree))));
  }
}
