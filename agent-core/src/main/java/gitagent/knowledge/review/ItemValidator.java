package gitagent.knowledge.review;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Registry;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.Automation;
import gitagent.knowledge.item.Catalog;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.item.Policy;
import gitagent.knowledge.item.Workflow;
import gitagent.knowledge.store.ItemEdit;
import gitagent.secret.Redactor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The checks that every change passes before it is stored, and again before it is accepted. */
record ItemValidator(Registry registry) {
  static final String PASSED = "schemas passed, references passed, secrets passed, memories passed";

  /** Checks the user's and a project's files as the edits leave them. */
  void check(
      Map<String, String> userFiles, Map<String, String> projectFiles, List<ItemEdit> edits) {
    edits.forEach(edit -> secrets(edit.path(), Objects.requireNonNullElse(edit.after(), "")));
    Catalog user = Catalog.parse(userFiles);
    Catalog project = Catalog.parse(projectFiles);
    together(user, project);
    repeats(project, user, edits);
  }

  /** The checks that concern the files as a whole, however they came to be so. */
  void checkTogether(Map<String, String> userFiles, Map<String, String> projectFiles) {
    together(Catalog.parse(userFiles), Catalog.parse(projectFiles));
  }

  private void together(Catalog user, Catalog project) {
    if (!user.automations().isEmpty()) {
      throw Item.invalid(
          user.automations().get(0).place(),
          "an automation runs in one repository, so it belongs to a project.");
    }
    references(user, List.of(user));
    references(project, List.of(project, user));
    memories(user);
    memories(project);
  }

  static void secrets(String path, String text) {
    String redacted = Redactor.redact(text);
    if (!redacted.equals(text)) {
      int at = Arrays.mismatch(text.toCharArray(), redacted.toCharArray());
      long line = text.chars().limit(at).filter(c -> c == '\n').count() + 1;
      throw new Failure(
          ErrorCode.SECRET_DETECTED,
          path + ", line " + line + ": this looks like a secret.",
          "Take it out. A script can read it from a variable instead.");
    }
  }

  private void references(Catalog catalog, List<Catalog> visible) {
    List<String> scripts = visible.stream().flatMap(c -> c.scripts().stream()).toList();
    for (Workflow workflow : catalog.workflows()) {
      for (Workflow.Task step : workflow.steps()) {
        if (!step.script()) {
          tool(step);
        } else if (!scripts.contains(step.name())) {
          throw missing(step.place(), step.name());
        }
      }
    }
    for (Automation automation : catalog.automations()) {
      Workflow workflow =
          visible.stream()
              .flatMap(c -> c.workflows().stream())
              .filter(found -> found.name().equals(automation.workflow()))
              .findFirst()
              .orElseThrow(
                  () ->
                      Item.invalid(
                          automation.place(),
                          "there is no workflow called " + automation.workflow() + "."));
      if (!Set.of("message").containsAll(workflow.inputs())) {
        throw Item.invalid(
            automation.place(),
            workflow.name() + " needs inputs, and nobody is there to give them.");
      }
    }
    for (String check : catalog.policy().checks()) {
      if (!scripts.contains(check)) {
        throw missing(Policy.FILE + ", commit.checks", check);
      }
    }
    for (String granted : catalog.policy().unattended()) {
      if (!scripts.contains(granted) && listed(granted).isEmpty()) {
        throw Item.invalid(
            Policy.FILE + ", permissions.unattended",
            "there is no tool or script called " + granted + ".");
      }
    }
  }

  private void tool(Workflow.Task step) {
    Tool<?> tool =
        listed(step.name())
            .orElseThrow(
                () -> Item.invalid(step.place(), "there is no tool called " + step.name() + "."));
    JsonNode schema = tool.spec().schema();
    if (tool instanceof Tool.Composite<?>) {
      throw Item.invalid(step.place(), step.name() + " cannot be a step of a workflow.");
    }
    for (Map.Entry<String, JsonNode> given : step.args().properties()) {
      if (!schema.path("properties").has(given.getKey())) {
        throw Item.invalid(
            step.place(), step.name() + " has no argument called " + given.getKey() + ".");
      }
    }
    for (JsonNode required : schema.path("required")) {
      if (!step.args().has(required.asText())) {
        throw Item.invalid(step.place(), step.name() + " needs " + required.asText() + " in args.");
      }
    }
  }

  private Optional<Tool<?>> listed(String name) {
    return registry.find(name).filter(tool -> !tool.spec().has(Spec.Trait.UNLISTED));
  }

  private static Failure missing(String place, String script) {
    return Item.invalid(place, "there is no script called " + script + " in scripts/.");
  }

  private static void memories(Catalog catalog) {
    Map<String, Memory> byName = new HashMap<>();
    catalog.memories().forEach(memory -> byName.put(memory.name(), memory));
    for (Memory memory : catalog.memories()) {
      for (String old : memory.supersedes()) {
        if (byName.containsKey(old) && byName.get(old).supersedes().contains(memory.name())) {
          throw Item.invalid(path(memory), "it and " + old + " supersede each other.");
        }
      }
    }
    Map<String, Memory> byText = new HashMap<>();
    Map<String, Memory> byRank = new HashMap<>();
    for (Memory memory : live(catalog)) {
      Memory twin = byText.put(Memory.gist(memory.text()), memory);
      if (twin != null) {
        throw duplicate(memory, twin);
      }
      Memory rival = byRank.put(memory.priority() + " " + memory.topic(), memory);
      if (rival != null && !memory.topic().isEmpty()) {
        throw Item.invalid(
            path(memory),
            "it conflicts with "
                + path(rival)
                + " on the topic "
                + memory.topic()
                + ". Give one a higher priority, or name the other in supersedes.");
      }
    }
  }

  /**
   * Refuses an edit that adds a copy of one of the user's memories to a project. A copy that was
   * there first is allowed to stay.
   */
  private static void repeats(Catalog project, Catalog user, List<ItemEdit> edits) {
    Set<String> edited =
        edits.stream()
            .filter(edit -> !edit.scope().equals(StateHome.USER))
            .map(ItemEdit::path)
            .collect(Collectors.toSet());
    Map<String, Memory> byText = new HashMap<>();
    live(user).forEach(memory -> byText.put(Memory.gist(memory.text()), memory));
    for (Memory memory : live(project)) {
      Memory twin = byText.get(Memory.gist(memory.text()));
      if (twin != null && edited.contains(path(memory)) && !twin.name().equals(memory.name())) {
        throw duplicate(memory, twin);
      }
    }
  }

  private static List<Memory> live(Catalog catalog) {
    return catalog.standing().stream().filter(memory -> !memory.hasExpired()).toList();
  }

  private static Failure duplicate(Memory memory, Memory twin) {
    return new Failure(
        ErrorCode.INVALID_STATE,
        path(memory) + ": it is a duplicate of " + path(twin) + ".",
        "Leave one out, or remove the older with `git-agent state forget`.");
  }

  private static String path(Memory memory) {
    return "memory/" + memory.name() + ".md";
  }
}
