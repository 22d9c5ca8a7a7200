package gitagent.tools.remote;

import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.PushUrl;
import gitagent.git.RemoteBranches;
import gitagent.git.Repo;
import gitagent.secret.Redactor;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one ref that a push sends, and where to.
 *
 * @param source the local ref's full name, or "HEAD" if that is detached
 * @param target its full name on the remote
 * @param warnings how this differs from what {@code git push} would do
 */
record Destination(
    String remote, String source, String target, boolean setsUpstream, List<String> warnings) {
  private static final String HEADS = "refs/heads/";

  static Destination ofTag(Repo repo, @Nullable String given, @Nullable String branch, String tag) {
    String remote = PushRemote.of(repo, given, branch);
    String source = "refs/tags/" + tag;
    return new Destination(
        remote, source, TrialPush.targetOf(repo, remote, source), false, List.of());
  }

  /** Only a refspec of the remote's, such as a review system's, gives a detached HEAD a place. */
  static Optional<Destination> ofDetachedHead(Repo repo, @Nullable String given) {
    if (repo.config().keySet().stream().noneMatch(key -> key.matches("remote\\..+\\.push"))) {
      return Optional.empty();
    }
    String remote = PushRemote.of(repo, given, null);
    return TrialPush.plain(repo, remote).stream()
        .filter(sent -> sent.source().equals("HEAD"))
        .findFirst()
        .map(sent -> new Destination(remote, "HEAD", sent.target(), false, List.of()));
  }

  static Destination ofBranch(Repo repo, @Nullable String given, String branch) {
    String remote = PushRemote.of(repo, given, branch);
    String source = HEADS + branch;
    // To name the current branch must not be a way past a refspec such as HEAD:refs/for/main.
    boolean current = repo.branch().equals(Optional.of(branch));
    List<TrialPush.Sent> plain = current ? TrialPush.plain(repo, remote) : List.of();
    String target =
        plain.stream()
            .filter(sent -> sent.source().equals(source))
            .map(TrialPush.Sent::target)
            .findFirst()
            .orElseGet(() -> TrialPush.targetOf(repo, remote, source));
    TrialPush.Sent ours = new TrialPush.Sent(source, target);
    return new Destination(
        remote,
        source,
        target,
        setsUpstream(repo, remote, branch, target),
        differences(repo, remote, ours, plain));
  }

  private static boolean setsUpstream(Repo repo, String remote, String branch, String target) {
    Upstream upstream = Upstream.of(repo, branch).orElse(null);
    if (upstream == null || !target.startsWith(HEADS)) {
      return target.startsWith(HEADS);
    }
    // A branch started from origin/main tracks that until its own first push.
    return !upstream.ref().equals(target)
        && !repo.refs().containsKey(RemoteBranches.prefix(repo, remote) + branch)
        && (upstream.remote().equals(remote)
            || (repo.remotes().contains(upstream.remote())
                && !PushRemote.isSetApart(repo, branch)));
  }

  private static List<String> differences(
      Repo repo, String remote, TrialPush.Sent ours, List<TrialPush.Sent> plain) {
    String key = "remote." + remote + ".push";
    List<String> refspecs = ConfigEntry.values(repo, key);
    String mode = repo.config("push.default").orElse("");
    if (refspecs.isEmpty()) {
      return mode.matches("matching|nothing")
          ? List.of("The setting push.default is not followed. This pushes only what is shown.")
          : List.of();
    }
    boolean followed =
        plain.isEmpty() ? !ours.target().equals(ours.source()) : plain.equals(List.of(ours));
    return followed
        ? List.of()
        : List.of(
            "The setting " + key + " is not followed in full. This pushes only what is shown.");
  }

  boolean isTag() {
    return source.startsWith("refs/tags/");
  }

  /** Such as "main" or "the tag v1". */
  String name() {
    return (isTag() ? "the tag " : "") + shorten(source);
  }

  /** Such as "origin/main", or "origin" for a tag. */
  String place() {
    String name = Redactor.redact(remote);
    return isTag() ? name : name + "/" + shorten(target);
  }

  /** Where the branch stood on the remote at the last fetch. */
  Optional<String> lastSeen(Repo repo) {
    return isTag() || PushUrl.differs(repo, remote)
        ? Optional.empty()
        : Optional.ofNullable(
            repo.refs().get(RemoteBranches.prefix(repo, remote) + shorten(target)));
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
