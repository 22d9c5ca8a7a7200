package gitagent.tools.remote;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.PushUrl;
import gitagent.git.Repo;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one ref that a push sends, and where to.
 *
 * @param source the local ref's full name
 * @param target its full name on the remote
 */
record Destination(String remote, String source, String target, boolean setsUpstream) {
  private static final String HEADS = "refs/heads/";

  static Destination ofTag(Repo repo, @Nullable String given, @Nullable String branch, String tag) {
    String remote = remote(repo, given, Objects.requireNonNullElse(branch, ""));
    String source = "refs/tags/" + tag;
    return new Destination(remote, source, PushTarget.of(repo, remote, source), false);
  }

  static Destination ofBranch(Repo repo, @Nullable String given, String branch) {
    String remote = remote(repo, given, branch);
    Optional<String> upstream = repo.config("branch." + branch + ".merge");
    boolean tracksHere = repo.config("branch." + branch + ".remote").equals(Optional.of(remote));
    String target = PushTarget.of(repo, remote, HEADS + branch);
    // A branch started from origin/main tracks that until its own first push.
    boolean first = !repo.refs().containsKey("refs/remotes/" + remote + "/" + branch);
    return new Destination(
        remote,
        HEADS + branch,
        target,
        target.startsWith(HEADS)
            && (upstream.isEmpty() || (tracksHere && first && !upstream.get().equals(target))));
  }

  private static String remote(Repo repo, @Nullable String given, String branch) {
    String remote =
        Remotes.choose(
            repo,
            given,
            "branch." + branch + ".pushremote",
            "remote.pushdefault",
            "branch." + branch + ".remote");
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

  boolean isTag() {
    return !source.startsWith(HEADS);
  }

  /** Such as "main" or "the tag v1". */
  String name() {
    return (isTag() ? "the tag " : "") + shorten(source);
  }

  /** Such as "origin/main", or "origin" for a tag. */
  String place() {
    return isTag() ? remote : remote + "/" + shorten(target);
  }

  /** Where the branch stood on the remote at the last fetch. */
  Optional<String> lastSeen(Repo repo) {
    return isTag() || PushUrl.differs(repo, remote)
        ? Optional.empty()
        : Optional.ofNullable(repo.refs().get("refs/remotes/" + place()));
  }

  /**
   * Sends this ref and nothing else, whatever the config says.
   *
   * @param lease what the remote must still hold, empty for nothing; null if not forced
   */
  GitCommand command(Repo repo, @Nullable String lease) {
    boolean recurses =
        repo.config("push.recursesubmodules")
                .filter(mode -> mode.matches("on-demand|only"))
                .isPresent()
            || repo.isOn("submodule.recurse");
    return GitCommand.of("push", "--porcelain")
        .withIf(repo.isOn("push.followtags"), "--no-follow-tags")
        .withIf(recurses, "--recurse-submodules=check")
        .withIf(setsUpstream, "--set-upstream")
        .withIf(lease != null, "--force-with-lease=" + target + ":" + lease)
        .withIf(remote.startsWith("-"), "--")
        .with(remote, source + ":" + target);
  }

  /** The settings that the push writes. */
  List<GitCommand> tracking() {
    String section = "branch." + shorten(source);
    return setsUpstream
        ? List.of(
            GitCommand.of("config", "--", section + ".remote", remote),
            GitCommand.of("config", "--", section + ".merge", target))
        : List.of();
  }

  static String shorten(String ref) {
    return ref.replaceFirst("^refs/(heads|tags)/", "");
  }
}
