package gitagent.toolbox.history;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.tool.Intent;
import gitagent.tool.Loss;
import gitagent.tool.Outcome;
import gitagent.tool.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The checked-out branch, or the detached HEAD, as the thing that a step moves. */
record Head(Repo repo) {
  private static final int LISTED = 20;
  private static final String PUSHED = "rewrites pushed commits";

  /** More than this is refused: listing them would not fit a preview or the memory. */
  private static final int MOST_REWRITTEN = 100_000;

  String name() {
    return Objects.requireNonNullElse(repo.status().branch(), "HEAD");
  }

  String commit() {
    String head = repo.status().head();
    return head != null ? head : repo.require("HEAD");
  }

  /** A commit that the branch contains. */
  Commit own(String ref) {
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
  List<Commit> beyond(List<String> others) {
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

  /** A commit and those after it, which must form a line, since replaying flattens merges. */
  List<Commit> lineFrom(Commit oldest, String verb) {
    List<Commit> line = beyond(oldest.parents());
    for (Commit commit : line) {
      if (commit.parents().size() > 1) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "To "
                + verb
                + " that, the merge commit "
                + commit.oneLine()
                + " would have to be rebuilt, which could change what it merged.",
            "Name commits after the merge, use revert_commit, or run `git rebase -i --rebase-merges` yourself.");
      }
    }
    return line;
  }

  Step advancing(Step step, List<String> picked) {
    String branch = repo.status().branch();
    return branch == null ? step : step.meaning(new Intent.Advances(branch, picked));
  }

  /** The step, taking these commits off the branch. That is destructive for one that is pushed. */
  Step rewriting(Step step, List<Commit> commits) {
    if (commits.isEmpty()) {
      return step;
    }
    Set<String> named = step.losses().stream().map(Loss::key).collect(Collectors.toSet());
    List<Loss> pushed =
        pushed(commits).stream()
            .map(c -> new Loss("pushed commit " + c.oneLine(), Loss.commitKey(c.hash())))
            .toList();
    Step rewrite =
        step.losing(pushed.stream().filter(loss -> !named.contains(loss.key())).toList())
            .showing(
                pushed.isEmpty()
                    ? List.of("HEAD " + commit())
                    : List.of("HEAD " + commit(), PUSHED));
    String branch = repo.status().branch();
    return branch == null ? rewrite : rewrite.meaning(new Intent.Rewrites(branch));
  }

  private List<Commit> pushed(List<Commit> commits) {
    if (repo.names("refs/remotes/").isEmpty()) {
      return List.of();
    }
    Set<String> hashes = commits.stream().map(Commit::hash).collect(Collectors.toSet());
    String below =
        commits.stream()
            .flatMap(commit -> commit.parents().stream())
            .filter(parent -> !hashes.contains(parent))
            .map(parent -> "^" + parent + "\n")
            .collect(Collectors.joining());
    GitCommand unpushed =
        GitCommand.of("rev-list", "--stdin", commit(), "--not", "--remotes", "--").input(below);
    Set<String> local = repo.text(unpushed).lines().collect(Collectors.toSet());
    return commits.stream().filter(commit -> !local.contains(commit.hash())).toList();
  }

  /** What to expect after a rewrite of pushed commits. */
  static List<String> forcePushWarning(Step step) {
    return step.shown().contains(PUSHED)
        ? List.of(
            "This rewrites pushed history: publishing it takes a forced push, which affects everyone who has those commits.")
        : List.of();
  }

  /** Commits as lines of a preview. */
  static String listing(List<Commit> commits, long total) {
    String shown =
        commits.stream().limit(LISTED).map(Commit::oneLine).collect(Collectors.joining("\n"));
    return total > LISTED ? shown + "\nand " + (total - LISTED) + " more" : shown;
  }

  static String listing(List<Commit> commits) {
    return listing(commits, commits.size());
  }

  /** Where the branch stands after a step, with more names and values for the data. */
  static Outcome outcome(Repo after, String summary, @Nullable Object... data) {
    Commit tip = after.log(List.of("-1", "HEAD")).get(0);
    Outcome outcome = Outcome.of(summary + " HEAD is now " + tip.oneLine() + ".", data);
    outcome
        .data()
        .setAll(
            Json.object("branch", after.branch(), "hash", tip.hash(), "subject", tip.subject()));
    return outcome;
  }
}
