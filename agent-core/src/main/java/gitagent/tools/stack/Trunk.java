package gitagent.tools.stack;

import gitagent.contract.Context;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Reflog;
import gitagent.git.RemoteBranches;
import gitagent.git.Repo;
import gitagent.knowledge.Knowledge;
import gitagent.text.Words;
import gitagent.tools.branch.Branches;
import gitagent.tools.remote.Upstream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The main branch, which stacks sit on. It may exist here, on a remote, or both.
 *
 * @param remote where it is updated from: in a fork, that is the remote called upstream
 */
public record Trunk(String name, @Nullable String remote) {
  private static final List<String> USUAL_NAMES = List.of("main", "master", "trunk", "develop");
  private static final int MOST_MOVES = 1_000;
  private static final String FORKED_FROM = "upstream";

  /** What a remote says its default branch is, or else the first of the usual names that exists. */
  public static Optional<Trunk> find(Repo repo) {
    Stream<String> declared =
        Stream.of(FORKED_FROM, "origin")
            .map(remote -> RemoteBranches.prefix(repo, remote))
            .filter(prefix -> repo.refs().containsKey(prefix + "HEAD"))
            .map(
                prefix ->
                    repo.attempt(GitCommand.of("symbolic-ref", "-q", prefix + "HEAD"))
                        .out()
                        .strip()
                        .replace(prefix, ""));
    return Stream.of(declared, USUAL_NAMES.stream(), repo.config("init.defaultbranch").stream())
        .flatMap(names -> names)
        .map(name -> called(repo, name))
        .filter(trunk -> !trunk.tips(repo).isEmpty())
        .findFirst();
  }

  /**
   * The branch that a call names, as "main" or "origin/main", or else the one that the current
   * stack sits on.
   */
  static Trunk require(Repo repo, @Nullable String given) {
    if (given == null) {
      return cutFrom(repo)
          .or(() -> find(repo))
          .orElseThrow(
              () ->
                  new Failure(
                      ErrorCode.NOT_FOUND,
                      "No branch is called "
                          + Words.list(USUAL_NAMES, 4)
                          + ", and no remote names a default.",
                      "Give the main branch as base."));
    }
    Optional<Trunk> remotes =
        repo.remotes().stream()
            .filter(
                remote ->
                    given.startsWith(remote + "/")
                        && !repo.refs().containsKey(Branches.LOCAL + given))
            .max(Comparator.comparingInt(String::length))
            .map(remote -> new Trunk(given.substring(remote.length() + 1), remote));
    Trunk trunk = remotes.orElseGet(() -> called(repo, given));
    if (remotes.isEmpty() && trunk.tips(repo).isEmpty()) {
      throw Branches.notFound(repo, given);
    }
    return trunk;
  }

  /**
   * The remote branch, such as a release's, that the current branch or one below it was cut from
   * and tracks.
   */
  private static Optional<Trunk> cutFrom(Repo repo) {
    for (String name : repo.names(Branches.LOCAL)) {
      Upstream upstream = Upstream.of(repo, name).orElse(null);
      if (upstream != null
          && !upstream.branch().equals(name)
          && !USUAL_NAMES.contains(upstream.branch())
          && isOn(repo, upstream.remote(), upstream.branch())
          && (repo.branch().equals(Optional.of(name)) || Stacks.isBelowHead(repo, name))
          && Reflog.newest(repo, Branches.LOCAL + name, MOST_MOVES).stream()
              .anyMatch(
                  move ->
                      move.reason().startsWith("branch: ")
                          && move.reason().endsWith(upstream.name()))) {
        return Optional.of(new Trunk(upstream.branch(), upstream.remote()));
      }
    }
    return Optional.empty();
  }

  private static Trunk called(Repo repo, String name) {
    boolean main = USUAL_NAMES.contains(name);
    return new Trunk(
        name,
        Stream.of(
                Stream.of(FORKED_FROM).filter(remote -> main || isOn(repo, remote, name)),
                repo.config("branch." + name + ".remote").stream()
                    .filter(remote -> isOn(repo, remote, name)),
                Stream.of("origin").filter(remote -> isOn(repo, remote, name)))
            .flatMap(remotes -> remotes)
            .filter(remote -> hasRemote(repo, remote))
            .findFirst()
            .orElse(null));
  }

  private static boolean isOn(Repo repo, String remote, String name) {
    return repo.refs().containsKey(RemoteBranches.prefix(repo, remote) + name);
  }

  private static boolean hasRemote(Repo repo, String name) {
    return repo.config("remote." + name + ".url").isPresent();
  }

  /**
   * Tells the branches that many people share. They are never moved along, and never cleaned up.
   */
  public static Predicate<String> lastingBranches(Context context) {
    Optional<String> trunk = find(context.repo()).map(Trunk::name);
    return Knowledge.protectedBranches(context)
        .or(USUAL_NAMES::contains)
        .or(name -> trunk.equals(Optional.of(name)));
  }

  Optional<String> localTip(Repo repo) {
    return Optional.ofNullable(repo.refs().get(Branches.LOCAL + name));
  }

  /** The full name of the ref that a fetch sets. */
  String tracking(Repo repo) {
    return RemoteBranches.prefix(repo, String.valueOf(remote)) + name;
  }

  /** Where it is here and where it was last seen on its remote, as far as it exists. */
  public List<String> tips(Repo repo) {
    return Stream.concat(
            localTip(repo).stream(), Stream.ofNullable(repo.refs().get(tracking(repo))))
        .toList();
  }

  Optional<Upstream> upstream() {
    return Optional.ofNullable(remote).map(from -> new Upstream(from, Branches.LOCAL + name));
  }
}
