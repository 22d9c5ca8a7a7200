package gitagent.tools.raw;

import gitagent.contract.Action;
import gitagent.contract.Loss;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.journal.snapshot.CheckoutAction;
import gitagent.journal.snapshot.CheckoutContents;
import gitagent.journal.snapshot.LinkedWorktree;
import gitagent.journal.snapshot.WorktreeImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Linked worktrees. A snapshot holds the whole of one that is added or removed. */
final class WorktreeRules {
  private WorktreeRules() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "worktree add" ->
          Rule.closed(
              "-b= -d|--detach --track --no-track --lock --no-checkout -q|--quiet",
              WorktreeRules::addWorktree);
      case "worktree remove" -> Rule.closed("-f|--force", WorktreeRules::removeWorktree);
      case "worktree lock", "worktree unlock" ->
          Rule.closed(
              "--reason=",
              run ->
                  run.change(
                      outside(run, "Change a worktree's lock", List.of(existing(run).toString()))));
      case "worktree prune" -> Rule.closed("-n|--dry-run -v|--verbose", WorktreeRules::prune);
      default -> null;
    };
  }

  private static Step outside(RawCall run, String words, List<String> operands) {
    return Step.git(words, run.line().start().withIf(!operands.isEmpty(), "--").with(operands))
        .reaching(Step.Reach.OUTSIDE);
  }

  /** The directory that the first operand names, by its real path, as git records it. */
  private static Path place(RawCall run, int mostOperands) {
    String given = run.line().names(1, mostOperands, "a directory").get(0);
    Path path = new Pathspecs(run.repo().original().layout()).here().resolve(given).normalize();
    for (Path part : path) {
      if (part.toString().equalsIgnoreCase(".git")) {
        throw GitLine.refusal(given + " is inside git's own folder.", "Choose another directory.");
      }
    }
    Path known = path;
    while (!Files.exists(known)) {
      known = Objects.requireNonNull(known.getParent());
    }
    try {
      return known.toRealPath().resolve(known.relativize(path));
    } catch (IOException e) {
      throw Failure.io("read " + known, e);
    }
  }

  /** A worktree by its path, or else by its directory's name or its branch if only one fits. */
  private static Path existing(RawCall run) {
    Path place = place(run, 1);
    String given = run.line().all().get(0);
    List<LinkedWorktree.Listed> all = LinkedWorktree.all(run.repo().original());
    if (all.stream().anyMatch(worktree -> worktree.root().equals(place))) {
      return place;
    }
    List<Path> fitting =
        all.stream()
            .filter(
                worktree ->
                    worktree.root().endsWith(given)
                        || worktree.branch().equals(RawRecords.raw("refs/heads/" + given)))
            .map(LinkedWorktree.Listed::root)
            .toList();
    return fitting.size() == 1 ? fitting.get(0) : place;
  }

  private static Plan addWorktree(RawCall run) {
    GitLine line = run.line();
    List<String> operands = new ArrayList<>(line.all());
    Path place = place(run, 2);
    if (Files.exists(place.resolve(".git"))) {
      throw new Failure(
          ErrorCode.ALREADY_EXISTS,
          place + " is a worktree or a repository already.",
          "Choose another directory.");
    }
    operands.set(0, place.toString());
    Step step =
        CheckoutAction.step(
            "Make a linked worktree in " + place,
            List.of(LinkedWorktree.key(place)),
            line.start().with("--").with(operands));
    String wanted = operands.size() == 2 ? operands.get(1) : place.getFileName() + "";
    boolean implied =
        !line.has("--detach")
            && (operands.size() == 2
                ? run.repo().resolve(wanted).isEmpty()
                : !run.repo().refs().containsKey("refs/heads/" + wanted));
    String created = line.value("-b").orElse(implied ? wanted : null);
    if (created == null) {
      return run.change(step);
    }
    // Policy must see the new branch, which is all of this that can be rehearsed.
    String start = operands.size() == 2 && run.repo().resolve(wanted).isPresent() ? wanted : "HEAD";
    return run.change(
        step.tried(
            Trial.REFS_ONLY.by(
                Action.git(GitCommand.of("branch", "--no-track", "--", created, start)))));
  }

  private static Plan removeWorktree(RawCall run) {
    Path place = existing(run);
    LinkedWorktree worktree =
        LinkedWorktree.at(run.repo(), place)
            .orElseThrow(
                () ->
                    GitLine.refusal(
                        place + " is not another linked worktree of this repository.",
                        "`git worktree list` lists them, and `git worktree prune` forgets those that are gone."));
    boolean locked = Files.exists(worktree.repo().layout().gitDir().resolve("locked"));
    if (locked && run.line().values("--force").size() < 2) {
      throw GitLine.refusal(place + " is locked.", "Run `git worktree unlock` on it first.");
    }
    ParkedInWorktrees.requireNoneIn(worktree.repo());
    List<Loss> losses = losses(worktree, run.repo());
    GitCommand command =
        GitCommand.of("worktree", "remove")
            .withIf(locked || !losses.isEmpty(), "--force")
            .withIf(locked, "--force")
            .with("--", place.toString());
    return run.change(
        CheckoutAction.step(
                "Remove the worktree " + place, List.of(LinkedWorktree.key(place)), command)
            .losing(losses));
  }

  private static List<Loss> losses(LinkedWorktree worktree, Repo own) {
    Path place = worktree.repo().root();
    try {
      worktree.requireSavable();
      CheckoutContents contents = new CheckoutContents(worktree.repo());
      List<String> work = contents.work();
      // The yes covers the worktree as it is now, and no edit that is made while the plan waits.
      String version = work.isEmpty() ? "" : WorktreeImage.valueOf(worktree);
      return Stream.concat(
              work.stream().map(words -> new Loss(words + " in " + place, words + " " + version)),
              contents.commitsBeyond(own.refs().values()).stream().map(Loss::of))
          .toList();
    } catch (IOException e) {
      throw Failure.io("read the worktree " + place, e);
    }
  }

  private static Plan prune(RawCall run) {
    if (run.line().has("--dry-run")) {
      return run.read(run.line().start());
    }
    ParkedInWorktrees.requireNoneInPrunable(run.repo());
    return run.change(
        outside(run, "Forget the worktrees whose directories are gone", List.of())
            .rated(Risk.DESTRUCTIVE));
  }
}
