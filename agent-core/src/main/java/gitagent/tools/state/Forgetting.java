package gitagent.tools.state;

import gitagent.contract.Action;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.knowledge.Knowledge;
import gitagent.knowledge.MemorySearch;
import gitagent.knowledge.View;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.review.Proposals;
import gitagent.knowledge.review.StateChange;
import gitagent.text.Words;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Removes one memory, or proposes to.
 *
 * @param evidence the person's words, or what the removal was inferred from
 * @param asked whether the person asked for it, so that it needs no review
 */
record Forgetting(Proposals proposals, MemorySearch.Found memory, String evidence, boolean asked)
    implements Action {
  private static final int MOST_NAMED = 9;
  private static final int NAMED_CHARS = 120;

  /** Why the words do not settle which memory goes. */
  static Failure unsettled(String words, MemorySearch search) {
    if (search.found().isEmpty()) {
      return new Failure(
          ErrorCode.NOT_FOUND,
          "No memory says \"" + words + "\", so nothing was forgotten.",
          "`git-agent state show` lists what is in force.");
    }
    List<String> texts =
        search.found().stream()
            .map(memory -> "\"" + Words.cut(memory.text(), NAMED_CHARS) + "\"")
            .toList();
    return new Failure(
        ErrorCode.AMBIGUOUS,
        "Nothing was forgotten, since that could mean " + Words.list(texts, MOST_NAMED) + ".",
        "Ask again in the words of the one that should go.");
  }

  /** Its step is rated as a read, which needs no yes, unless the caller changes that. */
  Plan plan(UnaryOperator<Step> rating, Repo before) {
    List<String> held = inForce(before);
    Step step =
        Step.of(
                asked ? "Forget: " + memory.text() : "Propose for review: Forget: " + memory.text(),
                this)
            .rated(Risk.READ)
            .showing(List.of(memory.toString()));
    return Plan.of(
        rating.apply(step),
        (repo, id) ->
            outcome(id)
                .with("id", id)
                .with("status", asked ? "accepted" : "candidate")
                .with("risk", asked ? StateChange.Level.LOW : StateChange.Level.MEDIUM)
                .with("memory", memory.text())
                .warning(
                    inForce(repo).stream()
                        .filter(text -> !held.contains(text))
                        .map(
                            text ->
                                "The memory that it had replaced holds again: \"" + text + "\".")
                        .toList()));
  }

  private static List<String> inForce(Repo repo) {
    return View.of(repo, Knowledge.active(repo).orElse(null)).memories(Integer.MAX_VALUE).stream()
        .map(Memory::text)
        .toList();
  }

  private Outcome outcome(String id) {
    String version = id.substring(0, 12);
    if (!asked) {
      return Outcome.of(
          "Proposed as "
              + version
              + ". The memory \""
              + memory.text()
              + "\" stays until a person accepts that with `git-agent state review`.");
    }
    return Outcome.of(
        "Forgotten for "
            + (memory.places().containsKey("user") ? "all projects" : "this project")
            + ": \""
            + memory.text()
            + "\". New conversations will not know it; `git-agent state revert "
            + version
            + "` brings it back.");
  }

  @Override
  public List<String> commands() {
    return List.of();
  }

  @Override
  public String apply(GitWriter git) {
    return proposals.forget(memory.text(), memory.places(), evidence, asked).id();
  }
}
