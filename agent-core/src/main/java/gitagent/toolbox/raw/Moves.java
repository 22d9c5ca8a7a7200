package gitagent.toolbox.raw;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The subcommands that move HEAD: switch, checkout, reset and bisect. */
final class Moves {
  private static final String SHARED =
      " -q|--quiet -d|--detach -t|--track? --no-track -m|--merge --conflict= --orphan= --guess"
          + " --no-guess --no-recurse-submodules ";

  private Moves() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "switch" ->
          Rule.open(
              SHARED + "-c|--create= -C|--force-create= -f|--force|--discard-changes",
              "",
              Moves::switchTo);
      case "checkout" ->
          Rule.open(SHARED + "-b= -B= -f|--force --ours --theirs", "-p", Moves::checkout);
      case "reset" ->
          Rule.open(
              "--soft --mixed --hard --keep --merge -q|--quiet -N|--intent-to-add",
              "-p",
              Moves::reset);
      case "bisect start" -> Rule.closed("--first-parent", Moves::bisect);
      case "bisect good", "bisect bad", "bisect old", "bisect new", "bisect skip", "bisect reset" ->
          Rule.closed("", Moves::bisect);
      default -> null;
    };
  }

  private static Plan checkout(Run run) {
    Line line = run.line();
    List<String> operands = line.operands();
    boolean named =
        !operands.isEmpty()
            && (line.isSeparated()
                || operands.get(0).equals("-")
                || run.repo().resolve(operands.get(0)).isPresent()
                || remoteTwin(run, operands.get(0)).isPresent());
    List<String> paths = line.all().subList(named ? 1 : 0, line.all().size());
    if (paths.isEmpty() || line.has("-b", "-B", "--orphan", "--detach")) {
      return switchTo(run);
    }
    paths = run.pathspecs().fromRoot(paths);
    GitCommand command =
        new Effects(run.repo())
            .sparingSubmodules(line.start())
            .with(operands.subList(0, named ? 1 : 0))
            .with("--")
            .with(paths);
    return Edits.overwrite(run, command, named ? operands.get(0) : null, paths, named);
  }

  /** The remote branch from which git would make a local one of this name. */
  private static Optional<String> remoteTwin(Run run, String name) {
    List<String> twins =
        Remotes.names(run.repo()).stream()
            .map(remote -> "refs/remotes/" + remote + "/" + name)
            .filter(run.repo().refs()::containsKey)
            .toList();
    return twins.size() == 1 ? Optional.of(twins.get(0)) : Optional.empty();
  }

  private static Plan switchTo(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    run.requireNoOperation(Operation.BISECT);
    List<String> names = line.names(0, 1, "one branch or commit");
    String given = names.isEmpty() ? "HEAD" : names.get(0);
    String target = given.matches("-|@\\{-\\d+}") ? Refs.branchName(run, given) : given;
    boolean isBranch = repo.refs().containsKey(Effects.HEADS + target);
    String created = line.value("-c", "-C", "-b", "-B", "--orphan").orElse(null);
    String start = isBranch ? Effects.HEADS + target : target;
    if (created != null) {
      created = Refs.branchName(run, created);
    } else if (line.has("--track", "--no-track")) {
      created = target.replaceFirst("^(refs/)?(remotes/)?[^/]+/", "");
    } else if (repo.resolve(start).isEmpty() && remoteTwin(run, target).isPresent()) {
      created = target;
      start = remoteTwin(run, target).orElseThrow();
    }
    String lands = created != null ? created : isBranch && !line.has("--detach") ? target : null;
    Effects effects = new Effects(repo);
    Step step =
        Step.git(
            "Switch to " + Objects.requireNonNullElse(lands, target),
            effects
                .sparingSubmodules(line.start())
                .with(names)
                .withIf(line.name().equals("checkout"), "--"));
    if (created != null && (line.has("--orphan") || repo.resolve(start).isEmpty())) {
      step = step.meaning(new Intent.CreatesBranch(created));
    } else if (created != null) {
      step =
          line.has("-C", "-B")
              ? effects.settingBranch(step, created, run.commit(start))
              : step.meaning(new Intent.CreatesBranch(created));
    }
    if (!names.isEmpty() || repo.status().head() != null) {
      step = arriving(run, step, run.commit(start));
    }
    Plan plan = run.changeFiles(step);
    return lands == null ? plan : plan.landingOn(lands);
  }

  private static Step arriving(Run run, Step step, String commit) {
    Line line = run.line();
    Effects effects = new Effects(run.repo());
    boolean orphan = line.has("--orphan");
    Step left = step.losing(effects.leavingHead(orphan ? List.of() : List.of(commit)));
    if (orphan) {
      left = left.touching(Scope.trees(List.of(Blobs.emptyTree(run.repo()))));
    }
    // A merge of the edits may leave conflict markers in their place, and forgets what was staged.
    return line.has("--force", "--merge", "--conflict")
        ? effects.overwriting(left, commit)
        : effects.checkingOut(left, commit);
  }

  private static Plan reset(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    line.atMostOneOf("--soft", "--mixed", "--hard", "--keep", "--merge");
    List<String> operands = line.operands();
    boolean whole = line.has("--soft", "--hard", "--keep", "--merge");
    boolean named =
        !operands.isEmpty()
            && (whole || line.isSeparated() || repo.resolve(operands.get(0)).isPresent());
    List<String> revision = operands.subList(0, named ? 1 : 0);
    List<String> paths =
        run.pathspecs().fromRoot(line.all().subList(revision.size(), line.all().size()));
    Effects effects = new Effects(repo);
    GitCommand command = effects.sparingSubmodules(line.start()).with(revision);
    if (whole && !paths.isEmpty()) {
      throw line.usage("one commit and no paths with that option");
    } else if (!paths.isEmpty()) {
      requireKnown(repo, line.isSeparated() ? List.of() : paths);
      return Edits.unstage(run, command.with("--").with(paths), paths);
    }
    run.requireNoOperation(Operation.BISECT);
    if (!named && !whole) {
      return Edits.unstage(run, command, paths);
    }
    String commit = run.commit(named ? operands.get(0) : "HEAD");
    Optional<String> branch = run.branch();
    Step step =
        Step.git(
            "Reset " + branch.orElse("HEAD") + " to " + repo.commit(commit).oneLine(),
            command.with("--"));
    boolean keepsFiles = !line.has("--hard", "--keep", "--merge");
    String head = repo.status().head();
    if (keepsFiles && head != null && repo.isAncestor(commit, head)) {
      // The commits' content stays in the work tree, so only a rewrite of pushed history is a loss.
      step = step.losing(effects.pushed(head, List.of(commit)));
      if (branch.isPresent() && !commit.equals(head)) {
        step = step.meaning(new Intent.Rewrites(branch.get()));
      }
    } else {
      step = step.losing(effects.leavingHead(List.of(commit)));
      step = branch.isEmpty() ? step : effects.settingBranch(step, branch.get(), commit);
    }
    if (line.has("--hard", "--merge")) {
      return run.changeFiles(effects.overwriting(step, commit));
    }
    step = line.has("--keep") ? effects.checkingOut(step, commit) : step;
    return run.changeFiles(line.has("--soft") ? step : step.losing(effects.stagedOnly(p -> true)));
  }

  /** After our "--", git would take a mistyped revision for a path and do nothing. */
  private static void requireKnown(Repo repo, List<String> paths) {
    if (!paths.isEmpty()
        && !Files.exists(repo.root().resolve(paths.get(0)), LinkOption.NOFOLLOW_LINKS)
        && new Effects(repo).changedAmong(paths).isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          paths.get(0) + " is neither a commit nor a file.",
          "git_status and show_commit_log show what there is.");
    }
  }

  private static Plan bisect(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    run.requireNoOperation(Operation.BISECT);
    Set<String> bounds = new LinkedHashSet<>(List.of(repo.require("HEAD")));
    line.operands().stream()
        .flatMap(operand -> Stream.of(operand.split("\\.\\.", 2)))
        .forEach(revision -> bounds.add(run.commit(revision)));
    repo.names("refs/bisect/").forEach(name -> bounds.add("refs/bisect/" + name));
    Path started = repo.layout().gitDir().resolve("BISECT_START");
    try {
      if (Files.exists(started)) {
        repo.resolve(Files.readString(started).strip()).ifPresent(bounds::add);
      }
    } catch (IOException e) {
      throw Failure.io("read " + started, e);
    }
    GitCommand command =
        line.start()
            .with(line.operands())
            .withIf(line.isSeparated(), "--")
            .with(run.pathspecs().fromRoot(line.paths()));
    String words = line.name().endsWith("reset") ? "End the bisect" : "Take a step in a bisect";
    Effects effects = new Effects(repo);
    Step step = effects.roaming(Step.git(words, command), List.copyOf(bounds));
    // The start of a bisect remembers a detached HEAD; later steps leave it behind.
    List<String> marks = bounds.stream().skip(1).toList();
    return run.change(Files.exists(started) ? step.losing(effects.leavingHead(marks)) : step);
  }
}
