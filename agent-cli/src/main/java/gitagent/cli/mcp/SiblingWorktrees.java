package gitagent.cli.mcp;

import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.journal.snapshot.LinkedWorktree;
import gitagent.repos.RepoList;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the other worktrees of repositories that a client may reach. */
record SiblingWorktrees(Environment environment) {
  /** The worktree that holds the path, if it belongs to a repository with one of these roots. */
  Optional<Layout> holding(Path path, List<Path> roots) {
    return roots.stream().flatMap(root -> holding(path, root).stream()).findFirst();
  }

  /**
   * Both sides must agree. Any folder can claim a repository in its {@code .git} file, and git goes
   * on listing a worktree whose folder now holds another repository.
   */
  private Optional<Layout> holding(Path path, Path root) {
    try {
      Repo owner = Repo.open(environment.in(root));
      RepoList paths = new RepoList(environment);
      List<Path> listed =
          LinkedWorktree.all(owner).stream()
              .map(each -> paths.path(each.root().toString()))
              .toList();
      if (!owner.root().equals(root) || listed.stream().noneMatch(path::startsWith)) {
        return Optional.empty();
      }
      return Optional.of(Repo.open(environment.in(path)).layout())
          .filter(found -> listed.contains(found.root()))
          .filter(found -> found.commonDir().equals(owner.layout().commonDir()));
    } catch (Failure notARepository) {
      // A registered repository may be gone, and a client's root need not be one.
      return Optional.empty();
    }
  }
}
