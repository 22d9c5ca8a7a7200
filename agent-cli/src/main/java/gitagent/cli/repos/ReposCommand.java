package gitagent.cli.repos;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.repos.RegisteredRepo;
import gitagent.repos.RepoList;
import gitagent.repos.RepoStatusTable;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code git-agent repos}. It needs no repository of its own. */
public final class ReposCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "repos [add PATH... | remove PATH...]",
        """
        Show the state of all registered repositories.
        add registers the repository that holds each PATH. remove takes a name or a path off the
        list, and touches no repository.\
        """);
  }

  @Override
  public boolean fits(List<String> words) {
    return words.isEmpty() || List.of("add", "remove").contains(words.get(0));
  }

  @Override
  public int run(Invocation in) {
    if (in.words().isEmpty()) {
      return show(in);
    }
    String verb = in.words().get(0);
    List<String> paths = in.words().subList(1, in.words().size());
    if (paths.isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "repos " + verb + " needs a path.",
          "For this repository, run `git-agent repos " + verb + " .`");
    }
    RepoList list = new RepoList(in.environment());
    return verb.equals("add") ? add(paths, list, in) : remove(paths, list, in);
  }

  private static int show(Invocation in) {
    RepoStatusTable overview = RepoStatusTable.gather(in.environment(), in.cancellation());
    if (in.json()) {
      in.out().json(overview.toJson());
    } else {
      in.out().block(overview.table());
      in.out().line(TextStyle.DIM, overview.summary());
    }
    return 0;
  }

  /** A path that is no repository does not stop the rest, so that {@code ~/src/*} works. */
  private static int add(List<String> paths, RepoList list, Invocation in) {
    Set<Path> roots = new LinkedHashSet<>();
    List<Failure> failures = new ArrayList<>();
    for (String path : paths) {
      try {
        roots.add(list.rootOf(path));
      } catch (Failure failure) {
        failures.add(failure);
      }
    }
    List<RegisteredRepo> added = in.dryRun() ? List.of() : list.add(List.copyOf(roots));
    List<RegisteredRepo> all = list.all();
    for (Path root : roots) {
      in.text()
          .line(
              all.stream()
                  .filter(entry -> entry.path().equals(root))
                  .map(
                      entry ->
                          (added.contains(entry) ? "Added " : "Already registered: ")
                              + words(entry))
                  .findFirst()
                  .orElse("Would add " + root));
    }
    failures.forEach(in.renderer()::failure);
    if (in.json()) {
      ObjectNode json =
          Json.object("ok", failures.isEmpty(), "dry_run", in.dryRun(), "added", added);
      if (!failures.isEmpty()) {
        Failure first = failures.get(0);
        json.set(
            "error",
            Json.object("code", first.code(), "message", first.getMessage(), "hint", first.hint()));
      }
      in.out().json(json);
    }
    return failures.isEmpty() ? 0 : failures.get(0).code().exit();
  }

  private static int remove(List<String> names, RepoList list, Invocation in) {
    List<RegisteredRepo> entries = names.stream().map(list::require).distinct().toList();
    if (!in.dryRun()) {
      list.remove(entries);
    }
    String verb = in.dryRun() ? "Would remove " : "Removed ";
    entries.forEach(entry -> in.text().line(verb + words(entry) + " from the list."));
    if (in.json()) {
      in.out()
          .json(
              Json.object()
                  .with("ok", true)
                  .with("dry_run", in.dryRun())
                  .with("removed", in.dryRun() ? List.of() : entries));
    }
    return 0;
  }

  private static String words(RegisteredRepo entry) {
    return entry.name() + " (" + entry.path() + ")";
  }
}
