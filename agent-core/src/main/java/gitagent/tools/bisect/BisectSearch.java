package gitagent.tools.bisect;

import gitagent.contract.Outcome;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.text.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Halves the commits between two ends, by testing them in a scratch checkout. */
public final class BisectSearch {
  /** As for {@code git bisect run}. */
  private static final int SKIP = 125;

  private static final int KILLED = 128;
  private static final int OUTPUT_CHARS = 2_000;

  /** One run of the test. */
  public record Tested(String hash, String subject, Mark mark, int exitCode) {
    public String words() {
      return "%-5s%s %s".formatted(mark.id(), Commit.abbreviate(hash), subject);
    }
  }

  /**
   * What a search found.
   *
   * @param output the end of what the test printed at the earliest bad commit
   */
  public record Found(List<String> candidates, List<Tested> tested, String output) {
    public Outcome outcome(Repo repo) {
      Outcome named =
          Culprits.of(repo, candidates, "").with("tested", tested).with("output", output);
      return output.isEmpty()
          ? named
          : named
              .showing(named.body() + "\n\nThere the test said:\n" + output)
              .owning("There the test said:");
    }
  }

  private final Repo repo;
  private final BisectEnds ends;
  private final CommitJudge judge;
  private final Consumer<Tested> progress;
  private final List<Tested> tested = new ArrayList<>();
  private String output = "";

  public BisectSearch(Repo repo, BisectEnds ends, CommitJudge judge, Consumer<Tested> progress) {
    this.repo = repo;
    this.ends = ends;
    this.judge = judge;
    this.progress = progress;
  }

  /** What it does, for a preview. */
  public static String words(Repo repo, BisectEnds ends, String test) {
    long count =
        Long.parseLong(repo.text(GitCommand.of("rev-list", "--count", ends.range(), "--")).strip());
    return "Search %s %s: run %s about %d times, in a scratch checkout"
        .formatted(Words.count(count, "commit"), ends.words(), test, 2 + ByHand.steps(count));
  }

  public Found run() {
    try (ScratchCheckout checkout = new ScratchCheckout(repo)) {
      expect(checkout, ends.bad().hash(), Mark.BAD, "which was named as bad");
      String atBad = output;
      expect(checkout, ends.good().hash(), Mark.GOOD, "which was named as good");
      for (String fork : ends.forks(repo)) {
        if (!fork.equals(ends.good().hash())) {
          expect(checkout, fork, Mark.GOOD, "where the good commit's branch forks off");
        }
      }
      return narrow(checkout, atBad);
    } catch (IOException e) {
      throw Failure.io("make a scratch checkout", e);
    }
  }

  private Found narrow(ScratchCheckout checkout, String firstOutput) {
    String bad = ends.bad().hash();
    String atBad = firstOutput;
    List<String> good = new ArrayList<>(List.of(ends.good().hash()));
    Set<String> skipped = new HashSet<>();
    for (int skips = 0; ; ) {
      // Git lists the commits in doubt, starting with those that halve them best.
      List<String> candidates =
          repo.text(
                  GitCommand.of("rev-list", "--bisect-all", "--stdin")
                      .revisions(List.of(bad), good))
              .lines()
              .map(line -> line.split(" ", 2)[0])
              .toList();
      List<String> untested = new ArrayList<>(candidates);
      untested.removeAll(skipped);
      untested.remove(bad);
      if (untested.isEmpty()) {
        return new Found(candidates, List.copyOf(tested), atBad);
      }
      // The neighbours of a commit that cannot be tested are often as broken, so each skip in a
      // row jumps to another place.
      String next = untested.get((int) (skips * 0.618 % 1 * untested.size()));
      Mark mark = test(checkout, next);
      skips = mark == Mark.SKIP ? skips + 1 : 0;
      switch (mark) {
        case GOOD -> good.add(next);
        case SKIP -> skipped.add(next);
        case BAD -> {
          bad = next;
          atBad = output;
        }
      }
    }
  }

  /** A test that fails or passes everywhere would otherwise blame an innocent commit. */
  private void expect(ScratchCheckout checkout, String hash, Mark wanted, String why) {
    if (test(checkout, hash) != wanted) {
      int code = tested.get(tested.size() - 1).exitCode();
      throw new Failure(
          ErrorCode.SCRIPT_FAILED,
          "The test %s at %s, %s.\n%s"
              .formatted(
                  code == 0
                      ? "passes"
                      : code == SKIP ? "asks to skip" : "fails with exit code " + code,
                  repo.commit(hash).oneLine(),
                  why,
                  output)
              .strip(),
          code == 126 || code == 127
              ? "That code means that a shell could not find or start a program. Check the command."
              : code == 0
                  ? "It must exit with 1 to 124 where the fault is. It sees only what is committed."
                  : "Name another commit, or mend the test. It runs without your ignored and uncommitted files.");
    }
  }

  private Mark test(ScratchCheckout checkout, String hash) {
    Commit commit = repo.commit(hash);
    Exit<String> exit;
    try {
      exit = judge.run(checkout.checkOut(hash));
    } catch (Failure failure) {
      repo.cancellation().check();
      throw new Failure(
          failure.code(), "At " + commit.oneLine() + ": " + failure.getMessage(), failure.hint());
    }
    output = end(exit.out() + exit.err());
    if (exit.code() >= KILLED) {
      // Ctrl-C reaches the test a moment before it reaches this process.
      repo.cancellation().pause(Duration.ofMillis(exit.code() == 130 ? 200 : 0));
      throw new Failure(
          ErrorCode.SCRIPT_FAILED,
          ("The test ended with code "
                  + exit.code()
                  + " at "
                  + commit.oneLine()
                  + ", which stops a bisect.\n"
                  + output)
              .strip(),
          "If a crash is the fault that you look for, turn it into an exit code: sh -c 'COMMAND || exit 1'.");
    }
    Mark mark = exit.ok() ? Mark.GOOD : exit.code() == SKIP ? Mark.SKIP : Mark.BAD;
    tested.add(new Tested(hash, commit.subject(), mark, exit.code()));
    progress.accept(tested.get(tested.size() - 1));
    return mark;
  }

  /** Only whole lines, since half of a secret would not be recognised. */
  private static String end(String text) {
    int cut = text.length() <= OUTPUT_CHARS ? 0 : text.indexOf('\n', text.length() - OUTPUT_CHARS);
    return cut < 0 ? "" : text.substring(cut).strip();
  }
}
