package gitagent.knowledge;

import gitagent.git.Repo;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.item.Policy;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is in force in a project, for a person or a program. */
public record Inventory(
    List<Entry> memories,
    List<Entry> skills,
    List<Entry> workflows,
    List<String> scripts,
    List<Entry> automations,
    List<String> rules) {

  public record Entry(String name, String text) {}

  public static Inventory of(Repo repo, @Nullable String commit) {
    View view = View.of(repo, commit);
    return of(view, Rules.readable(repo, view));
  }

  /** With the accepted rules alone, as a model may see it. */
  public static Inventory of(View view) {
    return of(view, view.policy());
  }

  private static Inventory of(View view, Policy policy) {
    return new Inventory(
        view.memories(Integer.MAX_VALUE).stream().map(m -> new Entry(m.name(), m.text())).toList(),
        view.skills().stream().map(s -> new Entry(s.name(), s.description())).toList(),
        view.workflows().stream().map(w -> new Entry(w.name(), w.description())).toList(),
        view.scripts(),
        view.automations().stream()
            .map(a -> new Entry(a.name(), a.workflow() + " at " + a.schedule()))
            .toList(),
        Stream.of(
                rule("commit.convention", Stream.ofNullable(policy.convention()).toList()),
                rule(
                    "commit.max_subject",
                    Stream.ofNullable(policy.maxSubject()).map(String::valueOf).toList()),
                rule("commit.checks", policy.checks()),
                rule("branches.pattern", policy.patterns()),
                rule("branches.protected", policy.protectedBranches()),
                rule("permissions.unattended", policy.unattended()))
            .filter(rule -> !rule.isEmpty())
            .toList());
  }

  /** Only the memories, skills and workflows that hold one of these words. */
  public Inventory matching(String search) {
    List<String> words = List.of(Memory.gist(search).split(" ", -1));
    UnaryOperator<List<Entry>> found =
        entries ->
            entries.stream()
                .filter(e -> words.stream().anyMatch(Memory.gist(e.name + " " + e.text)::contains))
                .toList();
    return new Inventory(
        found.apply(memories),
        found.apply(skills),
        found.apply(workflows),
        List.of(),
        List.of(),
        List.of());
  }

  public boolean isEmpty() {
    return Stream.of(memories, skills, workflows, scripts, automations, rules)
        .allMatch(List::isEmpty);
  }

  public String text() {
    return isEmpty()
        ? "Nothing is remembered yet. Say \"remember that …\" to start."
        : (section("Memories", lines(memories))
                + section("Skills", lines(skills))
                + section("Workflows", lines(workflows))
                + section("Scripts", scripts)
                + section("Automations", lines(automations))
                + section("Policy", rules))
            .stripTrailing();
  }

  private static String rule(String key, List<String> values) {
    return values.isEmpty() ? "" : key + ": " + String.join(", ", values);
  }

  private static List<String> lines(List<Entry> entries) {
    return entries.stream()
        .map(e -> e.text.isEmpty() ? e.name : e.name + ": " + e.text.replace('\n', ' '))
        .toList();
  }

  private static String section(String heading, List<String> lines) {
    return lines.isEmpty()
        ? ""
        : lines.stream().collect(Collectors.joining("\n  ", heading + "\n  ", "\n"));
  }
}
