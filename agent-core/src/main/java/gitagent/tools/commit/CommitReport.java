package gitagent.tools.commit;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.diff.PathSet;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.patch.LineCount;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;

/** Reads the commit that was made. */
record CommitReport(List<String> leftOut) implements Plan.Report {

  @Override
  public Outcome after(Repo repo, String output) {
    Commit commit = repo.log(List.of("-1", "HEAD")).get(0);
    String base =
        commit.parents().isEmpty()
            ? ObjectFormat.of(repo).emptyTree().hex()
            : commit.parents().get(0);
    GitCommand diff = GitCommand.of("diff", "-M", "--ignore-submodules=dirty", base, commit.hash());
    List<LineCount> files = LineCount.of(repo, diff, new PathSet(List.of()));
    Optional<String> branch = repo.branch();
    return Outcome.of(
            "Committed "
                + commit.oneLine()
                + " ("
                + Words.count(files.size(), "file")
                + branch.map(name -> " on " + name).orElse(" on a detached HEAD")
                + "). It is not pushed yet.")
        .with("hash", commit.hash())
        .with("message", commit.message())
        .with("branch", branch)
        .with("parents", commit.parents())
        .with("files", files.stream().map(LineCount::path).toList())
        .with("added", files.stream().mapToLong(LineCount::added).sum())
        .with("removed", files.stream().mapToLong(LineCount::removed).sum())
        .with("left_out", leftOut)
        .with("pushed", false)
        .with("note", "The commit is local: it is not pushed yet.")
        .showing(output);
  }
}
