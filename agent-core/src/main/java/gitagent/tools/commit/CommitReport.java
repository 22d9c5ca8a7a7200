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
                + "). It is not pushed yet.",
            "hash",
            commit.hash(),
            "message",
            commit.message(),
            "branch",
            branch,
            "parents",
            commit.parents(),
            "files",
            files.stream().map(FileChange::path).toList(),
            "added",
            files.stream().mapToLong(FileChange::added).sum(),
            "removed",
            files.stream().mapToLong(FileChange::removed).sum(),
            "left_out",
            selection.allLeftOut(),
            "pushed",
            false,
            "note",
            "The commit is local: it is not pushed yet.")
        .showing(output);
  }
}
