package gitagent.knowledge;

import gitagent.contract.Context;
import gitagent.git.Repo;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.Projection;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.Automation;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.item.Policy;
import gitagent.knowledge.item.Skill;
import gitagent.knowledge.item.Workflow;
import gitagent.knowledge.store.StateStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version as one project sees it: the project's items, then the user's. It reads projections.
 */
public record View(@Nullable Projection project, List<Projection> scopes) {
  /** The version that a conversation is pinned to. */
  public static View of(Context context) {
    return of(context.repo(), context.caller().stateCommit());
  }

  public static View of(Repo repo, @Nullable String commit) {
    if (commit == null) {
      return new View(null, List.of());
    }
    Map<String, Path> all = projections(StateHome.of(repo.environment()), commit);
    Optional<Projection> project =
        Project.of(repo).map(Project::scope).map(all::get).map(Projection::read);
    Optional<Projection> user = Optional.ofNullable(all.get(StateHome.USER)).map(Projection::read);
    return new View(project.orElse(null), Stream.concat(project.stream(), user.stream()).toList());
  }

  /** Every scope's projection. Only one that is missing makes this load JGit. */
  public static Map<String, Path> projections(StateHome home, String commit) {
    Optional<Map<String, Path>> found = Projection.locate(home, commit);
    if (found.isEmpty()) {
      // A purge replaces every commit, and what it removed must leave running conversations too.
      found =
          home.active()
              .flatMap(active -> Projection.locate(home, Rebuild.run(home, commit, active)));
    }
    return found.orElse(Map.of());
  }

  /** Every project that has items in the active version, and whose clone cannot be found. */
  public static List<Project> orphans(StateHome home) {
    return Project.gone(home).stream()
        .filter(
            project ->
                home.active()
                    .filter(commit -> projections(home, commit).containsKey(project.scope()))
                    .isPresent())
        .toList();
  }

  private static final class Rebuild {
    static String run(StateHome home, String commit, String fallback) {
      return StateStore.transact(
          home,
          store -> {
            String wanted = store.has(commit) ? commit : fallback;
            store.project(wanted);
            return wanted;
          });
    }
  }

  /**
   * Up to so many memories of each scope that hold today, in the order of their claim on the
   * prompt.
   */
  public List<Memory> memories(int most) {
    List<Memory> found = new ArrayList<>();
    Set<String> topics = new HashSet<>();
    Set<String> hidden = new HashSet<>();
    for (Projection scope : scopes) {
      for (Memory memory : scope.memories(most)) {
        if (hidden.add(memory.name()) && (memory.topic().isEmpty() || topics.add(memory.topic()))) {
          found.add(memory);
          hidden.addAll(memory.supersedes());
        }
      }
    }
    found.sort(Comparator.comparingInt(Memory::priority).thenComparing(Memory::learned).reversed());
    return found;
  }

  public List<Skill> skills() {
    return merged(Projection.Index::skills, Skill::name);
  }

  public List<Workflow> workflows() {
    return merged(Projection.Index::workflows, Workflow::name);
  }

  public List<String> scripts() {
    return merged(Projection.Index::scripts, name -> name);
  }

  public List<Automation> automations() {
    return merged(Projection.Index::automations, Automation::name);
  }

  /** The accepted policy. {@link Rules} adds the team's. */
  public Policy policy() {
    return scopes.stream().map(scope -> scope.index().policy()).reduce(Policy.NONE, Policy::and);
  }

  /** A skill's or a script's file on disk. */
  public Optional<Path> file(String path) {
    Item.at(path);
    return scopes.stream()
        .map(scope -> scope.directory().resolve(path))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private <T> List<T> merged(Function<Projection.Index, List<T>> items, Function<T, String> name) {
    Map<String, T> byName = new TreeMap<>();
    scopes.stream()
        .flatMap(scope -> items.apply(scope.index()).stream())
        .forEach(item -> byName.putIfAbsent(name.apply(item), item));
    return List.copyOf(byName.values());
  }
}
