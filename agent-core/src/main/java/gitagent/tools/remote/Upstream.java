package gitagent.tools.remote;

import gitagent.contract.Action;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.secret.Redactor;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The branch that a local one pulls from.
 *
 * @param ref its full name on the remote
 */
public record Upstream(String remote, String ref) {
  public static Optional<Upstream> of(Repo repo, String branch) {
    return repo.config("branch." + branch + ".remote")
        .flatMap(
            remote ->
                repo.config("branch." + branch + ".merge").map(ref -> new Upstream(remote, ref)));
  }

  /** The branch from which a fetch sets a remote-tracking ref, by the remotes' refspecs. */
  public static Optional<Upstream> feeding(Repo repo, String tracking) {
    return repo.remotes().stream()
        .flatMap(
            remote ->
                ConfigEntry.values(repo, "remote." + remote + ".fetch").stream()
                    .flatMap(refspec -> source(refspec, tracking).stream())
                    .map(ref -> new Upstream(remote, ref)))
        .findFirst();
  }

  private static Optional<String> source(String refspec, String tracking) {
    String[] sides = refspec.replaceFirst("^\\+", "").split(":", 2);
    if (sides.length < 2 || !sides[0].startsWith("refs/")) {
      return Optional.empty();
    }
    Matcher target =
        Pattern.compile(Pattern.quote(sides[1]).replace("*", "\\E(.+)\\Q")).matcher(tracking);
    return target.matches()
        ? Optional.of(target.groupCount() == 0 ? sides[0] : sides[0].replace("*", target.group(1)))
        : Optional.empty();
  }

  /** As in {@code origin/main}. */
  public String name() {
    return isLocal() ? branch() : remote + "/" + branch();
  }

  public String branch() {
    return ref.replaceFirst("^refs/heads/", "");
  }

  private boolean isLocal() {
    return remote.equals(".");
  }

  /**
   * The fetch that a pull runs. It counts as a read, and a rehearsal only moves the tracking branch
   * to the tip.
   *
   * @param tracking the full name of the ref that the fetch sets
   */
  public Step fetching(Repo repo, String tracking, String tip) {
    if (isLocal()) {
      return Step.git(
              "Fetch from this repository", GitCommand.of("fetch", "--no-prune", "--", remote))
          .rated(Risk.READ)
          .tried(Trial.IMPOSSIBLE);
    } else if (!repo.remotes().contains(remote)) {
      // A URL in place of a remote has no tracking branch to move.
      GitCommand fetch = GitCommand.of("fetch", "--no-recurse-submodules", "--", remote, fullRef());
      return Step.git("Fetch from " + Redactor.redact(remote), fetch)
          .rated(Risk.READ)
          .reaching(Step.Reach.REMOTE)
          .tried(Trial.DESCRIBED.by(Action.git()));
    }

    return Remotes.fetching(repo, remote)
        .tried(
            Trial.DESCRIBED.by(
                tracking.startsWith("refs/remotes/")
                    ? Action.git(GitCommand.of("update-ref", tracking, tip))
                    : Action.git()));
  }

  /**
   * The commit that the branch is at now. A preview needs its files, so this downloads the objects;
   * but it moves no ref, so a dry run or a no leaves nothing to see.
   */
  public String peek(Repo repo) {
    String tip =
        tipIn(ask(repo, GitCommand.of("ls-remote", "--", remote, fullRef())))
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        remote + " has no branch called " + branch() + ".",
                        "It may have been deleted there. Push it again, or set another upstream."));
    return download(repo, tip);
  }

  private String fullRef() {
    return ref.startsWith("refs/") ? ref : "refs/heads/" + ref;
  }

  /** The branch's commit in what {@code git ls-remote} printed. */
  Optional<String> tipIn(String listing) {
    return listing
        .lines()
        .filter(line -> line.endsWith("\t" + fullRef()))
        .map(line -> line.substring(0, line.indexOf('\t')))
        .findFirst();
  }

  /** Gets the objects of the tip that the remote listed, and moves no ref. */
  String download(Repo repo, String tip) {
    // A cut-off download can leave the commit without its files, so only a ref vouches for it.
    if (!repo.refs().containsValue(tip) && !isComplete(repo, tip)) {
      ask(
          repo,
          GitCommand.of("fetch", "--quiet", "--refmap=", "--no-tags", "--no-prune", "--no-auto-gc")
              .with("--no-write-fetch-head", "--no-recurse-submodules", "--", remote, fullRef()));
    }
    return repo.resolve(tip)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.CHANGED_SINCE, name() + " was rewritten just now.", "Try again."));
  }

  private static boolean isComplete(Repo repo, String tip) {
    return repo.attempt(
                GitCommand.of(
                    "rev-list",
                    "--quiet",
                    "--objects",
                    "--missing=allow-promisor",
                    tip,
                    "--not",
                    "--all",
                    "--"))
            .ok()
        && repo.resolve(tip).isPresent();
  }

  private String ask(Repo repo, GitCommand command) {
    Exit<String> exit = repo.attempt(command);
    if (!exit.ok()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "Could not read from " + remote + ": " + exit.err().strip(),
          "Check the network and the remote's address. If it needs a password or passphrase, set up"
              + " a credential helper or ssh-agent, or run `git fetch` in a terminal.");
    }
    return exit.out();
  }
}
