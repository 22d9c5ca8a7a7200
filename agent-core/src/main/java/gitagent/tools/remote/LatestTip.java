package gitagent.tools.remote;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.tools.branch.Branches;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commit that a change means by a revision. Someone who says "origin/main" means what origin
 * has now, so where the remote has moved, the plan starts with a fetch. Any other revision means
 * what it does to git, and so does one such as {@code origin/main~2}, which counts from what the
 * person saw.
 *
 * @param commit null unless the remote has moved
 */
public record LatestTip(
    Repo repo, String name, @Nullable String commit, List<Step> fetch, List<String> warnings) {
  /** A merge of what is here already must not hang for want of a network. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Fetches one branch, and fails unless that brings the commit that was previewed. */
  private record PinnedFetch(Action action, String tracking, String tip) implements Action.Around {
    @Override
    public String apply(GitWriter git) {
      String output = action.apply(git);
      if (!git.repo().resolve(tracking).equals(Optional.of(tip))) {
        throw new Failure(
            ErrorCode.CHANGED_SINCE,
            tracking.substring(Branches.REMOTE.length())
                + " moved again after the preview, so it was only fetched.",
            "Ask again for a new preview.");
      }
      return output;
    }
  }

  /** Asks the remote, if the name is of a remote-tracking branch. It moves no ref. */
  public static LatestTip of(Repo repo, String name) {
    Repo real = repo.original();
    LatestTip asItIs = asFetched(repo, name, List.of());
    String tracking = real.remotes().isEmpty() ? null : trackingRef(repo, name).orElse(null);
    Upstream source = tracking == null ? null : Upstream.feeding(real, tracking).orElse(null);
    if (tracking == null || source == null) {
      return asItIs;
    }
    String listing = real.within(PATIENCE, listing(source)).orElse(null);
    if (listing == null) {
      return unreached(repo, name, source);
    }
    String listed = source.tipIn(listing).orElse(null);
    if (listed == null) {
      return asFetched(
          repo,
          name,
          List.of(
              source.remote()
                  + " no longer has the branch "
                  + source.branch()
                  + ", so this uses "
                  + name
                  + " as it was last fetched."));
    }
    // An earlier step of the same plan may be about to fetch that branch, or to push it.
    if (listed.equals(real.refs().get(tracking)) || listed.equals(repo.refs().get(tracking))) {
      return asItIs;
    }
    try {
      String tip = source.download(real, listed);
      return new LatestTip(repo, name, tip, List.of(fetching(source, tracking, tip)), List.of());
    } catch (Failure cutOff) {
      real.cancellation().check();
      return unreached(repo, name, source);
    }
  }

  private static LatestTip asFetched(Repo repo, String name, List<String> warnings) {
    return new LatestTip(repo, name, null, List.of(), warnings);
  }

  private static LatestTip unreached(Repo repo, String name, Upstream source) {
    return asFetched(
        repo,
        name,
        List.of(
            "Could not reach "
                + source.remote()
                + ", so this uses "
                + name
                + " as it was last fetched."));
  }

  /** The full name, for any spelling: "origin/main", "origin" or "@{u}". It may not exist yet. */
  private static Optional<String> trackingRef(Repo repo, String name) {
    if (name.matches("(?s)HEAD|[-:].*|.*([~^]|\\.\\.).*")
        || repo.refs().containsKey(Branches.LOCAL + name)) {
      return Optional.empty();
    }
    Exit<String> full =
        repo.attempt(GitCommand.of("rev-parse", "-q", "--verify", "--symbolic-full-name", name));
    return Optional.of(full.ok() ? full.out().strip() : Branches.REMOTE + name)
        .filter(ref -> ref.startsWith(Branches.REMOTE));
  }

  /** The person did not ask for the network, so this never stops to ask for a password. */
  private static GitCommand listing(Upstream source) {
    return GitCommand.of("ls-remote", "--", source.remote(), source.ref())
        .variable("GIT_TERMINAL_PROMPT", "0")
        .variable("GCM_INTERACTIVE", "never")
        .variable("GIT_ASKPASS", "")
        .variable("SSH_ASKPASS", "false")
        .variable("SSH_ASKPASS_REQUIRE", "force");
  }

  private static Step fetching(Upstream source, String tracking, String tip) {
    GitCommand fetch =
        GitCommand.of("fetch", "--no-prune", "--no-tags", "--no-recurse-submodules", "--refmap=")
            .with("--", source.remote(), "+" + source.ref() + ":" + tracking);
    return Step.of(
            "Fetch " + source.name() + ", which has moved on the remote",
            new PinnedFetch(Action.git(fetch), tracking, tip))
        .rated(Risk.READ)
        .reaching(Step.Reach.REMOTE)
        .tried(Trial.DESCRIBED.by(Action.git(GitCommand.of("update-ref", tracking, tip))));
  }

  /** What to read the repository by while planning, since the name is still at its old commit. */
  public String revision() {
    return commit == null ? name : commit;
  }

  /** The commit, or {@code not_found}. */
  public String require() {
    return repo.require(revision());
  }

  /** The plan with the fetch before it. In its commands, the name stands for the new commit. */
  public Plan before(Plan plan) {
    return plan.withSteps(Stream.concat(fetch.stream(), plan.steps().stream()).toList())
        .warning(warnings);
  }

  /** The same for several names. */
  public static Plan before(List<LatestTip> tips, Plan plan) {
    Plan whole = plan;
    for (LatestTip tip : tips) {
      whole = tip.before(whole);
    }
    return whole;
  }
}
