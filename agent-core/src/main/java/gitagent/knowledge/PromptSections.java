package gitagent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.knowledge.item.Memory;
import gitagent.knowledge.item.Policy;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The state's part of a prompt. Each section has a budget in bytes, however much is stored. */
final class PromptSections {
  private static final int MEMORY_BYTES = 4000;
  private static final int SKILL_BYTES = 2000;
  private static final int WORKFLOW_BYTES = 1000;
  private static final int MEMORIES_READ = 100;
  private static final int DESCRIPTION_CHARS = 300;

  private PromptSections() {}

  static String prompt(View view, Policy policy) {
    List<String> skills =
        view.skills().stream().map(s -> s.name() + ": " + brief(s.description())).toList();
    List<String> workflows =
        view.workflows().stream()
            .map(
                w ->
                    w.name() + "(" + String.join(", ", w.inputs()) + "): " + brief(w.description()))
            .toList();
    return Stream.of(
            section("What this person asked you to remember:", memories(view)),
            section(
                "Skills. When one fits the request, first read it with recall(skill):",
                bullets(skills, skills.size(), SKILL_BYTES)),
            section(
                "Workflows, for run_workflow:",
                bullets(workflows, workflows.size(), WORKFLOW_BYTES)),
            section(
                "Rules that code enforces:",
                bullets(rules(policy), rules(policy).size(), WORKFLOW_BYTES)))
        .filter(section -> !section.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  static String memories(View view) {
    List<String> texts = view.memories(MEMORIES_READ).stream().map(Memory::text).toList();
    int unread =
        view.scopes().stream()
            .mapToInt(scope -> Math.max(0, scope.index().memories() - MEMORIES_READ))
            .sum();
    return bullets(texts, texts.size() + unread, MEMORY_BYTES);
  }

  /**
   * Describes only the rules that have fixed values, since free text from a policy that nobody has
   * accepted must not reach the model.
   */
  private static List<String> rules(Policy policy) {
    List<String> rules = new ArrayList<>();
    if (policy.convention() != null) {
      rules.add(
          Policy.PLAIN.equals(policy.convention())
              ? "Commit subjects have no type prefix."
              : "Commit messages follow Conventional Commits.");
    }
    if (policy.maxSubject() != null) {
      rules.add("A commit subject has at most " + policy.maxSubject() + " characters.");
    }
    return rules;
  }

  private static String section(String heading, String bullets) {
    return bullets.isEmpty() ? "" : heading + "\n" + bullets;
  }

  private static String bullets(List<String> lines, int total, int budget) {
    StringBuilder text = new StringBuilder();
    int room = budget;
    int shown = 0;
    for (String line : lines) {
      String bullet = "- " + line.replace('\n', ' ') + "\n";
      int size = bullet.getBytes(UTF_8).length;
      if (size <= room) {
        text.append(bullet);
        room -= size;
        shown++;
      }
    }
    return shown == total
        ? text.toString()
        : text + "- (" + (total - shown) + " more, which recall(search) finds)\n";
  }

  private static String brief(String description) {
    return Words.cut(description, DESCRIPTION_CHARS);
  }
}
