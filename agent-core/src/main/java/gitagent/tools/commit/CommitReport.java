package gitagent.tools.commit;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.git.Commit;
import gitagent.git.FileChange;
import gitagent.git.Patches;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the commit that was made. */
record CommitReport(CommitChoice selection) implements Plan.Report {

  @Override
  public Outcome after(Repo repo, String output) {
    Commit commit = repo.log(List.of("-1", "HEAD")).get(0);
    List<FileChange> files = new ArrayList<>();
    Patches.between(commit.parents().isEmpty() ? null : commit.parents().get(0), commit.hash())
        .read(repo, List.of("-U0"), List.of(), files::add);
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
        .with("files", files.stream().map(FileChange::path).toList())
        .with("added", files.stream().mapToLong(FileChange::added).sum())
        .with("removed", files.stream().mapToLong(FileChange::removed).sum())
        .with("left_out", selection.allLeftOut())
        .with("pushed", false)
        .with("note", "The commit is local: it is not pushed yet.")
        .showing(output);
  }
}
