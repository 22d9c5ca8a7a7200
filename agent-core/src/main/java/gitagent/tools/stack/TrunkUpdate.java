package gitagent.tools.stack;

import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tools.branch.Branches;
import gitagent.tools.branch.LocalBranch;
import gitagent.tools.remote.Upstream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The steps that bring the main branch up to date without switching to it.
 *
 * @param tip the newest commit of the main branch, on which stacks are to sit
 * @param name what a person calls that commit
 * @param summary empty unless the local branch moves
 */
record TrunkUpdate(
    List<Step> steps, String tip, String name, String summary, List<String> warnings) {
  static TrunkUpdate of(Repo repo, Trunk trunk) {
    String local = trunk.localTip(repo).orElse(null);
    Upstream upstream = trunk.upstream().orElse(null);
    if (upstream == null) {
      return new TrunkUpdate(List.of(), Objects.requireNonNull(local), trunk.name(), "", List.of());
    }
    String theirs = peek(upstream, repo);
    Step fetch = upstream.fetching(repo, trunk.tracking(repo), theirs);
    String name = trunk.name();
    if (local == null || name.equals(repo.status().branch())) {
      return new TrunkUpdate(List.of(fetch), theirs, upstream.name(), "", List.of());
    } else if (local.equals(theirs) || repo.isAncestor(theirs, local)) {
      return new TrunkUpdate(List.of(fetch), local, name, "", List.of());
    }
    String worktree =
        LocalBranch.all(repo, List.of()).stream()
            .filter(branch -> branch.name().equals(name))
            .map(LocalBranch::worktree)
            .collect(Collectors.joining());
    if (!worktree.isEmpty() || !repo.isAncestor(local, theirs)) {
      String why =
          worktree.isEmpty()
              ? "it has commits that " + upstream.name() + " lacks"
              : "it is checked out at " + worktree;
      return new TrunkUpdate(
          List.of(fetch),
          theirs,
          upstream.name(),
          "",
          List.of(name + " stays where it is, since " + why + ". Run sync on it to update it."));
    }
    Step forward =
        Step.git(
                "Fast-forward " + name + " to " + upstream.name() + ", without switching to it",
                GitCommand.of(
                    "update-ref", "-m", "sync: Fast-forward", Branches.LOCAL + name, theirs, local))
            .like(GitCommand.of("branch", "--force", name, upstream.name()))
            .tried(Trial.REFS_ONLY);
    return new TrunkUpdate(
        List.of(fetch, forward),
        theirs,
        name,
        "Updated " + name + " from " + upstream.name() + ".",
        List.of());
  }

  private static String peek(Upstream upstream, Repo repo) {
    try {
      return upstream.peek(repo.original());
    } catch (Failure failure) {
      throw failure.code() != ErrorCode.NOT_FOUND
          ? failure
          : new Failure(
              failure.code(),
              failure.getMessage(),
              "Name its main branch as base, such as " + upstream.remote() + "/master.");
    }
  }

  boolean moves() {
    return !summary.isEmpty();
  }
}
