package gitagent.tools.bisect;

import gitagent.contract.Outcome;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Json;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The commit that is known to be good, and the later one that is known to be bad. */
public record BisectEnds(Commit good, Commit bad) {

  /**
   * Fails unless there is something between them to search. The bad one is HEAD if none is named.
   */
  public static BisectEnds of(Repo repo, String goodRef, @Nullable String badRef) {
    Commit good = repo.commit(goodRef);
    Commit bad = repo.commit(Objects.requireNonNullElse(badRef, "HEAD"));
    if (repo.isAncestor(bad.hash(), good.hash())) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          good.equals(bad)
              ? "The good and the bad commit are the same, " + good.oneLine() + "."
              : "The bad commit "
                  + bad.oneLine()
                  + " comes before the good one, "
                  + good.oneLine()
                  + ".",
          "Name an older commit that still worked as good. To find a fix, call the broken one good.");
    }
    BisectEnds ends = new BisectEnds(good, bad);
    if (ends.forks(repo).isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          goodRef + " shares no history with " + bad.oneLine() + ".",
          "Name an earlier commit of the same history as good.");
    }
    return ends;
  }

  /** Where their histories meet, which is the good commit itself unless it is on another branch. */
  List<String> forks(Repo repo) {
    return repo.attempt(GitCommand.of("merge-base", "--all", good.hash(), bad.hash()))
        .out()
        .lines()
        .toList();
  }

  /** The result of a search between them that no tool ran, in the form that a tool's has. */
  public Result result(Outcome outcome) {
    return new Result(
        "bisect",
        Json.object(),
        Risk.READ,
        null,
        outcome.with("good", good.hash()).with("bad", bad.hash()),
        null,
        List.of(),
        null);
  }

  String range() {
    return good.hash() + ".." + bad.hash();
  }

  String words() {
    return "between " + good.oneLine() + " (good) and " + bad.oneLine() + " (bad)";
  }
}
