package gitagent.tools.history;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The checked-out branch, or the detached HEAD, as the thing that a step moves. */
public record BranchTip(Repo repo) {
  private static final int LISTED = 20;

  /** More than this is refused: listing them would not fit a preview or the memory. */
  private static final int MOST_REWRITTEN = 100_000;

  public String name() {
    return Objects.requireNonNullElse(repo.status().branch(), "HEAD");
  }

  public String commit() {
    String head = repo.status().head();
    return head != null ? head : repo.require("HEAD");
  }

  /** A commit that the branch contains. */
  public Commit own(String ref) {
    String head = commit();
    Commit commit = repo.commit(ref);
    if (!repo.isAncestor(commit.hash(), head)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          commit.oneLine() + " is not in the history of " + name() + ".",
          "Switch to a branch that has it, or name another commit.");
    }
    return commit;
  }

  /** The commits that HEAD has and these do not, newest first. */
  public List<Commit> beyond(List<String> others) {
    List<String> args =
        new ArrayList<>(List.of("--topo-order", "-" + (MOST_REWRITTEN + 1), commit()));
    others.forEach(other -> args.add("^" + other));
    List<Commit> commits = repo.log(args);
    if (commits.size() > MOST_REWRITTEN) {
      throw new Failure(
          ErrorCode.TOO_LARGE,
          "That would move or drop more than " + MOST_REWRITTEN + " commits.",
          "Check the commit that you named; if it is right, use git itself.");
    }
    return commits;
  }

  /**
   * A commit and those after it, oldest first. They must form a line, since replaying flattens
   * merges.
   */
  public List<Commit> oldestFirstFrom(Commit oldest, String verb) {
    return oldestFirstAbove(oldest.parents(), verb);
  }

  /** The same for all that comes after some commits. */
  List<Commit> oldestFirstAbove(List<String> bases, String verb) {
    List<Commit> line = new ArrayList<>(beyond(bases));
    Collections.reverse(line);
    requireNoMerge(line, verb);
    return line;
  }

  static void requireNoMerge(List<Commit> line, String verb) {
    for (Commit commit : line) {
      if (commit.parents().size() > 1) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "To "
                + verb
                + " that, the merge commit "
                + commit.oneLine()
                + " would have to be rebuilt, which could change what it merged.",
            "Name commits after the merge, use revert_commit, or run `git rebase -i --rebase-merges` in a shell.");
      }
    }
  }

  /** A person is offered the carrying of edits in the preview; a program has to ask for it. */
  static void requireCleanUnless(boolean allowed, Context context) {
    List<String> edited =
        context.repo().status().changes().stream().map(Status.Change::name).toList();
    if (!edited.isEmpty() && !allowed && context.caller().kind() != Caller.Kind.PERSON) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "There are uncommitted changes to " + Words.list(edited, 10) + ".",
          "Commit or stash them, or pass allow_uncommitted to carry them across, staged as they are.");
    }
  }

  /** The end of a step's words, for the commits above the one that it changes. */
  public static String replaying(List<Commit> later) {
    return later.isEmpty()
        ? ""
        : " and replay the " + Words.count(later.size(), "commit") + " after it";
  }

  /** Commits as lines of a preview. */
  public static String listing(List<Commit> commits, long total) {
    return Words.lines(commits.stream().map(Commit::oneLine), total, LISTED);
  }

  public static String listing(List<Commit> commits) {
    return listing(commits, commits.size());
  }

  /** For a step whose outcome is known beforehand, but for where it leaves the branch. */
  static Plan.Report reporting(Outcome done) {
    return (after, output) -> outcome(after, done);
  }

  /** Adds where the branch stands after a step. */
  public static Outcome outcome(Repo after, Outcome done) {
    Commit tip = after.log(List.of("-1", "HEAD")).get(0);
    return Outcome.of(done.summary() + " HEAD is now " + tip.oneLine() + ".")
        .with(done.data())
        .with("branch", after.branch())
        .with("hash", tip.hash())
        .with("subject", tip.subject());
  }
}
