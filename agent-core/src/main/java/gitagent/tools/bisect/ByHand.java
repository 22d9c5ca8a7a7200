package gitagent.tools.bisect;

import gitagent.contract.Action;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Operation;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.host.Exit;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.worktree.DirtyPaths;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An ordinary bisect in the user's own work tree, in which they judge each commit. */
final class ByHand {
  /** Git ends its log with such lines, in every language, once it has nothing left to test. */
  private static final Pattern FOUND =
      Pattern.compile("# (?:possible )?first .*? commit: \\[([0-9a-f]+)].*");

  private ByHand() {}

  static Plan start(Repo repo, BisectEnds ends) {
    repo.requireNoOperation("a new bisect");
    Carry.refuseUnfinished(repo);
    refuseWorkInTheWay(repo, ends);
    GitCommand start =
        GitCommand.of("bisect", "start", ends.bad().hash(), ends.good().hash(), "--");
    return Plan.of(
        Step.of(
            "Start a bisect " + ends.words() + ", and check out the first commit to test",
            new Move(start)),
        (after, output) -> standing(after));
  }

  /** Other uncommitted work stays as it is, since git leaves alone what no commit changes. */
  private static void refuseWorkInTheWay(Repo repo, BisectEnds ends) {
    DirtyPaths dirty = DirtyPaths.of(repo);
    if (dirty.edited().isEmpty() && dirty.untracked().isEmpty()) {
      return;
    }
    Set<RepoPath> changing =
        new TreeSet<>(TreeListing.between(repo, "HEAD", ends.bad().hash()).keySet());
    changing.addAll(
        RawRecords.paths(
            repo,
            GitCommand.of(
                "log",
                "-z",
                "-m",
                "--format=",
                "--name-only",
                "--no-renames",
                ends.range(),
                "--")));
    changing.removeIf(
        path ->
            !dirty.edited().contains(path)
                && !(path.isWithin(dirty.untracked())
                    && Files.exists(path.in(repo.root()), LinkOption.NOFOLLOW_LINKS)));
    if (!changing.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "The commits to test change "
              + Words.list(changing, 10)
              + ", where you have uncommitted work.",
          "Commit it or put it aside with stash_push. `git-agent bisect --good REF -- COMMAND` needs neither.");
    }
  }

  /** Judges a commit, or the one that is checked out if {@code ref} is null. */
  static Plan mark(Repo repo, Mark mark, @Nullable String ref) {
    requireUnderWay(repo);
    Commit judged = ref == null ? current(repo) : repo.commit(ref);
    String commit = judged.oneLine();
    List<String> found = found(repo);
    if (found.size() == 1) {
      return Plan.answer(
          standing(repo).warning(List.of("The search is over, so the mark is not recorded.")));
    } else if (!found.isEmpty() && !found.contains(judged.hash())) {
      return Plan.answer(
          standing(repo)
              .warning(
                  List.of(
                      commit
                          + " is not in doubt, so the mark is not recorded. Name one that is, as in \"bisect good HASH\".")));
    }
    String word = mark == Mark.SKIP ? "skip" : term(repo, mark);
    return Plan.of(
        Step.of(
            (mark == Mark.SKIP ? "Skip " + commit : "Mark " + commit + " as " + word)
                + ", and go on with the bisect",
            new Move(GitCommand.of("bisect", word).withIf(ref != null, judged.hash()))),
        (after, output) -> standing(after));
  }

  static void requireUnderWay(Repo repo) {
    repo.requireNoOperation("bisect", Operation.BISECT);
    if (repo.operation().isEmpty()) {
      throw new Failure(
          ErrorCode.NO_OPERATION,
          "No bisect is under way.",
          "Start one by naming a commit that still worked: `git-agent bisect --good REF`.");
    }
  }

  /** Says what to test next, or names the first bad commit. */
  static Outcome standing(Repo repo) {
    List<String> found = found(repo);
    if (!found.isEmpty()) {
      return Culprits.of(repo, found, " abort_operation ends the bisect and takes you back.")
          .with("done", true);
    }
    String prefix = "refs/bisect/" + term(repo, Mark.GOOD) + "-";
    List<String> good = repo.names(prefix);
    String bad = repo.refs().get("refs/bisect/" + term(repo, Mark.BAD));
    if (bad == null || good.isEmpty()) {
      return Outcome.of(
              "The bisect still needs a "
                  + (bad == null ? "bad" : "good")
                  + " commit. Check one out and mark it.")
          .with("done", false);
    }
    long left =
        Long.parseLong(
            repo.text(GitCommand.of("rev-list", "--count", "--stdin").revisions(List.of(bad), good))
                .strip());
    Commit current = current(repo);
    return Outcome.of(
            "Now test %s, and say whether it is good or bad. %s are in doubt, which takes about %s."
                .formatted(
                    current.oneLine(),
                    Words.count(left, "commit"),
                    Words.count(steps(left), "step")))
        .with("done", false)
        .with("current", current)
        .with("remaining", left);
  }

  /** How many halvings leave one of so many commits. */
  static int steps(long commits) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, commits - 1));
  }

  private static Commit current(Repo repo) {
    return repo.commit(repo.resolve("BISECT_HEAD").orElse("HEAD"));
  }

  /** A bisect that plain git started may call the two states something else. */
  private static String term(Repo repo, Mark mark) {
    List<String> terms = repo.gitFile("BISECT_TERMS").orElse("").lines().toList();
    return terms.size() == 2 ? terms.get(mark == Mark.BAD ? 0 : 1) : mark.id();
  }

  private static List<String> found(Repo repo) {
    List<String> hashes = new ArrayList<>();
    for (String line : repo.gitFile("BISECT_LOG").orElse("").lines().toList()) {
      Matcher found = FOUND.matcher(line);
      if (found.matches()) {
        hashes.add(found.group(1));
      } else {
        hashes.clear();
      }
    }
    return hashes;
  }

  /**
   * Git notes a mark before it tries the next checkout, so a step that would fail must not begin.
   */
  private record Move(GitCommand command) implements Action {
    @Override
    public List<String> commands() {
      return List.of(command.display());
    }

    @Override
    public String apply(GitWriter git) {
      Exit<String> exit = git.attempt(command);
      // Git also fails when only skipped commits are left, which is an answer.
      if (exit.ok() || !found(git.repo()).isEmpty()) {
        return exit.out();
      }
      DirtyPaths dirty = DirtyPaths.of(git.repo());
      boolean inTheWay =
          Stream.concat(dirty.edited().stream(), dirty.untracked().stream())
              .anyMatch(path -> exit.err().contains("\t" + path));
      throw new Failure(
          inTheWay ? ErrorCode.DIRTY_WORKTREE : ErrorCode.NOT_ALLOWED,
          "The bisect cannot go on: " + exit.err().strip(),
          inTheWay
              ? "Discard or move those edits, then ask again."
              : "abort_operation ends it, and you can start again with other commits.");
    }
  }
}
