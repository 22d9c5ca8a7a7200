package gitagent.tools.history;

import gitagent.contract.Action;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ShallowClone;
import gitagent.git.TreeListing;
import gitagent.host.Exit;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tools.remote.LatestTip;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Copies the commits of a range onto HEAD, oldest first, as one cherry-pick. */
record PickRange(List<Commit> commits) implements Action {
  /** Their ids must fit one command line on any system. */
  private static final int MOST = 500;

  static Plan plan(Repo repo, String range) {
    String[] ends = range.split("\\.\\.", 2);
    if (ends[0].isEmpty() || ends[1].isEmpty() || ends[1].startsWith(".")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          range + " is not a range of the form A..B.",
          "A..B is the commits after A up to B. Write A^..B to include A.");
    }
    // A start such as "origin/topic~3" counts from the old tip, so the end must stay there too.
    if (ends[0].startsWith(ends[1])) {
      return plan(repo, range, "^" + repo.require(ends[0]), repo.require(ends[1]));
    }
    LatestTip start = LatestTip.of(repo, ends[0]);
    LatestTip end = LatestTip.of(repo, ends[1]);
    return start.before(end.before(plan(repo, range, "^" + start.require(), end.require())));
  }

  private static Plan plan(Repo repo, String range, String from, String to) {
    BranchTip head = new BranchTip(repo);
    String before = head.commit();
    List<Commit> all =
        new ArrayList<>(repo.log(List.of("--topo-order", "-" + (MOST + 1), to, from)));
    Collections.reverse(all);
    requireSome(all, range);
    // As in a rebase, git tells by their patches which commits the branch has already.
    Set<Commit> fresh =
        Set.copyOf(
            repo.log(
                List.of(
                    "--no-merges", "--right-only", "--cherry-pick", before + "..." + to, from)));
    List<Commit> commits = all.stream().filter(fresh::contains).toList();
    if (commits.isEmpty()) {
      throw nothingNew(head, range);
    }
    ShallowClone.requireParents(repo, commits);
    List<String> warnings = new ArrayList<>();
    leftOut(all, commit -> commit.parents().size() > 1, "Merge commits are left out: ", warnings);
    leftOut(
        all,
        commit -> commit.parents().size() < 2 && !fresh.contains(commit),
        "Left out, since " + head.name() + " has had the same changes: ",
        warnings);
    Step step =
        Step.of(
                "Copy "
                    + Words.count(commits.size(), "commit")
                    + " of "
                    + range
                    + " onto "
                    + head.name(),
                new PickRange(commits))
            .detailed(BranchTip.listing(commits));
    return Plan.of(
            Carry.around(step, "cherry-pick", repo),
            (after, output) -> outcome(after, before, commits))
        .warning(warnings);
  }

  private static void requireSome(List<Commit> all, String range) {
    if (all.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          range + " holds no commit.",
          "A..B is the commits after A up to B, so the older one comes first.");
    } else if (all.size() > MOST) {
      throw new Failure(
          ErrorCode.TOO_LARGE,
          range + " holds more than " + MOST + " commits.",
          "Check the range, and copy it in parts or use merge_branch.");
    }
  }

  private static void leftOut(
      List<Commit> all, Predicate<Commit> which, String why, List<String> warnings) {
    List<String> named = all.stream().filter(which).map(Commit::oneLine).toList();
    if (!named.isEmpty()) {
      warnings.add(why + Words.list(named, 10) + ". Name one by itself to copy it anyway.");
    }
  }

  private static Failure nothingNew(BranchTip head, String what) {
    return new Failure(
        ErrorCode.NOTHING_TO_COMMIT,
        head.name() + " already has the changes of " + what + ".",
        "show_commit_log shows what the branch has.");
  }

  private static Outcome outcome(Repo after, String before, List<Commit> commits) {
    int made = after.log(List.of(before + "..HEAD")).size();
    int empty = commits.size() - made;
    return BranchTip.outcome(
        after,
        Outcome.of(
                "Copied "
                    + Words.count(made, "commit")
                    + (empty > 0 ? ", and left out " + empty + " that changed nothing." : "."))
            .with("picked", commits.get(commits.size() - 1).hash())
            .with("commits", made)
            .with("files", RepoPath.names(TreeListing.between(after, before, "HEAD").keySet())));
  }

  private GitCommand command() {
    return Pick.keepingMessage(GitCommand.of("cherry-pick"))
        .with(commits.stream().map(Commit::hash).toList());
  }

  @Override
  public List<String> commands() {
    return List.of(command().display());
  }

  @Override
  public String apply(GitWriter git) {
    Optional<String> before = git.repo().resolve("HEAD");
    String output;
    try {
      GitCommand command = command();
      Exit<String> exit = git.attempt(command);
      for (int left = commits.size(); left > 0 && Pick.stoppedEmpty(exit, git); left--) {
        command = GitCommand.of("cherry-pick", "--skip");
        exit = git.attempt(command);
      }
      output = git.outputOf(command, exit);
    } catch (Failure failure) {
      GitWriter steady = git.uninterruptible();
      // With nothing to resolve the whole copy is taken back, and a reset would leave git's list.
      if (steady.repo().status().conflicts().isEmpty()) {
        steady.attempt(GitCommand.of("cherry-pick", "--quit"));
      }
      throw failure;
    }
    if (git.repo().resolve("HEAD").equals(before)) {
      throw nothingNew(new BranchTip(git.repo()), "those commits");
    }
    return output;
  }
}
