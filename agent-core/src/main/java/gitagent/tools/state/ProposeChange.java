package gitagent.tools.state;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.knowledge.Knowledge;
import gitagent.knowledge.MemorySearch;
import gitagent.knowledge.View;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.review.ProjectState;
import gitagent.knowledge.review.Proposals;
import gitagent.knowledge.review.Proposals.Proposal;
import gitagent.knowledge.review.StateChange;
import gitagent.text.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the agent learns. It changes nothing in the repository, so its step needs no yes. */
public final class ProposeChange implements Tool<ProposeChange.Args> {
  private static final int NAME_CHARS = 40;
  private static final int EVIDENCE_CHARS = 300;

  record Args(
      @Arg("In the person's exact words") @Nullable String memory,
      @Arg("A memory's words") @Nullable String forget,
      @Arg(
              "Path to text: skills/N/SKILL.md, workflows/N.yaml, scripts/N, automations/N.yaml, policy.yaml")
          @Nullable Map<String, String> files,
      @Nullable String reason,
      @Arg(oneOf = {"project", "user"}) @Nullable String scope) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "propose_change",
        "Remember, forget, or propose items for review.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    String memory = Objects.requireNonNullElse(args.memory(), "").strip();
    Map<String, String> files = new TreeMap<>(Objects.requireNonNullElse(args.files(), Map.of()));
    String forget = Objects.requireNonNullElse(args.forget(), "").strip();
    if (!forget.isEmpty()) {
      if (!memory.isEmpty() || !files.isEmpty()) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "Forgetting is a change of its own.",
            "Ask for it alone, and then for the rest.");
      }
      return forget(forget, context);
    }
    if (memory.isEmpty() && files.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "propose_change needs a memory or files.",
          "Give memory as one sentence, or files as paths with their text.");
    }
    boolean everywhere = "user".equals(args.scope());
    boolean stated =
        files.isEmpty()
            && context.caller().kind() == Caller.Kind.PERSON
            && Statement.isStated(memory, context.request().typed());
    Set<String> removed =
        files.keySet().stream()
            .filter(path -> "".equals(files.get(path)))
            .collect(Collectors.toSet());
    files.keySet().removeAll(removed);
    if (!memory.isEmpty()) {
      List<Memory> known =
          View.of(context.repo(), Knowledge.active(context.repo()).orElse(null))
              .memories(Integer.MAX_VALUE);
      boolean repeated =
          known.stream().anyMatch(old -> Memory.gist(old.text()).equals(Memory.gist(memory)));
      if (repeated && !everywhere && files.isEmpty() && removed.isEmpty()) {
        return Plan.answer(Outcome.of("That is remembered already.").with("status", "known"));
      }
      files.put(
          "memory/" + name(memory, known) + ".md",
          "---\nlearned: "
              + Instant.now().truncatedTo(java.time.temporal.ChronoUnit.SECONDS)
              + "\n---\n"
              + memory
              + "\n");
    }
    String reason =
        args.reason() == null || args.reason().isBlank() || stated
            ? (memory.isEmpty() ? "No reason was given" : "Remember: " + memory)
            : args.reason();
    Proposal proposal =
        new Proposal(
            files,
            removed,
            everywhere,
            reason,
            stated ? "said by the user: " + memory : inferredFrom(context),
            stated ? "high" : "medium");
    Proposals proposals = new Proposals(ProjectState.of(context));
    proposals.check(proposal);
    Learn learn = new Learn(proposals, proposal, stated);
    Step step =
        Step.of(stated ? "Remember: " + memory : "Propose for review: " + reason, learn)
            .rated(Risk.READ);
    return Plan.of(step, (repo, output) -> outcome(Json.parse(output), everywhere, memory));
  }

  private static Plan forget(String words, Context context) {
    Repo repo = context.repo().original();
    MemorySearch search = MemorySearch.of(repo, words, true);
    MemorySearch.Found memory =
        search.only().orElseThrow(() -> Forgetting.unsettled(words, search));
    String typed = context.request().typed();
    boolean asked =
        context.caller().kind() == Caller.Kind.PERSON && Retraction.isAskedFor(memory, typed, repo);
    String evidence = asked ? "said by the user: " + typed : inferredFrom(context);
    return new Forgetting(new Proposals(ProjectState.of(context)), memory, evidence, asked)
        .plan(UnaryOperator.identity(), repo);
  }

  private static String inferredFrom(Context context) {
    String typed = context.request().typed();
    return typed.isBlank()
        ? "inferred by " + context.caller().actor() + ", with no words of the user's"
        : "inferred from the request: "
            + typed
                .codePoints()
                .limit(EVIDENCE_CHARS)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
  }

  private static String name(String memory, List<Memory> known) {
    String words = Memory.gist(memory).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
    String name =
        words.length() <= NAME_CHARS
            ? words
            : words.substring(0, NAME_CHARS).replaceFirst("-[^-]*$", "");
    // A name that leaves out part of the sentence could be that of another one on another machine.
    boolean whole = name.equals(words) && Memory.gist(memory).chars().allMatch(c -> c < 128);
    boolean free =
        whole && name.length() > 3 && known.stream().noneMatch(old -> old.name().equals(name));
    return free
        ? name
        : (name.isEmpty() ? "note" : name)
            + "-"
            + StateHome.fingerprint(List.of(memory)).substring(10);
  }

  private static Outcome outcome(JsonNode change, boolean everywhere, String memory) {
    String id = change.path("id").asText();
    boolean waits = change.path("status").asText().equals("candidate");
    String summary =
        waits
            ? "Proposed as "
                + id.substring(0, 12)
                + ". It is not in use until a person accepts it with `git-agent state review`."
            : "Remembered for "
                + (everywhere ? "all projects" : "this project")
                + ": \""
                + memory
                + "\". Accepted at once, as your own words, for new conversations; `git-agent state forget "
                + GitCommand.quote(change.path("path").asText())
                + "` takes it back.";
    return Outcome.of(summary)
        .with("id", id)
        .with("status", waits ? "candidate" : "accepted")
        .with("risk", change.path("risk"));
  }

  private record Learn(Proposals proposals, Proposal proposal, boolean stated) implements Action {
    @Override
    public List<String> commands() {
      return List.of();
    }

    @Override
    public String apply(GitWriter git) {
      StateChange change = proposals.remember(proposal, stated);
      return Json.write(
          Json.object()
              .with("id", change.id())
              .with("path", change.groups().get(0).files().get(0).path())
              .with("status", change.status())
              .with("risk", change.risk()));
    }
  }
}
