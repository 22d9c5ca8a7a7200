package gitagent.knowledge.sync;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.ShallowClone;
import gitagent.knowledge.disk.SyncLedger;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What tells a project from others on any machine: a remote together with a first commit. Its
 * folder on the sync remote is named with hashes of those, called marks, so the name gives neither
 * away.
 *
 * @param marks all that the clone answers to, the most telling first
 * @param ownMarks those that name a new folder
 */
record ProjectIdentity(Set<String> marks, List<String> ownMarks) {
  private static final String FOLDER = "projects/";
  private static final int MARK_CHARS = 20;

  /** Fails with the reason if the clone cannot be told from others. */
  static ProjectIdentity of(Repo repo) {
    List<String> remotes =
        repo.remotes().stream()
            .sorted(Comparator.comparing(name -> !name.equals("origin")))
            .toList();
    if (remotes.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND, "It has no remote.", "Add one with `git remote add origin URL`.");
    }
    List<String> firstCommits =
        repo.log(List.of("--max-parents=0", "--branches", "--remotes", "--reverse")).stream()
            .filter(commit -> !ShallowClone.lacksParents(repo, commit))
            .map(Commit::hash)
            .toList();
    if (firstCommits.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "It does not have its first commit.",
          "Make one, or in a shallow clone run `git fetch --unshallow`.");
    }
    Set<String> marks = new LinkedHashSet<>();
    for (String remote : remotes) {
      firstCommits.forEach(commit -> marks.addAll(marks(repo, remote, commit)));
    }
    return new ProjectIdentity(marks, marks(repo, remotes.get(0), firstCommits.get(0)));
  }

  /** A remote answers to its address as written, and to where that leads from this clone. */
  private static List<String> marks(Repo repo, String remote, String commit) {
    return Stream.of(
            new RemoteAddress(repo.config("remote." + remote + ".url").orElse("")),
            address(repo, remote))
        .map(address -> SyncLedger.hash(address.essence() + " " + commit).substring(0, MARK_CHARS))
        .distinct()
        .toList();
  }

  /** Where a clone's remote leads, once git has applied its rules for rewriting addresses. */
  static RemoteAddress address(Repo repo, String remote) {
    return new RemoteAddress(repo.text(GitCommand.of("remote", "get-url", "--", remote)).strip())
        .from(repo.root());
  }

  static boolean isFolder(String scope) {
    return scope.startsWith(FOLDER);
  }

  /** Its folder among those that the remote has, or else the name for a new one. */
  String folderAmong(Set<String> scopes) {
    return marks.stream()
        .flatMap(
            mark ->
                scopes.stream().filter(scope -> isFolder(scope) && scope.contains(mark)).sorted())
        .findFirst()
        .orElse(FOLDER + String.join("-", ownMarks));
  }
}
