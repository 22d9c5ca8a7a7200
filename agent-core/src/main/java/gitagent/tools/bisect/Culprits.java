package gitagent.tools.bisect;

import gitagent.contract.Outcome;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.List;

/** How a bisect ends: with one commit, or with several that skipped commits leave in doubt. */
final class Culprits {
  private static final int LISTED = 30;

  private Culprits() {}

  /**
   * Names them.
   *
   * @param next a sentence to add to the summary, or nothing
   */
  static Outcome of(Repo repo, List<String> hashes, String next) {
    List<Commit> commits = repo.log(hashes, List.of(), "--no-walk=unsorted");
    if (commits.size() > 1) {
      return Outcome.of(
              "The first bad commit is one of "
                  + commits.size()
                  + ", since some could not be tested."
                  + next)
          .with("first_bad", null)
          .with("candidates", commits.stream().map(Commit::hash).toList())
          .showing(Words.lines(commits.stream().map(Commit::oneLine), commits.size(), LISTED));
    }
    Commit first = commits.get(0);
    List<String> files =
        repo.records(
            GitCommand.of(
                "log",
                "-1",
                "-z",
                "--format=",
                "--name-only",
                "--diff-merges=first-parent",
                first.hash(),
                "--"));
    return Outcome.of("The first bad commit is " + first.oneLine() + "." + next)
        .with("first_bad", first)
        .with("candidates", hashes)
        .with("files", files.stream().limit(LISTED).toList())
        .explaining(
            "commit %s\nby %s on %s\nchanges %s"
                .formatted(
                    first.hash(),
                    first.author(),
                    first.date(),
                    files.isEmpty() ? "no file" : Words.list(files, LISTED)));
  }
}
