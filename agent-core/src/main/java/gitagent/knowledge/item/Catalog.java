package gitagent.knowledge.item;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The items of one scope, parsed. */
public record Catalog(
    List<Memory> memories,
    List<Skill> skills,
    List<Workflow> workflows,
    List<String> scripts,
    List<Automation> automations,
    Policy policy) {

  /** Checks each file against its schema, and fails at the first fault. */
  public static Catalog parse(Map<String, String> files) {
    List<Memory> memories = new ArrayList<>();
    List<Skill> skills = new ArrayList<>();
    List<Workflow> workflows = new ArrayList<>();
    List<String> scripts = new ArrayList<>();
    List<Automation> automations = new ArrayList<>();
    Policy policy = Policy.NONE;
    Map<String, String> seen = new HashMap<>();
    for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
      String path = file.getKey();
      String text = file.getValue();
      Item item = Item.at(path);
      String main = item.kind() == ItemKind.SKILL ? "skills/" + item.name() + "/SKILL.md" : path;
      // Names that differ only in case would be one file on macOS and Windows.
      String twin = seen.put(item.label().toLowerCase(Locale.ROOT), main);
      if (twin != null && !twin.equals(main)) {
        throw Item.invalid(path, twin + " has the same name.");
      }
      switch (item.kind()) {
        case MEMORY -> memories.add(Memory.parse(item.name(), path, text));
        case WORKFLOW -> workflows.add(Workflow.parse(item.name(), path, text));
        case SCRIPT -> scripts.add(item.name());
        case AUTOMATION -> automations.add(Automation.parse(item.name(), path, text));
        case POLICY -> policy = Policy.parse(path, text);
        case SKILL -> {
          requireNoFileAbove(path, files);
          if (path.equals(main)) {
            skills.add(Skill.parse(item.name(), path, text));
          } else if (!files.containsKey(main)) {
            throw Item.invalid(path, "its skill has no " + main + ".");
          }
        }
      }
    }
    return new Catalog(memories, skills, workflows, scripts, automations, policy);
  }

  /** No folder can hold both, so storing one would drop the other. */
  private static void requireNoFileAbove(String path, Map<String, String> files) {
    for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (files.containsKey(path.substring(0, end))) {
        throw Item.invalid(path, path.substring(0, end) + " has the same name.");
      }
    }
  }

  /** The memories that no other supersedes: highest priority first, then newest. */
  public List<Memory> standing() {
    Set<String> superseded =
        memories.stream().flatMap(m -> m.supersedes().stream()).collect(Collectors.toSet());
    return memories.stream()
        .filter(memory -> !superseded.contains(memory.name()))
        .sorted(Comparator.comparingInt(Memory::priority).thenComparing(Memory::learned).reversed())
        .toList();
  }
}
