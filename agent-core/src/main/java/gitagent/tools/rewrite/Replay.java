package gitagent.tools.rewrite;

import gitagent.contract.Action;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.git.TreeListing;
import gitagent.host.Exit;
import gitagent.tools.branch.Branches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Carries out a plan on a clean work tree. All its branches move in one real rebase, so that hooks,
 * signing and notes apply as they do by hand, and so that abort goes back to before all of it.
 */
final class Replay implements Action {
  /** Stands in for the editor of a rebase's list. No user's text is part of it. */
  private static final String EDITOR = "cp -- \"$GIT_AGENT_TODO\"";

  private final RewritePlan plan;
  private final RemadeCommits remade;
  private final GitCommand start;
  private final GitCommand rebase;

  Replay(RewritePlan plan, Signing signing, Repo repo) {
    this.plan = plan;
    remade = new RemadeCommits(plan, signing);
    rebase = RebaseCommand.bare(repo);
    start =
        RebaseCommand.starting(repo)
            .with(
                "--interactive",
                plan.dropsEmpty ? "--empty=drop" : "--empty=keep",
                "--reapply-cherry-picks")
            .with(signing.options());
  }

  /** Whether the branch's own commits are all remade at its tip, for which git needs no rebase. */
  private boolean isInPlace() {
    return !plan.takesInWork
        && plan.remade().stream().anyMatch(commit -> commit.label().equals(plan.head));
  }

  /**
   * Where HEAD is when the list begins. With commits to remake, that is the last that they replace,
   * since checking out an older one could overwrite a file that has been untracked since.
   */
  private String firstPlace() {
    List<RewritePlan.NewCommit> made = plan.remade();
    if (!made.isEmpty()) {
      RewritePlan.NewCommit last = made.get(made.size() - 1);
      return isInPlace()
          ? last.label()
          : Objects.requireNonNull(Objects.requireNonNull(last.tree()).base());
    }
    return plan.commits.isEmpty()
        ? plan.head
        : Objects.requireNonNull(plan.commits.get(0).parent());
  }

  private boolean needsRebase() {
    return !plan.replayed().isEmpty() || !(isInPlace() || plan.head.equals(RewritePlan.AMENDED));
  }

  private GitCommand starting(String onto) {
    return start.with("--onto", onto, plan.bases().stream().findFirst().orElse(onto));
  }

  @Override
  public List<String> commands() {
    List<String> commands = new ArrayList<>();
    if (isInPlace()) {
      plan.remade().forEach(commit -> commands.add(remade.command(commit).display()));
    }
    if (needsRebase()) {
      commands.add(starting(RewritePlan.isNew(firstPlace()) ? "HEAD" : firstPlace()).display());
    }
    return commands;
  }

  @Override
  public String apply(GitWriter git) {
    Map<String, String> tips =
        plan.branches.isEmpty()
                || (plan.remade().isEmpty() && !plan.head.equals(RewritePlan.AMENDED))
            ? Map.of()
            : git.repo().refs();
    Map<String, String> made = new HashMap<>(isInPlace() ? remade.make(git, false) : Map.of());
    if (plan.head.equals(RewritePlan.AMENDED)) {
      made.put(RewritePlan.AMENDED, git.repo().require("HEAD"));
    }
    String output = "";
    if (needsRebase()) {
      try (Scratch scratch = Scratch.inside(git.repo().layout())) {
        output = rebase(git, made, scratch.file("todo"));
      } catch (IOException e) {
        throw Failure.io("write the list for the rebase", e);
      }
    }
    moveToRemade(git, tips, made);
    if (plan.finalTree != null
        && !TreeListing.between(git.repo(), plan.finalTree, "HEAD").isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "In that order the commits would end with different files, since one takes back what another did.",
          "Choose another order, or squash those commits first.");
    }
    return output;
  }

  private String rebase(GitWriter git, Map<String, String> made, Path file) throws IOException {
    TodoList todo = new TodoList(plan, made);
    List<RewritePlan.NewCommit> toRemake = isInPlace() ? List.of() : plan.remade();
    // If we are killed at the break, whoever continues the rebase gets the branch back as it was.
    String first =
        toRemake.isEmpty()
            ? todo.text(firstPlace())
            : "break\nreset " + git.repo().require("HEAD") + "\n";
    GitCommand command = listing(starting(todo.resolve(firstPlace())), first, file);
    if (!toRemake.isEmpty()) {
      git.run(command);
      made.putAll(remade.make(git, true));
      git.run(
          listing(
              rebase.with("--edit-todo"),
              todo.text(toRemake.get(toRemake.size() - 1).label()),
              file));
      command = rebase.with("--continue");
    }
    Exit<String> exit = git.attempt(command);
    while (!exit.ok() && leavesBranch(git.repo(), todo)) {
      git.run(listing(rebase.with("--edit-todo"), todo.text(null), file));
      // Git would count the commit that is skipped as rewritten, and copy its notes to HEAD.
      Files.deleteIfExists(git.repo().layout().gitDir().resolve("rebase-merge/stopped-sha"));
      command = rebase.with("--skip");
      exit = git.attempt(command);
    }
    return git.outputOf(command, exit);
  }

  private static GitCommand listing(GitCommand command, String todo, Path file) throws IOException {
    return command
        .variable("GIT_SEQUENCE_EDITOR", EDITOR)
        .variable("GIT_AGENT_TODO", Files.writeString(file, todo).toString());
  }

  /**
   * A branch above that conflicts, or that an untracked file is in the way of, must not hold up the
   * rewrite that was asked for. A stop with staged changes alone is a failed hook or signature.
   */
  private static boolean leavesBranch(Repo repo, TodoList todo) {
    String last =
        repo.gitFile("rebase-merge/done").orElse("").lines().reduce("", (earlier, later) -> later);
    return (!repo.status().conflicts().isEmpty() || repo.status().staged().isEmpty())
        && todo.leaveBranchAt(last);
  }

  /** The list could set these branches only by checking out each one's commit. */
  private void moveToRemade(GitWriter git, Map<String, String> tips, Map<String, String> made) {
    StringBuilder updates = new StringBuilder();
    plan.branches.forEach(
        (branch, place) -> {
          if (made.containsKey(place)) {
            String ref = Branches.LOCAL + branch;
            updates
                .append(String.join(" ", "update", ref, made.get(place), tips.get(ref)))
                .append('\n');
          }
        });
    if (!updates.isEmpty()) {
      git.uninterruptible()
          .run(
              GitCommand.of("update-ref", "-m", "rewritten during rebase", "--stdin")
                  .input(updates.toString()));
    }
  }
}
