package gitagent.cli.mcp;

import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Environment;
import gitagent.host.Trace;
import gitagent.repos.RegisteredRepo;
import gitagent.repos.RepoList;
import gitagent.settings.Settings;
import gitagent.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The repositories that a client may reach: the starting one, registered ones, and its roots. */
final class Workspaces {
  private final Environment environment;
  private final Settings.Flags flags;
  private final @Nullable Path starting;
  private final Map<Path, Workspace> opened = new ConcurrentHashMap<>();

  Workspaces(Environment environment, Settings.Flags flags, @Nullable Path starting) {
    this.environment = environment;
    this.flags = flags;
    this.starting = starting;
  }

  Trace trace() {
    return environment.trace();
  }

  /** The repository that a call's {@code repo} names, or the default one. */
  Workspace find(@Nullable String repo, CallingClient client) {
    Path root = repo == null ? fallback(client) : named(repo, client);
    // Opened at the root, so that the paths in a result can be passed back as they are.
    return opened.computeIfAbsent(
        root, key -> new Workspace(key, GitAgent.open(environment.in(key), flags)));
  }

  private Path fallback(CallingClient client) {
    if (starting != null) {
      return starting;
    }
    List<Path> roots = client.roots();
    if (roots.size() == 1) {
      return named(roots.get(0).toString(), client);
    }
    throw new Failure(
        ErrorCode.NOT_A_REPOSITORY,
        "The server was not started in a repository, so this call needs repo.",
        choices(roots));
  }

  private Path named(String repo, CallingClient client) {
    RepoList list = new RepoList(environment);
    // Clients often name the starting repository in every call, and recognising it needs no git
    // process.
    if (list.path(repo).equals(starting) && Path.of(repo).isAbsolute()) {
      return list.path(repo);
    }
    Path path = list.find(repo).map(RegisteredRepo::path).orElseGet(() -> list.path(repo));
    List<Path> known =
        Stream.concat(Stream.ofNullable(starting), list.all().stream().map(RegisteredRepo::path))
            .toList();
    // Git is started only in a folder that the client may reach. The root that it reports may lie
    // above that folder, so the root is checked as well.
    if (isBelow(path, known)) {
      Path root = list.rootOf(path.toString());
      if (known.contains(root)) {
        return root;
      }
    }
    List<Path> roots = client.roots();
    if (isBelow(path, roots)) {
      Path root = list.rootOf(path.toString());
      if (isBelow(root, roots)) {
        return root;
      }
    }
    throw new Failure(
        ErrorCode.NOT_ALLOWED,
        repo
            + " is not the starting repository, a registered one, or one under the client's roots.",
        choices(roots));
  }

  private static boolean isBelow(Path path, List<Path> folders) {
    return folders.stream().anyMatch(path::startsWith);
  }

  private String choices(List<Path> roots) {
    List<String> choices =
        Stream.of(
                Stream.ofNullable(starting).map(Path::toString),
                new RepoList(environment).all().stream().map(RegisteredRepo::name),
                roots.stream().map(Path::toString))
            .flatMap(Function.identity())
            .toList();
    return (choices.isEmpty() ? "" : "Within reach: " + Words.list(choices, 20) + ". ")
        + "A person can add one with `git-agent repos add PATH`.";
  }
}
