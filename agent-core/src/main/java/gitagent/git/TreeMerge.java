package gitagent.git;

import gitagent.host.Exit;
import java.util.List;

/**
 * A merge made by git's own machinery, with its renames and drivers, but with no index or files.
 *
 * @param tree the result, with markers in the files that conflict
 */
public record TreeMerge(String tree, List<String> conflicts) {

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
   * Applies the change from base to theirs to ours. Git learnt to be told a merge base only in
   * 2.40, so this builds a history that has that base.
   */
  public static TreeMerge make(Repo repo, String base, String ours, String theirs) {
    String root = repo.text(helperCommit(base, "base")).strip();

    GitCommand merge =
        GitCommand.of("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages")
            .with(repo.text(helperCommit(ours, "ours", root)).strip())
            .with(repo.text(helperCommit(theirs, "theirs", root)).strip());
    Exit<String> exit = repo.attempt(merge);
    if (exit.code() > 1 || exit.out().isEmpty()) {
      throw GitProcess.failed(merge, exit.err(), "Mend what git reports, then try again.");
    }
    List<String> parts = List.of(exit.out().split("\0"));
    return new TreeMerge(parts.get(0), parts.subList(1, parts.size()));
  }
}
