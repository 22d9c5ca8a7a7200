package gitagent.tools.remote;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.RemoteUpdate;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.PushUrl;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.secret.Redactor;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public final class Push implements Tool<Push.Args> {

  static final Pattern LINK = Pattern.compile("(?m)^remote: .*?(https?://\\S+)");

  record Args(
      @Arg(kind = Arg.Kind.REF) @Nullable String remote,
      @Arg(kind = Arg.Kind.REF) @Nullable String branch,
      boolean force,
      @Arg(kind = Arg.Kind.REF) @Nullable String tag,
      boolean stack) {
    Args {
      if (tag != null && (branch != null || force || stack)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "A tag is pushed alone, and never by force.",
            "Call push once with the tag, and once for the branch.");
      }
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "push",
        "Push a branch, its whole stack, or one tag.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Destination to = destination(args, repo);
    return args.stack()
        ? StackPush.plan(repo, Destination.shorten(to.source()), args.remote(), args.force())
        : ofOne(repo, to, args.force(), args.force());
  }

  static Plan ofOne(Repo repo, Destination to, boolean force, boolean leased) {
    String object =
        to.source().equals("HEAD") ? repo.require("HEAD") : repo.refs().get(to.source());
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
    Optional<String> theirs = theirs(repo, to, tip, leased);
    List<Loss> dropped =
        repo.log(theirs.stream().toList(), List.of(tip)).stream().map(Loss::of).toList();
    if (!dropped.isEmpty() && !force) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          to.place()
              + " has "
              + Words.count(dropped.size(), "commit")
              + " that "
              + to.name()
              + " does not, so it would refuse the push.",
          !to.isTag()
                  && Reflog.onceHeld(
                      repo, Destination.shorten(to.source()), theirs.stream().toList())
              ? "This branch had those commits, and they were rewritten or dropped here. To publish that, push with force, which lists what it drops."
              : "Pull first. If you rewrote that history on purpose, push with force, which lists what it drops.");
    }
    String overwritten = dropped.isEmpty() ? null : theirs.orElseThrow();
    Outgoing outgoing =
        Outgoing.of(
            repo,
            List.of(tip),
            theirs.map(List::of).orElseGet(() -> Outgoing.knownTo(to.remote(), repo)));
    int commits = outgoing.commits().size();
    GitCommand command = to.command(repo, leased ? theirs.orElse("") : null);
    Step step =
        Step.of(
                words(to, overwritten != null)
                    + " ("
                    + (commits == 0 ? "no new commits" : Words.count(commits, "commit"))
                    + ")",
                new SendPush(command, to, overwritten))
            .losing(dropped)
            .explained(addresses(repo, to));
    return Plan.of(
            outgoing.describe(
                repo,
                step,
                List.of(new RemoteUpdate(to.remote(), to.target(), tip)),
                to.tracking()),
            (after, output) -> report(to, tip, commits, overwritten, output))
        .warning(to.warnings());
  }

  /** Says where the push goes, if that is not where the remote is fetched from. */
  private static String addresses(Repo repo, Destination to) {
    return PushUrl.differs(repo, to.remote()) && repo.remotes().contains(to.remote())
        ? "address: " + Redactor.redact(String.join(", ", PushUrl.all(repo, to.remote())))
        : "";
  }

  private static Destination destination(Args args, Repo repo) {
    String current = repo.branch().orElse(null);
    if (args.tag() != null) {
      return Destination.ofTag(repo, args.remote(), current, args.tag());
    }
    String branch = args.branch() == null || args.branch().equals("HEAD") ? current : args.branch();
    if (branch == null) {
      return Destination.ofDetachedHead(repo, args.remote())
          .filter(to -> !args.stack())
          .orElseThrow(
              () ->
                  new Failure(
                      ErrorCode.NOT_FOUND,
                      "HEAD is detached, so there is no branch to push.",
                      "Name a branch, or make one here with create_branch."));
    }
    return Destination.ofBranch(repo, args.remote(), branch);
  }

  /** The remote's tip as last fetched. The remote itself is asked only where that cannot do. */
  private static Optional<String> theirs(Repo repo, Destination to, String tip, boolean forced) {
    Optional<String> seen = to.lastSeen(repo);
    boolean neverFetched = !repo.remotes().contains(to.remote()) && !to.isTag();
    if (seen.map(old -> repo.isAncestor(old, tip)).orElse(!forced && !neverFetched)) {
      return seen;
    }
    String where = PushUrl.differs(repo, to.remote()) ? PushUrl.of(repo, to.remote()) : to.remote();
    Exit<String> listed =
        repo.original().attempt(GitCommand.of("ls-remote", "--", where, to.target()));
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

  private static String words(Destination to, boolean overwrites) {
    return (overwrites
            ? "Overwrite " + to.place() + " with " + to.name()
            : "Push " + to.name() + " to " + to.place())
        + (to.setsUpstream() ? " and track it" : "");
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
                        + (commits == 0 ? "." : " (" + Words.count(commits, "commit") + ")."))
            .with("remote", to.remote())
            .with(to.isTag() ? "tag" : "branch", Destination.shorten(to.source()))
            .with("commit", tip)
            .with("commits", idle ? 0 : commits)
            .with("upstream_set", to.setsUpstream())
            .with("link", link);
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
    return outcome
        .with("overwritten", overwritten)
        .with("saved_as", SendPush.keeper(overwritten))
        .with("put_back", back)
        .explaining(
            link.map(url -> url + "\n").orElse("")
                + "The old tip is saved as "
                + SendPush.keeper(overwritten)
                + ". To put it back:\n"
                + back);
  }
}
