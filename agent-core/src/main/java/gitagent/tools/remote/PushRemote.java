package gitagent.tools.remote;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RemoteBranches;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.branch.Branches;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the remote that a branch is pushed to. */
public final class PushRemote {
  private PushRemote() {}

  /**
   * The remote named, or else git's choice. That may be a URL from the branch's own settings, as a
   * checkout of someone's pull request leaves it.
   *
   * @param branch null when HEAD is detached
   */
  public static String of(Repo repo, @Nullable String given, @Nullable String branch) {
    String remote = given != null ? Remotes.choose(repo, given) : usual(repo, branch);
    if (repo.isOn("remote." + remote + ".mirror")) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          remote + " is a mirror, so git would overwrite and delete any ref there.",
          "Push to another remote, or run `git config --unset "
              + GitCommand.quote("remote." + remote + ".mirror")
              + "`.");
    }
    return remote;
  }

  /**
   * Whether the settings name a remote for pushes, apart from the one that the branch pulls from.
   */
  static boolean isSetApart(Repo repo, String branch) {
    return Stream.of("branch." + branch + ".pushremote", "remote.pushdefault")
        .anyMatch(repo.config()::containsKey);
  }

  private static String usual(Repo repo, @Nullable String branch) {
    String gits =
        branch == null
            ? repo.config("remote.pushdefault").orElse("")
            : Branches.field(repo, branch, "push:remotename");
    // A stacked branch tracks the one below it, and a push to "." would move that.
    if (branch == null || gits.isEmpty() || gits.equals(".")) {
      return Remotes.choose(repo, null, "remote.pushdefault");
    } else if (!gits.matches("(?s).*[/:].*")) {
      Remotes.choose(repo, gits);
    }
    return isOnlyCutFrom(repo, branch, gits) ? firstHome(repo, branch, gits) : gits;
  }

  /**
   * Whether the branch tracks a remote only because it was started from a branch there. Git refuses
   * to push it, and that remote is often somebody else's.
   */
  private static boolean isOnlyCutFrom(Repo repo, String branch, String remote) {
    return repo.remotes().size() > 1
        && repo.remotes().contains(remote)
        && !remote.equals("origin")
        && !isSetApart(repo, branch)
        && repo.config("remote." + remote + ".push").isEmpty()
        && Upstream.of(repo, branch).filter(up -> !up.branch().equals(branch)).isPresent()
        && Branches.field(repo, branch, "push").isEmpty();
  }

  private static String firstHome(Repo repo, String branch, String tracked) {
    List<String> holding =
        repo.remotes().stream()
            .filter(remote -> repo.refs().containsKey(RemoteBranches.prefix(repo, remote) + branch))
            .toList();
    if (holding.size() == 1) {
      return holding.get(0);
    }
    throw new Failure(
        ErrorCode.AMBIGUOUS,
        branch + " was started from a branch of " + tracked + ". Which remote should get it?",
        "Name one of " + Words.list(repo.remotes(), 10) + ".");
  }
}
