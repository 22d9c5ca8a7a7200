package gitagent.cli.mcp;

import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.host.Trace;
import gitagent.repos.RegisteredRepo;
import gitagent.repos.RepoList;
import gitagent.settings.Settings;
import gitagent.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The repositories that a client may reach: the starting one, registered ones and its roots, each
 * with its worktrees.
 */
final class Workspaces {
  private final Environment environment;
  private final Settings.Flags flags;
  private final @Nullable Layout starting;

  /** By root and git directory, since a folder may come to hold another worktree. */
  private final Map<List<Path>, Workspace> opened = new ConcurrentHashMap<>();

  Workspaces(Environment environment, Settings.Flags flags, @Nullable Layout starting) {
    this.environment = environment;
    this.flags = flags;
    this.starting = starting;
  }

  Trace trace() {
    return environment.trace();
  }

  /** The repository that a call's {@code repo} names, or the default one. */
  Workspace find(@Nullable String repo, CallingClient client) {
    Layout found = repo == null ? fallback(client) : named(repo, client::roots);
    Path root = found.root();
    // Opened at the root, so that the paths in a result can be passed back as they are.
    return opened.computeIfAbsent(
        List.of(root, found.gitDir()),
        key -> new Workspace(root, GitAgent.open(environment.in(root), flags)));
  }

  private Layout fallback(CallingClient client) {
    if (starting != null) {
      return starting;
    }
    List<Path> roots = client.roots();
    if (roots.size() == 1) {
      return named(roots.get(0).toString(), () -> roots);
    }
    throw new Failure(
        ErrorCode.NOT_A_REPOSITORY,
        "The server was not started in a repository, so this call needs repo.",
        choices(roots));
  }

  /** The roots come last, since asking for them takes a round trip. */
  private Layout named(String repo, Supplier<List<Path>> roots) {
    RepoList list = new RepoList(environment);
    // Clients often name the starting repository in every call, and recognising it needs no git
    // process.
    if (starting != null && list.path(repo).equals(starting.root()) && Path.of(repo).isAbsolute()) {
      return starting;
    }
    Path path = list.find(repo).map(RegisteredRepo::path).orElseGet(() -> list.path(repo));
    List<Path> known =
        Stream.concat(
                Stream.ofNullable(starting).map(Layout::root),
                list.all().stream().map(RegisteredRepo::path))
            .toList();
    return inside(path, known)
        .filter(found -> known.contains(found.root()))
        .or(() -> new SiblingWorktrees(environment).holding(path, known))
        .orElseGet(() -> underRoots(repo, path, roots.get()));
  }

  private Layout underRoots(String repo, Path path, List<Path> roots) {
    return inside(path, roots)
        .filter(found -> isBelow(found.root(), roots))
        .or(() -> new SiblingWorktrees(environment).holding(path, roots))
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_ALLOWED,
                    repo
                        + " is not the starting repository, a registered one, one under the client's"
                        + " roots, or a worktree of one of those.",
                    choices(roots)));
  }

  /**
   * Git is started only in a folder that the client may reach. The root that it reports may lie
   * above that folder, so callers check the root as well.
   */
  private Optional<Layout> inside(Path path, List<Path> folders) {
    return isBelow(path, folders)
        ? Optional.of(Repo.open(environment.in(path)).layout())
        : Optional.empty();
  }

  private static boolean isBelow(Path path, List<Path> folders) {
    return folders.stream().anyMatch(path::startsWith);
  }

  private String choices(List<Path> roots) {
    List<String> choices =
        Stream.of(
                Stream.ofNullable(starting).map(Layout::root).map(Path::toString),
                new RepoList(environment).all().stream().map(RegisteredRepo::name),
                roots.stream().map(Path::toString))
            .flatMap(Function.identity())
            .toList();
    return (choices.isEmpty() ? "" : "Within reach: " + Words.list(choices, 20) + ". ")
        + "A person can add one with `git-agent repos add PATH`.";
  }
}
