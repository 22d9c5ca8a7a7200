package gitagent.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.cases.grade.EndState;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.rehearsal.ShadowDirectory;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A project's cases, in a private folder each. They lie beside the agent's state and not in it, so
 * nothing that syncs or shares the state can reach them.
 */
public record CaseShelf(Repo repo) {
  /** The repository as it was, which needs nothing of the real one. */
  static final String REPOSITORY = "repository";

  /** The settings that came from outside the repository. */
  static final String CONFIG = "config";

  static final String ACCEPTED = "accepted.json";
  private static final String CASE = "case.json";
  private static final String RESULTS = "results.json";
  private static final int RESULTS_KEPT = 50;

  /** Oldest first. */
  public List<KeptCase> all() {
    return names().stream()
        .map(this::read)
        .sorted(Comparator.comparing(kept -> Instant.parse(kept.request().time())))
        .toList();
  }

  /** All of them, or a failure that says how to make one. */
  public List<KeptCase> required() {
    List<KeptCase> all = all();
    if (all.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "This project has no cases.",
          "After a request that went well, say \"keep that as a test\".");
    }
    return all;
  }

  /** By its name, or by the start of it. */
  public KeptCase named(String given) {
    List<String> starting = names().stream().filter(name -> name.startsWith(given)).toList();
    return read(starting.size() == 1 && !given.isEmpty() ? starting.get(0) : exactly(given));
  }

  /** Fails unless a case has this name. It need not be readable. */
  public String exactly(String name) {
    if (!names().contains(name)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No case is called " + name + ".",
          "`git-agent state cases` lists them.");
    }
    return name;
  }

  public void remove(String name) {
    try (ShadowDirectory bin = draft()) {
      Files.move(folder(exactly(name)), bin.path().resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Failure.io("remove the case " + name, e);
    }
  }

  public EndState accepted(KeptCase kept) {
    return parse(kept.name(), ACCEPTED, EndState::parse);
  }

  /** The last result under a state with these items. */
  public Optional<CaseResult> result(KeptCase kept, String fingerprint) {
    return Optional.ofNullable(results(kept).get(fingerprint))
        .map(json -> Json.record(json, CaseResult.class));
  }

  public void record(KeptCase kept, String fingerprint, CaseResult result) {
    StateHome.of(repo.environment())
        .locked(
            () -> {
              ObjectNode results = results(kept);
              results.remove(fingerprint);
              results.set(fingerprint, Json.of(result));
              while (results.size() > RESULTS_KEPT) {
                results.remove(results.fieldNames().next());
              }
              PrivateFiles.replace(folder(kept.name()).resolve(RESULTS), Json.write(results));
              return result;
            });
  }

  List<String> names() {
    Optional<Path> shelf = shelf();
    try {
      return shelf.isEmpty()
          ? List.of()
          : PrivateFiles.list(shelf.get()).stream()
              .filter(folder -> Files.exists(folder.resolve(CASE)))
              .map(folder -> String.valueOf(folder.getFileName()))
              .toList();
    } catch (IOException e) {
      throw Failure.io("list the cases", e);
    }
  }

  /** A folder on the same disk as the cases, which goes away however this process ends. */
  ShadowDirectory draft() throws IOException {
    Project project = StateHome.of(repo.environment()).locked(() -> Project.enrol(repo));
    return new ShadowDirectory(PrivateFiles.directory(shelf(project).resolve(".drafts")));
  }

  /** Moves a finished draft into place in one step. */
  void add(KeptCase kept, Path draft) throws IOException {
    PrivateFiles.replace(draft.resolve(CASE), Json.write(Json.of(kept)));
    Files.move(draft, folder(kept.name()), StandardCopyOption.ATOMIC_MOVE);
  }

  Path folder(String name) {
    return shelf().orElseThrow().resolve(name);
  }

  private Optional<Path> shelf() {
    return Project.of(repo).map(CaseShelf::shelf);
  }

  private static Path shelf(Project project) {
    return project.local("cases");
  }

  private ObjectNode results(KeptCase kept) {
    return Files.exists(folder(kept.name()).resolve(RESULTS))
        ? parse(kept.name(), RESULTS, ObjectNode.class::cast)
        : Json.object();
  }

  private KeptCase read(String name) {
    if (parse(name, CASE, json -> json.path("format").asInt()) > KeptCase.FORMAT) {
      throw new Failure(
          ErrorCode.INVALID_STATE,
          "A newer git-agent wrote " + folder(name) + ".",
          "Upgrade git-agent to read it.");
    }
    return parse(
        name,
        CASE,
        json -> {
          KeptCase kept = Json.record(json, KeptCase.class);
          return new KeptCase(kept.format(), name, kept.request(), kept.remotes());
        });
  }

  private <T> T parse(String name, String file, Function<JsonNode, T> reader) {
    try {
      return reader.apply(Json.parse(Files.readString(folder(name).resolve(file))));
    } catch (IOException | RuntimeException e) {
      throw new Failure(
          ErrorCode.INVALID_STATE,
          "The case " + name + " is damaged.",
          "`git-agent state cases remove " + name + "` removes it.");
    }
  }
}
