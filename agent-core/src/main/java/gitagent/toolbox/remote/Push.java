package gitagent.toolbox.remote;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.loss.Losses;
import gitagent.text.Words;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Intent;
import gitagent.tool.Loss;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class Push implements Tool<Push.Args> {
  private static final int COMMITS_LISTED = 20;
  private static final Pattern LINK = Pattern.compile("(?m)^remote: .*?(https?://\\S+)");

  record Args(
      @Arg(kind = Arg.Kind.REF) @Nullable String remote,
      @Arg(kind = Arg.Kind.REF) @Nullable String branch,
      @Nullable Boolean force,
      @Arg(kind = Arg.Kind.REF) @Nullable String tag) {
    Args {
      if (tag != null && (branch != null || Boolean.TRUE.equals(force))) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "A tag is pushed alone, and never by force.",
            "Call push once with the tag, and once for the branch.");
      }
    }

    boolean forced() {
      return Boolean.TRUE.equals(force);
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "push",
        "Push a branch, or one tag.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Destination to = destination(args, repo, repo.branch().orElse(null));
    String object = repo.refs().get(to.source());
    if (object == null) {
      repo.require("HEAD");
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no "
              + (to.isTag() ? "tag" : "local branch")
              + " called "
              + Destination.shorten(to.source())
              + ".",
          to.isTag() ? "create_tag makes one." : "list_branches shows what there is.");
    }
    String tip = to.isTag() ? repo.require(object) : object;
    Optional<String> theirs = theirs(repo, to, tip, args.forced());
    List<Loss> dropped = dropped(repo, theirs, tip);
    if (!dropped.isEmpty() && !args.forced()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          to.place()
              + " has "
              + Words.count(dropped.size(), "commit")
              + " that "
              + to.name()
              + " does not, so it would refuse the push.",
          "Pull first. If you rewrote that history on purpose, push with force, which lists what it drops.");
    }
    String overwritten = dropped.isEmpty() ? null : theirs.orElseThrow();
    List<Loss> unpublished = unpublished(repo, to, tip);
    List<Loss> outgoing =
        theirs.map(old -> Losses.commitsOnlyIn(repo, tip, List.of(old))).orElse(unpublished);
    GitCommand command = to.command(repo, args.forced() ? theirs.orElse("") : null);
    String count = outgoing.isEmpty() ? "no new commits" : Words.count(outgoing.size(), "commit");
    Step step =
        describe(
                Step.of(
                    words(to, overwritten != null) + " (" + count + ")",
                    new Send(command, to, overwritten)),
                outgoing,
                unpublished)
            .meaning(new Intent.Pushes(to.remote(), to.target(), tip, overwritten != null))
            .losing(dropped);
    return Plan.of(step, (after, output) -> report(to, tip, outgoing.size(), overwritten, output));
  }

  @Override
  public Plan sketch(Args args, Context context, Forecast forecast) {
    Repo repo = context.repo();
    Destination to = destination(args, repo, forecast.branch());
    Optional<String> existing = repo.resolve(to.source());
    // A branch that an earlier step makes most likely starts here; if not, the guard asks again.
    Optional<String> tip = to.isTag() ? existing : existing.or(() -> repo.resolve("HEAD"));
    List<Loss> unpublished = tip.map(commit -> unpublished(repo, to, commit)).orElse(List.of());
    Optional<String> theirs = to.lastSeen(repo);
    GitCommand command = to.command(repo, args.forced() ? theirs.orElse("") : null);
    Step step =
        describe(
                Step.git(words(to, args.forced()) + ", as the steps above leave it", command),
                unpublished,
                unpublished)
            .meaning(
                new Intent.Pushes(to.remote(), to.target(), tip.orElse("HEAD"), args.forced()));
    if (!unpublished.isEmpty()) {
      step =
          step.detailed(
              (existing.isEmpty() ? "If it starts here, it also holds:\n" : "So far it holds:\n")
                  + step.detail());
    }
    return Plan.sketch(
        args.forced()
            ? step.rated(Risk.DESTRUCTIVE)
                .losing(tip.map(commit -> dropped(repo, theirs, commit)).orElse(List.of()))
            : step);
  }

  private static Destination destination(Args args, Repo repo, @Nullable String current) {
    if (args.tag() != null) {
      return Destination.ofTag(repo, args.remote(), current, args.tag());
    }
    String branch = args.branch() == null || args.branch().equals("HEAD") ? current : args.branch();
    if (branch == null) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "HEAD is detached, so there is no branch to push.",
          "Name a branch, or make one here with create_branch.");
    }
    return Destination.ofBranch(repo, args.remote(), branch);
  }

  /** The remote's tip as last fetched. The remote itself is asked only where that cannot do. */
  private static Optional<String> theirs(Repo repo, Destination to, String tip, boolean forced) {
    Optional<String> seen = to.lastSeen(repo);
    if (seen.map(old -> repo.isAncestor(old, tip)).orElse(!forced)) {
      return seen;
    }
    Exit<String> listed = repo.attempt(GitCommand.of("ls-remote", "--", to.remote(), to.target()));
    Optional<String> now =
        listed
            .out()
            .lines()
            .filter(line -> line.endsWith("\t" + to.target()))
            .map(line -> line.substring(0, line.indexOf('\t')))
            .findFirst();
    if (seen.isPresent()) {
      // Our fetch never prunes, so the branch may be long gone there.
      return listed.ok() && now.isEmpty() ? now : seen;
    }
    // A single-branch clone keeps no record of the other branches.
    return now.map(
        commit ->
            repo.resolve(commit)
                .orElseThrow(
                    () ->
                        new Failure(
                            ErrorCode.GIT_FAILED,
                            to.place()
                                + " has commits that were never fetched, so they cannot be listed or saved.",
                            "Fetch that branch and look at them first.")));
  }

  private static List<Loss> dropped(Repo repo, Optional<String> theirs, String tip) {
    return theirs.map(old -> Losses.commitsOnlyIn(repo, old, List.of(tip))).orElse(List.of());
  }

  /** The commits that no branch of the remote is known to have. */
  private static List<Loss> unpublished(Repo repo, Destination to, String tip) {
    return Losses.commitsOnlyIn(
        repo,
        tip,
        repo.refs().entrySet().stream()
            .filter(ref -> ref.getKey().startsWith("refs/remotes/" + to.remote() + "/"))
            .map(Map.Entry::getValue)
            .toList());
  }

  private static String words(Destination to, boolean overwrites) {
    return (overwrites
            ? "Overwrite " + to.place() + " with " + to.name()
            : "Push " + to.name() + " to " + to.place())
        + (to.setsUpstream() ? " and track it" : "");
  }

  private static Step describe(Step step, List<Loss> listed, List<Loss> unpublished) {
    Stream<String> rest =
        listed.size() > COMMITS_LISTED
            ? Stream.of("and " + (listed.size() - COMMITS_LISTED) + " more")
            : Stream.empty();
    return step.reaching(Step.Reach.REMOTE)
        .showing(unpublished.stream().map(Loss::key).toList())
        .detailed(
            Stream.concat(listed.stream().limit(COMMITS_LISTED).map(Loss::words), rest)
                .collect(Collectors.joining("\n")));
  }

  private static Outcome report(
      Destination to, String tip, int commits, @Nullable String overwritten, String output) {
    Optional<String> link = LINK.matcher(output).results().map(match -> match.group(1)).findFirst();
    boolean idle = output.lines().anyMatch(line -> line.startsWith("=\t"));
    Outcome outcome =
        Outcome.of(
            idle
                ? to.place() + " already has all of " + to.name() + "."
                : "Pushed "
                    + to.name()
                    + " to "
                    + to.place()
                    + (commits == 0 ? "." : " (" + Words.count(commits, "commit") + ")."),
            "remote",
            to.remote(),
            to.isTag() ? "tag" : "branch",
            Destination.shorten(to.source()),
            "commit",
            tip,
            "commits",
            idle ? 0 : commits,
            "upstream_set",
            to.setsUpstream(),
            "link",
            link);
    if (overwritten == null) {
      return outcome.showing(link.orElse(""));
    }
    String back =
        GitCommand.of(
                "push",
                "--force-with-lease=" + to.target() + ":" + tip,
                to.remote(),
                overwritten + ":" + to.target())
            .display();
    outcome
        .data()
        .put("overwritten", overwritten)
        .put("saved_as", Send.keeper(overwritten))
        .put("put_back", back);
    return outcome.showing(
        link.map(url -> url + "\n").orElse("")
            + "The old tip is saved as "
            + Send.keeper(overwritten)
            + ". To put it back:\n"
            + back);
  }
}
