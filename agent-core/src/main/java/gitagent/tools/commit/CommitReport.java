package gitagent.tools.commit;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;

/** Reads the commit that was made. */
record CommitReport(List<String> leftOut) implements Plan.Report {

  @Override
  public Outcome after(Repo repo, String output) {
    Commit commit = repo.log(List.of("-1", "HEAD")).get(0);
    String base = commit.parents().isEmpty() ? null : commit.parents().get(0);
    List<FileChange> files = Patch.between(base, commit.hash()).files(repo);
    // A file that becomes a link is both deleted and added.
    List<String> paths = files.stream().map(FileChange::path).distinct().toList();
    Optional<String> branch = repo.branch();
    return Outcome.of(
            "Committed "
                + commit.oneLine()
                + " ("
                + Words.count(paths.size(), "file")
                + branch.map(name -> " on " + name).orElse(" on a detached HEAD")
                + "). It is not pushed yet.")
        .with("hash", commit.hash())
        .with("message", commit.message())
        .with("branch", branch)
        .with("parents", commit.parents())
        .with("files", paths)
        .with("added", files.stream().mapToLong(FileChange::added).sum())
        .with("removed", files.stream().mapToLong(FileChange::removed).sum())
        .with("left_out", leftOut)
        .with("pushed", false)
        .with("note", "The commit is local: it is not pushed yet.")
        .showing(output);
  }
}
