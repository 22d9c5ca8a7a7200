package gitagent.tools.raw;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.rehearsal.StandInRemote;
import gitagent.secret.Redactor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** git remote, fetch, pull and ls-remote. Only a configured remote is ever contacted. */
final class RemoteRules {
  private RemoteRules() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "remote" ->
          Rule.closed(
              "-v|--verbose",
              run -> read(run, run.line().names(0, 0, "its verb before any option")));
      case "remote get-url" -> Rule.closed("--push --all", run -> read(run, known(run, 1, 1)));
      case "remote show" -> Rule.closed("-n", run -> read(run, known(run, 0, 1)));
      case "ls-remote" ->
          Rule.closed(
              "-h|--heads -t|--tags --refs --symref -q|--quiet --get-url",
              run -> read(run, known(run, 0, Integer.MAX_VALUE)));
      case "remote add" -> Rule.closed("-t= -m= --tags --no-tags -f|--fetch", RemoteRules::add);
      case "remote set-url" -> Rule.closed("--push --add", RemoteRules::setUrl);
      case "remote rename" -> Rule.closed("", RemoteRules::rename);
      case "remote set-head" ->
          Rule.closed(
              "-a|--auto -d|--delete",
              run -> run.change(outside("Set the HEAD of a remote", run, known(run, 1, 2))));
      case "remote remove", "remote rm" -> Rule.closed("", RemoteRules::remove);
      case "remote prune" -> Rule.closed("-n|--dry-run", RemoteRules::prune);
      case "fetch" ->
          Rule.closed(
              "--all -t|--tags -n|--no-tags -p|--prune --no-prune -f|--force -q|--quiet"
                  + " -v|--verbose --unshallow --deepen=",
              RemoteRules::fetch);
      case "pull" ->
          Rule.closed("--ff-only -r|--rebase --no-rebase --no-edit -q|--quiet", RemoteRules::pull);
      default -> null;
    };
  }

  static List<String> names(Repo repo) {
    return repo.config().keySet().stream()
        .filter(key -> key.matches("remote\\..+\\.url"))
        .map(key -> key.substring("remote.".length(), key.length() - ".url".length()))
        .toList();
  }

  static String require(Repo repo, String name) {
    if (!names(repo).contains(name)) {
      throw new Failure(
          name.matches("(?s)\\.+|.*[/:\\\\].*") ? ErrorCode.NOT_ALLOWED : ErrorCode.NOT_FOUND,
          Redactor.redact(name) + " is not one of this repository's remotes.",
          "Name one that `git remote` lists, or add it first with `git remote add`.");
    }
    return name;
  }

  /** Git starts a program for "ext::…" and for any scheme that it does not know itself. */
  static void requirePlainUrl(String url) {
    if (url.matches("(?s)[\\w+.-]*::.*|-.*|.*\\p{Cntrl}.*")
        || (url.contains("://") && !url.matches("(https?|ssh|git|file)://[^-].*"))) {
      throw GitLine.refusal(
          "That URL would make git run a helper program.",
          "Use an https, ssh, git or file URL, or a path.");
    }
  }

  /** The operands, of which the first is a remote. */
  private static List<String> known(RawCall run, int least, int most) {
    List<String> names = run.line().names(least, most, "a remote's name, and what follows it");
    names.stream().findFirst().ifPresent(name -> require(run.repo(), name));
    return names;
  }

  private static Plan read(RawCall run, List<String> names) {
    return run.read(run.line().start().with(names), Redactor::redact);
  }

  /** A new URL opens a way out, and undo leaves tracking branches alone, so these always ask. */
  private static Step outside(String words, RawCall run, List<String> names) {
    return Step.git(words, run.line().start().with(names)).reaching(Step.Reach.OUTSIDE);
  }

  private static Plan rename(RawCall run) {
    List<String> names = known(run, 2, 2);
    String words = "Rename the remote " + names.get(0) + " to " + names.get(1);
    return run.changeRefs(Step.git(words, run.line().start().with(names)));
  }

  private static Plan add(RawCall run) {
    List<String> names = run.line().names(2, 2, "a name and a URL");
    requirePlainUrl(names.get(1));
    Action withoutFetch = Action.git(run.line().startWithout("-f|--fetch").with(names));
    return run.change(
        outside("Add the remote " + names.get(0), run, names)
            .tried(Trial.DESCRIBED.by(withoutFetch)));
  }

  private static Plan setUrl(RawCall run) {
    List<String> names = known(run, 2, 3);
    requirePlainUrl(names.get(1));
    String old = run.repo().config("remote." + names.get(0) + ".url").orElse("");
    return run.change(
        outside("Change the URL of the remote " + names.get(0), run, names)
            .explained("It is " + Redactor.redact(old) + " now."));
  }

  private static Plan remove(RawCall run) {
    List<String> names = known(run, 1, 1);
    String url = run.repo().config("remote." + names.get(0) + ".url").orElse("");
    return run.changeRefs(
        Step.git("Remove the remote " + names.get(0), run.line().start().with(names))
            .rated(Risk.DESTRUCTIVE)
            .explained("Its URL is " + Redactor.redact(url)));
  }

  private static Plan prune(RawCall run) {
    List<String> names = known(run, 1, 1);
    return run.line().has("--dry-run")
        ? read(run, names)
        : run.change(
            Step.git(
                    "Forget the branches that " + names.get(0) + " no longer has",
                    run.line().start().with(names))
                .rated(Risk.DESTRUCTIVE)
                .tried(offline(run, run.line().start().with(names), names)));
  }

  private static Plan fetch(RawCall run) {
    GitLine line = run.line();
    Repo repo = run.repo();
    line.atMostOneOf("--prune", "--no-prune");
    List<String> names = known(run, 0, Integer.MAX_VALUE);
    List<String> refspecs = names.stream().skip(1).toList();
    List<String> rest =
        new ArrayList<>(
            line.has("--prune")
                ? List.of("--no-prune-tags")
                : List.of("--no-prune", "--no-prune-tags"));
    rest.addAll(names);
    Step step =
        Step.git(
            "Fetch from " + (names.isEmpty() ? "the remote" : names.get(0)),
            line.start().with(rest));
    if (!line.has("--force", "--prune")
        && !fetchesIntoOwnRefs(repo)
        && refspecs.stream().noneMatch(refspec -> refspec.contains(":"))) {
      return run.change(step.rated(Risk.READ).reaching(Step.Reach.REMOTE));
    }
    if (refspecs.stream()
        .anyMatch(refspec -> refspec.matches(".*:(.*\\*.*|(refs/(?!heads/|tags/)|remotes/).*|)"))) {
      throw GitLine.refusal(
          "run_git fetches only into one named branch or tag at a time.", "Write SOURCE:BRANCH.");
    }
    String usual =
        repo.branch()
            .flatMap(branch -> repo.config("branch." + branch + ".remote"))
            .orElse("origin");
    List<String> remotes =
        line.has("--all") ? names(repo) : List.of(names.isEmpty() ? usual : names.get(0));
    // This downloads the objects and moves no ref, so that the fetch itself can be rehearsed.
    GitCommand plain = line.startWithout("--unshallow|--deepen=.*");
    repo.original()
        .attempt(plain.with("--dry-run", "--no-auto-gc", "--no-recurse-submodules").with(rest));
    return run.change(
        step.rated(line.has("--prune") ? Risk.DESTRUCTIVE : Risk.WRITE)
            .tried(offline(run, plain.with(rest), remotes)));
  }

  /** Asks the remotes what they hold now, and rehearses the command against that. */
  private static Trial offline(RawCall run, GitCommand command, List<String> remotes) {
    Map<String, String> listings = new HashMap<>();
    remotes.forEach(
        remote ->
            listings.put(
                remote, run.repo().original().text(GitCommand.of("ls-remote", "--", remote))));
    return Trial.REFS_ONLY.by(StandInRemote.fetching(command, listings));
  }

  /** As in a mirror, where a plain fetch overwrites local branches, tags or notes. */
  private static boolean fetchesIntoOwnRefs(Repo repo) {
    return repo.attempt(GitCommand.of("config", "--get-regexp", "^remote\\..*\\.fetch$"))
        .out()
        .lines()
        .anyMatch(line -> line.matches(".*:refs/(heads/.*|\\*)|.* \\+.*:refs/(tags|notes)/.*"));
  }

  /** What a pull would touch is known only after its fetch, which the pull tool does first. */
  private static Plan pull(RawCall run) {
    GitLine line = run.line();
    line.atMostOneOf("--ff-only", "--rebase", "--no-rebase");
    List<String> names = known(run, 0, 2);
    String key = "branch." + run.repo().branch().orElse("") + ".";
    List<String> upstream =
        List.of(
            run.repo().config(key + "remote").orElse(""),
            run.repo().config(key + "merge").orElse("").replaceFirst("^refs/heads/", ""));
    if (!names.equals(upstream.subList(0, names.size()))
        || !line.value("--rebase").orElse("").matches("|true")) {
      throw GitLine.refusal(
          "run_git pulls only this branch's upstream, by a plain merge or rebase.",
          "Use fetch, then merge_branch or rebase_branch.");
    }
    String strategy =
        line.has("--rebase")
            ? "rebase"
            : line.has("--no-rebase") ? "merge" : line.has("--ff-only") ? "ff-only" : null;
    return run.handTo("pull", "strategy", strategy);
  }
}
