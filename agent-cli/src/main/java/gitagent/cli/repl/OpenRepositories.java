package gitagent.cli.repl;

import gitagent.cli.command.Session;
import gitagent.llm.Usage;
import gitagent.repos.RepoList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The repositories visited so far. Each keeps its own conversation. */
final class OpenRepositories {
  private final Map<Path, Session> left = new HashMap<>();
  private volatile Session current;

  OpenRepositories(Session first) {
    current = first;
  }

  Session current() {
    return current;
  }

  /**
   * Moves to a registered repository, or to the one at a path. After a failure, the current one
   * stays.
   */
  void move(String nameOrPath) {
    RepoList list = new RepoList(current.environment());
    Path path =
        list.find(nameOrPath).isEmpty() && Files.isDirectory(list.path(nameOrPath))
            ? list.path(nameOrPath)
            : list.require(nameOrPath).path();
    Session opened = new Session(current.environment().in(path), current.flags());
    Path root = root(opened);
    left.put(root(current), current);
    current = Objects.requireNonNullElse(left.remove(root), opened);
  }

  /** The model calls of all the conversations. */
  Usage usage() {
    return left.values().stream().map(Session::usage).reduce(current.usage(), Usage::plus);
  }

  private static Path root(Session session) {
    return session.agent().repo().root();
  }
}
