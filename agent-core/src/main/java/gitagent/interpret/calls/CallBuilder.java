package gitagent.interpret.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.git.Repo;
import gitagent.journal.Timeline;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.tools.stash.Stashes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns clauses into calls, following the branch and the stash from one clause to the next. */
public final class CallBuilder {

  private static final Map<String, String> MENTIONS =
      Map.of("new", "<it>", "b", "<it>", "p", "<path>", "t", "<tag>", "c", "<commit>");

  /** After these the person is back where they were, so "and go back" asks for nothing more. */
  private static final Set<String> RETURNS = Set.of("abort_operation", "undo", "rewind");

  private static final int MOST_STEPS = 50;

  private final Repo repo;
  private final Lookups lookups;
  private final List<ToolCall> calls = new ArrayList<>();
  private final @Nullable String home;
  private @Nullable String branch;
  private @Nullable String left;
  private final RequestConditions conditions;
  private final Map<String, List<String>> mentioned = new HashMap<>();
  private boolean stashed;
  private boolean restored;
  private boolean settledAll;
  private String doubt = "";
  private Map<String, String> doubted = Map.of();

  public CallBuilder(Repo repo) {
    this.repo = repo;
    lookups = new Lookups(repo);
    home = repo.branch().orElse(null);
    branch = home;
    conditions = new RequestConditions(repo);
  }

  public List<ToolCall> calls() {
    return calls;
  }

  /** The branch that the calls so far end on. */
  public Optional<String> branch() {
    return Optional.ofNullable(branch);
  }

  /** The name of the reply to give in place of the calls; empty if they stand. */
  public String doubt() {
    return !doubt.isEmpty() || conditions.areKeptBy(calls) ? doubt : "unknown";
  }

  /** The values for that reply. */
  public Map<String, String> doubted() {
    return doubted;
  }

  public void add(Clause clause) {
    Templates templates = templates(clause);
    for (String template : clause.calls().split(" ; ", -1)) {
      List<String> words = List.of(template.split(" ", -1));
      switch (words.get(0)) {
        case "@ask" -> doubt = words.get(1);
        case "@not" -> conditions.ruleOut(words.subList(1, words.size()));
        case "@with" -> conditions.needOneOf(words.subList(1, words.size()));
        case "@about" -> conditions.remarkOn(named(clause));
        case "@spare" -> templates.values("p").forEach(conditions::spare);
        case "@set" -> set(words.get(1), templates.arguments(words.subList(2, words.size())));
        case "@back" -> back(templates.values("b").stream().findFirst());
        case "@on" ->
            clause
                .slot("into")
                .filter(into -> !into.equals(branch))
                .ifPresent(into -> call("switch_branch", Json.object("name", into)));
        case "@visit" -> templates.values("b").forEach(this::visit);
        case "@restore" -> restore(words.size() > 1);
        case "@undo" -> undo();
        case "@each" -> each(words.get(1), words.subList(2, words.size()), clause);
        case "@moving" -> checkMove(clause);
        case "@adjacent" -> checkAdjacent(clause);
        case "@it" -> pushWhatWasMade(clause);
        default -> call(words.get(0), templates.arguments(words.subList(1, words.size())));
      }
    }
    // "It" after "leave the notes alone" cannot mean the notes.
    mention(clause.calls().equals("@spare") ? new Clause("", Map.of(), Set.of()) : clause);
  }

  private Templates templates(Clause clause) {
    return new Templates(clause, constant -> resolve(constant, clause));
  }

  private void each(String slot, List<String> template, Clause clause) {
    List<String> values = templates(clause).values(slot);
    if (values.size() > MOST_STEPS) {
      doubt = "too_many";
      return;
    }
    for (String value : values) {
      call(
          template.get(0),
          templates(clause.with(slot, value)).arguments(template.subList(1, template.size())));
    }
  }

  /** In "push it", "it" is the tag or branch that the step before made, if it made one. */
  private void pushWhatWasMade(Clause clause) {
    if (clause.slot("it").isEmpty() || calls.size() < 2) {
      return;
    }
    ToolCall before = calls.get(calls.size() - 2);
    String name = Json.parse(before.arguments()).path("name").asText();
    if (before.name().equals("create_tag")) {
      set("push", Json.object("tag", name));
    } else if (before.name().equals("create_branch") && !name.equals(branch)) {
      set("push", Json.object("branch", name));
    }
  }

  /** Asks rather than guess how many commits "them" is, or make a branch out of a slip. */
  private void checkMove(Clause clause) {
    if (clause.slot("plural").isPresent() && clause.slot("n").isEmpty()) {
      doubt = "how_many";
    }
    clause
        .slot("guess")
        .ifPresent(
            name -> {
              NewBranchName judge = new NewBranchName(repo);
              if (judge.isNoName(name)) {
                doubt = "which_branch";
              } else {
                judge
                    .slipFor(name)
                    .ifPresent(
                        meant -> {
                          doubt = "slip";
                          doubted = Map.of("name", name, "meant", meant);
                        });
              }
            });
  }

  /**
   * A commit can be squashed only into its parent, and an earlier step may change which that is.
   */
  private void checkAdjacent(Clause clause) {
    Optional<String> parent = clause.slot("c").flatMap(commit -> repo.resolve(commit + "^"));
    if (!calls.isEmpty()) {
      doubt = "unknown";
    } else if (!parent.equals(clause.slot("o").flatMap(repo::resolve))) {
      doubt = "not_parent";
    }
  }

  private static List<String> named(Clause clause) {
    return MENTIONS.keySet().stream().flatMap(slot -> clause.values(slot).stream()).toList();
  }

  /** "It" means what the clause just before named, and nothing older. */
  private void mention(Clause clause) {
    mentioned.clear();
    MENTIONS.forEach(
        (slot, pronoun) -> {
          List<String> values = clause.values(slot);
          if (!values.isEmpty()
              && !(clause.constants().contains(slot) && values.get(0).startsWith("<"))
              && !(slot.equals("b") && clause.slot("new").isPresent())) {
            mentioned.put(pronoun, values);
          }
        });
  }

  private void call(String tool, ObjectNode args) {
    String name = args.path("name").asText();
    if (tool.equals("switch_branch") && !calls.isEmpty() && name.equals(branch)) {
      return;
    }
    if (tool.equals("switch_branch")
        || (tool.equals("create_branch") && args.path("switch").asBoolean(true))) {
      left = branch;
      branch = name;
    }
    if (tool.equals("commit_changes")
        && !args.has("paths")
        && !args.has("all")
        && endsWithSquashMerge()) {
      // The merge makes the commit itself.
      set("merge_branch", args);
      return;
    }
    if (tool.equals("resolve_conflict")
        && args.size() == 1
        && isSettled(args.path("path").asText())) {
      return;
    }
    if (tool.equals("resolve_conflict") && settledAll) {
      // A choice for every file would override the one for a file that is named after it.
      doubt = "rest_last";
    }
    settledAll = tool.equals("resolve_conflict") && args.path("path").asText().equals(":/");
    if (restates(tool, args)) {
      calls.remove(calls.size() - 1);
    }
    stashed |= tool.equals("stash_push");
    restored &= !tool.equals("stash_push");
    calls.add(new ToolCall(ToolCall.newId(), tool, Json.write(args)));
  }

  /** "Delete topic, even if it is not merged" is one step, though it may be read as two. */
  private boolean restates(String tool, ObjectNode args) {
    if (calls.isEmpty() || !calls.get(calls.size() - 1).name().equals(tool)) {
      return false;
    }
    JsonNode earlier = Json.parse(calls.get(calls.size() - 1).arguments());
    return earlier.has("name")
        && args.size() > earlier.size()
        && args.properties().containsAll(earlier.properties());
  }

  private boolean endsWithSquashMerge() {
    return !calls.isEmpty()
        && Json.parse(calls.get(calls.size() - 1).arguments())
            .path("mode")
            .asText()
            .equals("squash");
  }

  /** Taking a side marks the file as resolved too. */
  private boolean isSettled(String path) {
    return settledAll
        || calls.stream()
            .anyMatch(
                call ->
                    call.name().equals("resolve_conflict")
                        && Json.parse(call.arguments()).path("path").asText().equals(path));
  }

  private void set(String tools, ObjectNode more) {
    ToolCall last = calls.isEmpty() ? null : calls.get(calls.size() - 1);
    if (last == null || !List.of(tools.split(",")).contains(last.name())) {
      doubt = "unknown";
      return;
    }
    ObjectNode args = (ObjectNode) Json.parse(last.arguments());
    if (more.properties().stream().anyMatch(argument -> args.has(argument.getKey()))) {
      doubt = "unknown";
    }
    calls.set(
        calls.size() - 1, new ToolCall(last.id(), last.name(), Json.write(args.setAll(more))));
    if (more.has("switch")) {
      branch = home;
    }
  }

  /** Puts the work aside only if there is any, so that a clean tree is only switched. */
  private void visit(String other) {
    if (!repo.shownStatus().isClean() && !stashed && !other.equals(branch)) {
      call("stash_push", Json.object());
    }
    call("switch_branch", Json.object("name", other));
  }

  private void back(Optional<String> named) {
    if (named.isEmpty()
        && !calls.isEmpty()
        && RETURNS.contains(calls.get(calls.size() - 1).name())) {
      return;
    }
    boolean leftInThisRequest = stashed || !Objects.equals(branch, home);
    Optional<String> target =
        named.or(() -> leftInThisRequest ? Optional.ofNullable(home) : lookups.previous());
    if (target.isEmpty()) {
      doubt = "nowhere";
      return;
    }
    call("switch_branch", Json.object("name", target.get()));
    if (stashed ? target.get().equals(home) : Stashes.newestOwn(repo, target.get()).isPresent()) {
      call("stash_pop", stashed ? Json.object() : Json.object("own", true));
      restored = true;
    }
  }

  /**
   * Pops a stash, unless coming back to the branch has done so already. Without the word "stash",
   * "restore" means one only if this request or the agent made one.
   */
  private void restore(boolean namesTheStash) {
    if (restored) {
      return;
    }
    if (stashed || namesTheStash) {
      call("stash_pop", Json.object());
    } else if (branch != null && Stashes.newestOwn(repo, branch).isPresent()) {
      call("stash_pop", Json.object("own", true));
    } else {
      doubt = "restore";
    }
    restored = true;
  }

  private void undo() {
    if (calls.isEmpty() && Timeline.of(repo).hasRequestToUndo()) {
      call("undo", Json.object());
    } else {
      doubt = "undo";
    }
  }

  /** A constant's values. If it has none, the request is not run. */
  private List<String> resolve(String constant, Clause clause) {
    List<String> values =
        switch (constant) {
          case "<it>", "<path>", "<tag>", "<commit>" -> mentioned.getOrDefault(constant, List.of());
          case "<newest-tag>" ->
              calls.stream()
                  .filter(call -> call.name().equals("create_tag"))
                  .reduce((one, later) -> later)
                  .map(call -> List.of(Json.parse(call.arguments()).path("name").asText()))
                  .orElseGet(() -> lookups.of(constant, clause));
          case "<current>" -> Stream.ofNullable(branch).toList();
          case "<home>" -> Stream.ofNullable(home).toList();
          case "<left>" -> Stream.ofNullable(left).toList();
          case "<upstream>" -> branch == null ? List.of() : lookups.upstream(branch);
          default -> lookups.of(constant, clause);
        };
    if (values.isEmpty()) {
      doubt = "nothing";
    }
    return values;
  }
}
