package gitagent.tools.raw;

import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.SharedName;
import gitagent.host.FileNames;
import gitagent.tools.remote.LatestTip;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The subcommands that move HEAD: switch, checkout, reset and bisect. */
final class HeadRules {
  private static final String SHARED =
      " -q|--quiet -d|--detach -t|--track? --no-track -m|--merge --conflict= --orphan= --guess"
          + " --no-guess --no-recurse-submodules ";

  private HeadRules() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "switch" ->
          Rule.open(
              SHARED + "-c|--create= -C|--force-create= -f|--force|--discard-changes",
              "",
              HeadRules::switchTo);
      case "checkout" ->
          Rule.open(SHARED + "-b= -B= -f|--force --ours --theirs", "-p", HeadRules::checkout);
      case "reset" ->
          Rule.open(
              "--soft --mixed --hard --keep --merge -q|--quiet -N|--intent-to-add",
              "-p",
              HeadRules::reset);
      case "bisect start" -> Rule.closed("--first-parent", HeadRules::bisect);
      case "bisect good", "bisect bad", "bisect old", "bisect new", "bisect skip", "bisect reset" ->
          Rule.closed("", HeadRules::bisect);
      default -> null;
    };
  }

  private static Plan checkout(RawCall run) {
    GitLine line = run.line();
    List<String> operands = line.operands();
    boolean named =
        !operands.isEmpty() && (line.isSeparated() || isTarget(run.repo(), operands.get(0)));
    List<String> paths = line.all().subList(named ? 1 : 0, line.all().size());
    if (paths.isEmpty() || line.has("-b", "-B", "--orphan", "--detach")) {
      return switchTo(run);
    }
    paths = run.pathspecs().fromRoot(paths);
    GitCommand command =
        line.start().with(operands.subList(0, named ? 1 : 0)).with("--").with(paths);
    return FileRules.overwrite(run, command, named ? operands.get(0) : null, paths);
  }

  /** Whether git can switch to this, if need be by making a branch after a remote's. */
  private static boolean isTarget(Repo repo, String name) {
    return name.equals("-")
        || repo.resolve(name).isPresent()
        || RemoteRules.names(repo).stream()
            .anyMatch(remote -> repo.refs().containsKey("refs/remotes/" + remote + "/" + name));
  }

  private static Plan switchTo(RawCall run) {
    GitLine line = run.line();
    run.requireNoOperation(Operation.BISECT);
    List<String> names = line.names(0, 1, "one branch or commit");
    // Git reads "a...b" as their merge base.
    names.stream()
        .filter(name -> !name.contains("...") && !isTarget(run.repo(), name))
        .forEach(run.repo()::require);
    String target =
        line.value("-c", "-C", "-b", "-B", "--orphan")
            .orElse(names.isEmpty() ? "HEAD" : names.get(0));
    Step step =
        Step.git(
            "Switch to " + target,
            line.start().with(names).withIf(line.name().equals("checkout"), "--"));
    return LatestTip.before(
        run.latest(names),
        run.changeFiles(
            step.rated(line.has("--force") ? Risk.DESTRUCTIVE : Risk.WRITE), List.of()));
  }

  private static Plan reset(RawCall run) {
    GitLine line = run.line();
    Repo repo = run.repo();
    line.atMostOneOf("--soft", "--mixed", "--hard", "--keep", "--merge");
    List<String> operands = line.operands();
    boolean whole = line.has("--soft", "--hard", "--keep", "--merge");
    boolean named =
        !operands.isEmpty()
            && (whole || line.isSeparated() || repo.resolve(operands.get(0)).isPresent());
    List<String> revision = operands.subList(0, named ? 1 : 0);
    revision.forEach(word -> SharedName.refuse(repo, word));
    List<String> paths =
        run.pathspecs().fromRoot(line.all().subList(revision.size(), line.all().size()));
    GitCommand command = line.start().with(revision);
    if (whole && !paths.isEmpty()) {
      throw line.usage("one commit and no paths with that option");
    } else if (!paths.isEmpty()) {
      requireKnown(repo, line.isSeparated() ? List.of() : paths);
      return FileRules.unstage(run, command.with("--").with(paths), null, paths);
    }
    run.requireNoOperation(Operation.BISECT);
    if (!named && !whole) {
      return FileRules.unstage(run, command, null, paths);
    }
    String name = named ? operands.get(0) : "HEAD";
    // A reset that leaves the files alone does not fetch: on a newer tip, they would show as a
    // revert of all that the others have pushed.
    List<LatestTip> latest = run.latest(whole && !line.has("--soft") ? List.of(name) : List.of());
    Commit target = repo.commit(latest.isEmpty() ? name : latest.get(0).revision());
    Step step =
        Step.git(
            "Reset " + repo.branch().orElse("HEAD") + " to " + target.oneLine(),
            command.with("--"));
    return LatestTip.before(
        latest,
        run.changeFiles(step.rated(line.has("--hard") ? Risk.DESTRUCTIVE : Risk.WRITE), List.of()));
  }

  /** After our "--", git would take a mistyped revision for a path and do nothing. */
  private static void requireKnown(Repo repo, List<String> paths) {
    if (!paths.isEmpty()
        && !Files.exists(FileNames.typed(repo.root(), paths.get(0)), LinkOption.NOFOLLOW_LINKS)
        && repo.records(
                GitCommand.of("ls-files", "-z")
                    .withIf(repo.status().head() != null, "--with-tree=HEAD")
                    .with("--")
                    .with(paths))
            .isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          paths.get(0) + " is neither a commit nor a file.",
          "git_status and show_commit_log show what there is.");
    }
  }

  private static Plan bisect(RawCall run) {
    GitLine line = run.line();
    run.requireNoOperation(Operation.BISECT);
    GitCommand command =
        line.start()
            .with(line.operands())
            .withIf(line.isSeparated(), "--")
            .with(run.pathspecs().fromRoot(line.paths()));
    String words = line.name().endsWith("reset") ? "End the bisect" : "Take a step in a bisect";
    return run.change(Step.git(words, command));
  }
}
