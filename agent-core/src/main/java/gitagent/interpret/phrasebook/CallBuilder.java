package gitagent.interpret.phrasebook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Context;
import gitagent.contract.WorkPath;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.journal.Timeline;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.tools.stash.Stashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns clauses into calls, following the branch and the stash from one clause to the next. */
final class CallBuilder {
  private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}");

  private static final Map<String, String> MENTIONS =
      Map.of("new", "<it>", "b", "<it>", "p", "<path>", "t", "<tag>", "c", "<commit>");

  private final Repo repo;
  private final List<ToolCall> calls = new ArrayList<>();
  private final @Nullable String home;
  private @Nullable String branch;
  private final RequestConditions conditions;
  private final Map<String, List<String>> mentioned = new HashMap<>();
  private boolean stashed;
  private boolean restored;
  private boolean settledAll;
  private String doubt = "";
  private Map<String, String> doubted = Map.of();

  CallBuilder(Context context) {
    repo = context.repo();
    home = repo.branch().orElse(null);
    branch = home;
    conditions = new RequestConditions(repo);
  }

  List<ToolCall> calls() {
    return calls;
  }

  /** The name of the reply to give in place of the calls; empty if they stand. */
  String doubt() {
    return !doubt.isEmpty() || conditions.areKeptBy(calls) ? doubt : "unknown";
  }

  /** The values for that reply. */
  Map<String, String> doubted() {
    return doubted;
  }

  void add(ClauseParser.Clause clause) {
    for (String template : clause.calls().split(" ; ", -1)) {
      List<String> words = List.of(template.split(" ", -1));
      switch (words.get(0)) {
        case "@ask" -> doubt = words.get(1);
        case "@not" -> conditions.ruleOut(words.subList(1, words.size()));
        case "@with" -> conditions.needOneOf(words.subList(1, words.size()));
        case "@about" -> conditions.remarkOn(named(clause));
        case "@spare" -> fill("{p}", clause).forEach(conditions::spare);
        case "@set" -> set(words.get(1), arguments(words.subList(2, words.size()), clause));
        case "@back" -> back(fill("{b}", clause).stream().findFirst());
        case "@on" ->
            clause
                .slot("into")
                .filter(into -> !into.equals(branch))
                .ifPresent(into -> call("switch_branch", Json.object("name", into)));
        case "@visit" -> fill("{b}", clause).forEach(this::visit);
        case "@restore" -> restore(words.size() > 1);
        case "@undo" -> undo();
        case "@each" -> each(words.get(1), words.subList(2, words.size()), clause);
        case "@moving" -> checkMove(clause);
        case "@adjacent" -> checkAdjacent(clause);
        default -> call(words.get(0), arguments(words.subList(1, words.size()), clause));
      }
    }
    // "It" after "leave the notes alone" cannot mean the notes.
    mention(clause.calls().equals("@spare") ? new ClauseParser.Clause("", Map.of()) : clause);
  }

  private void each(String slot, List<String> template, ClauseParser.Clause clause) {
    for (String value : clause.slots().getOrDefault(slot, List.of())) {
      Map<String, List<String>> slots = new HashMap<>(clause.slots());
      slots.put(slot, List.of(value));
      call(
          template.get(0),
          arguments(
              template.subList(1, template.size()),
              new ClauseParser.Clause(clause.calls(), slots)));
    }
  }

  /** Asks rather than guess how many commits "them" is, or make a branch out of a slip. */
  private void checkMove(ClauseParser.Clause clause) {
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
  private void checkAdjacent(ClauseParser.Clause clause) {
    Optional<String> parent = clause.slot("c").flatMap(commit -> repo.resolve(commit + "^"));
    if (!calls.isEmpty()) {
      doubt = "unknown";
    } else if (!parent.equals(clause.slot("o").flatMap(repo::resolve))) {
      doubt = "not_parent";
    }
  }

  private static List<String> named(ClauseParser.Clause clause) {
    return MENTIONS.keySet().stream()
        .flatMap(slot -> clause.slots().getOrDefault(slot, List.of()).stream())
        .toList();
  }

  /** "It" means what the clause just before named, and nothing older. */
  private void mention(ClauseParser.Clause clause) {
    mentioned.clear();
    MENTIONS.forEach(
        (slot, pronoun) -> {
          List<String> values = clause.slots().getOrDefault(slot, List.of());
          if (!values.isEmpty()
              && !values.get(0).startsWith("<")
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
      branch = name;
    }
    if (tool.equals("resolve_conflict") && settledAll) {
      // A choice for every file would override the one for a file that is named after it.
      doubt = "rest_last";
    }
    settledAll = tool.equals("resolve_conflict") && args.path("path").asText().equals(":/");
    stashed |= tool.equals("stash_push");
    restored &= !tool.equals("stash_push");
    calls.add(new ToolCall(ToolCall.newId(), tool, Json.write(args)));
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
    if (!repo.status().isClean() && !stashed && !other.equals(branch)) {
      call("stash_push", Json.object());
    }
    call("switch_branch", Json.object("name", other));
  }

  private void back(Optional<String> named) {
    boolean leftInThisRequest = stashed || !Objects.equals(branch, home);
    Optional<String> target =
        named.or(() -> leftInThisRequest ? Optional.ofNullable(home) : previous());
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

  private Optional<String> previous() {
    return Optional.of(
            repo.attempt(GitCommand.of("rev-parse", "--symbolic-full-name", "@{-1}")).out().strip())
        .filter(ref -> ref.startsWith("refs/heads/"))
        .map(ref -> ref.substring("refs/heads/".length()));
  }

  /** Fills "name=value" and "name[]=one,two". An argument whose slot is empty is left out. */
  private ObjectNode arguments(List<String> templates, ClauseParser.Clause clause) {
    ObjectNode args = Json.object();
    for (String template : templates) {
      String[] pair = template.split("=", 2);
      List<String> values =
          Arrays.stream(pair[1].split(",", -1))
              .flatMap(part -> fill(part, clause).stream())
              .toList();
      if (values.isEmpty()) {
        continue;
      }
      String value = values.get(0);
      if (pair[0].endsWith("[]")) {
        args.set(pair[0].replace("[]", ""), Json.of(values));
      } else if (pair[0].equals("count") || pair[0].equals("conflict")) {
        args.put(pair[0], Integer.parseInt(value));
      } else if (pair[1].equals("true") || pair[1].equals("false") || pair[1].equals("{flag}")) {
        args.put(pair[0], Boolean.parseBoolean(value));
      } else {
        args.put(pair[0], value);
      }
    }
    return args;
  }

  private List<String> fill(String template, ClauseParser.Clause clause) {
    Matcher slot = SLOT.matcher(template);
    if (!slot.find()) {
      return List.of(template);
    }
    return clause.slots().getOrDefault(slot.group(1), List.of()).stream()
        .flatMap(value -> resolve(value, clause).stream())
        .flatMap(
            value ->
                fill(template.substring(slot.end()), clause).stream()
                    .map(rest -> template.substring(0, slot.start()) + value + rest))
        .toList();
  }

  /**
   * Replaces a placeholder such as {@code <remote>} with its values in this repository. If it has
   * none, the request is not run.
   */
  private List<String> resolve(String value, ClauseParser.Clause clause) {
    List<String> values =
        switch (value) {
          case "<it>", "<path>", "<tag>", "<commit>" -> mentioned.getOrDefault(value, List.of());
          case "<stash>" -> List.of("stash@{0}");
          case "<last>" -> clause.slot("n").map(n -> "HEAD~" + n + "..HEAD").stream().toList();
          case "<back>" -> clause.slot("n").map(n -> "HEAD~" + n).stream().toList();
          case "<beside>" ->
              clause.slot("new").or(() -> clause.slot("b")).map(this::beside).stream().toList();
          case "<remote>" -> onlyRemote();
          case "<trunk>" -> trunk();
          case "<tracked>" ->
              paths(repo.status().changes().stream().map(Status.Change::name), clause);
          case "<current>" -> Stream.ofNullable(branch).toList();
          case "<home>" -> Stream.ofNullable(home).toList();
          case "<modified>" -> paths(RepoPath.names(repo.status().unstaged()).stream(), clause);
          case "<changed>" -> paths(changed(), clause);
          default -> List.of(value);
        };
    if (values.isEmpty()) {
      doubt = "nothing";
    }
    return values;
  }

  /** A directory for a branch's worktree, next to this one. */
  private String beside(String name) {
    return repo.root() + "-" + name.replaceAll("[^\\p{L}\\p{N}._-]+", "-").replaceAll("^-|-$", "");
  }

  private List<String> trunk() {
    List<String> found =
        Stream.of("main", "master").filter(repo.names("refs/heads/")::contains).toList();
    return found.size() == 1 ? found : List.of();
  }

  private List<String> onlyRemote() {
    List<String> remotes = repo.text(GitCommand.of("remote")).lines().toList();
    return remotes.size() == 1 ? remotes : List.of();
  }

  private Stream<String> changed() {
    return Stream.concat(
        repo.status().changes().stream().map(Status.Change::name),
        repo.untrackedFiles(List.of()).stream());
  }

  private List<String> paths(Stream<String> files, ClauseParser.Clause clause) {
    List<String> except =
        clause.slots().getOrDefault("except", List.of()).stream()
            .map(path -> WorkPath.resolve(path, repo.layout()))
            .toList();
    return files
        .filter(file -> except.stream().noneMatch(other -> WorkPath.isWithin(file, other)))
        .map(new PathFinder(repo)::argument)
        .toList();
  }
}
