package gitagent.interpret.calls;

import gitagent.contract.WorkPath;
import gitagent.diff.ChosenWork;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The values of the constants, such as {@code <remote>}, that depend on the repository. */
public record Lookups(Repo repo) {
  /** None if the repository has nothing that fits. Any other constant stands for itself. */
  List<String> of(String constant, Clause clause) {
    return switch (constant) {
      case "<stash>" -> List.of("stash@{0}");
      case "<last>" -> clause.slot("n").map(n -> "HEAD~" + n + "..HEAD").stream().toList();
      case "<back>" -> clause.slot("n").map(n -> "HEAD~" + n).stream().toList();
      case "<latest>" ->
          repo.head().commit() == null
              ? List.of()
              : repo.log(List.of("--first-parent", "-" + clause.slot("n").orElse("1"))).stream()
                  .map(Commit::hash)
                  .toList();
      case "<incoming>" ->
          Stream.concat(repo.branch().stream(), trunk().stream())
              .flatMap(branch -> upstream(branch).stream())
              .limit(1)
              .toList();
      case "<fork>" ->
          Stream.concat(
                  clause.slot("b").stream().filter(name -> !clause.constants().contains("b")),
                  trunk().stream())
              .limit(1)
              .flatMap(
                  other ->
                      repo.attempt(GitCommand.of("merge-base", "--end-of-options", "HEAD", other))
                          .out()
                          .lines())
              .toList();
      case "<last-with>" -> lastWith(fromRoot(clause.values("p")));
      case "<author>" ->
          clause
              .slot("who")
              .flatMap(
                  name ->
                      clause
                          .slot("e")
                          .or(() -> emailOf(name))
                          .map(email -> name + " <" + email + ">"))
              .stream()
              .toList();
      case "<remotes>" -> repo.remotes();
      case "<depth>" ->
          lastChange(clause.values("p")).stream()
              .map(
                  commit ->
                      repo.text(GitCommand.of("rev-list", "--count", commit + "..HEAD", "--"))
                          .strip())
              .toList();
      case "<beside>" ->
          clause.slot("new").or(() -> clause.slot("b")).map(this::beside).stream().toList();
      case "<remote>" -> remote();
      case "<trunk>" -> trunk();
      case "<me>" -> repo.config("user.email").stream().toList();
      case "<newest-tag>" ->
          repo.text(
                  GitCommand.of(
                      "for-each-ref",
                      "--count=1",
                      "--sort=-creatordate",
                      "--format=%(refname:strip=2)",
                      "refs/tags"))
              .lines()
              .toList();
      case "<tracked>" -> paths(repo.status().changes().stream().map(Status.Change::name), clause);
      case "<modified>" -> paths(RepoPath.names(repo.status().unstaged()).stream(), clause);
      case "<conflicted>" -> paths(RepoPath.names(repo.status().conflicts()).stream(), clause);
      case "<untracked>" ->
          paths(RepoPath.names(ChosenWork.of(repo, null).untracked()).stream(), clause);
      case "<changed>" ->
          paths(
              Stream.concat(
                  repo.status().changes().stream().map(Status.Change::name),
                  RepoPath.names(ChosenWork.of(repo, null).untracked()).stream()),
              clause);
      default -> List.of(constant);
    };
  }

  /** The branch that was checked out before this one. */
  Optional<String> previous() {
    return Optional.of(
            repo.attempt(GitCommand.of("rev-parse", "--symbolic-full-name", "@{-1}")).out().strip())
        .filter(ref -> ref.startsWith("refs/heads/"))
        .map(ref -> ref.substring("refs/heads/".length()));
  }

  /** The branch's upstream, or else its namesake on the remote. */
  public List<String> upstream(String branch) {
    Optional<String> remote = repo.config("branch." + branch + ".remote");
    Optional<String> merged = repo.config("branch." + branch + ".merge");
    Stream<String> names =
        remote.isPresent() && merged.isPresent()
            ? Stream.of(remote.get() + "/" + merged.get().replaceFirst("^refs/heads/", ""))
            : remote().stream().map(only -> only + "/" + branch);
    return names.filter(name -> repo.refs().containsKey("refs/remotes/" + name)).toList();
  }

  private List<String> trunk() {
    List<String> found =
        Stream.of("main", "master").filter(repo.names("refs/heads/")::contains).toList();
    return found.size() == 1 ? found : List.of();
  }

  public List<String> remote() {
    List<String> remotes = repo.remotes();
    return remotes.size() == 1 ? remotes : List.of();
  }

  /** The newest commit of this branch that changed any of the paths. */
  public Optional<String> lastChange(List<String> paths) {
    return repo.attempt(GitCommand.of("rev-list", "-1", "HEAD").paths(fromRoot(paths)))
        .out()
        .lines()
        .findFirst();
  }

  private Optional<String> emailOf(String author) {
    return repo
        .log(List.of("-1", "--branches", "--remotes", "-F", "--author=" + author + " <"))
        .stream()
        .map(Commit::email)
        .findFirst();
  }

  /** The newest commit, on any branch, that has a file which the disk lacks. */
  private List<String> lastWith(List<String> paths) {
    return repo.text(
            GitCommand.of(
                    "log",
                    "-1",
                    "--branches",
                    "--remotes",
                    "--no-follow",
                    "--diff-filter=AM",
                    "--format=%H")
                .paths(paths))
        .lines()
        .toList();
  }

  /** A directory for a branch's worktree, next to this one. */
  private String beside(String name) {
    return repo.root() + "-" + name.replaceAll("[^\\p{L}\\p{N}._-]+", "-").replaceAll("^-|-$", "");
  }

  /**
   * Those of the files that are in the clause's {@code under}, if it has one, and not in its {@code
   * except}.
   */
  private List<String> paths(Stream<String> files, Clause clause) {
    List<String> under = fromRoot(clause.values("under"));
    List<String> except = fromRoot(clause.values("except"));
    return files
        .filter(
            file ->
                under.isEmpty() || under.stream().anyMatch(other -> WorkPath.isWithin(file, other)))
        .filter(file -> except.stream().noneMatch(other -> WorkPath.isWithin(file, other)))
        .map(new PathFinder(repo)::argument)
        .toList();
  }

  private List<String> fromRoot(List<String> paths) {
    return paths.stream().map(path -> WorkPath.resolve(path, repo.layout())).toList();
  }
}
