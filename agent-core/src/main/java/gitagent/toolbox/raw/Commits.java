package gitagent.toolbox.raw;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.loss.Losses;
import gitagent.parking.HiddenEdits;
import gitagent.text.Words;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Step;
import gitagent.toolbox.conflict.Skip;
import gitagent.toolbox.history.Rebase;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The subcommands that make commits. Each says what it means, so gates and policy apply. */
final class Commits {
  private static final String SEQUENCE = " --continue --abort -S|--gpg-sign? --signoff ";

  private Commits() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "commit" ->
          new Rule(
              """
              -m|--message= -a|--all -o|--only -i|--include --amend --no-edit --author= --date=
              --reset-author -s|--signoff -S|--gpg-sign? --allow-empty -q|--quiet --fixup= --squash=
              -C|--reuse-message= --cleanup=
              """,
              "-n -F -t -p --no-post-rewrite",
              false,
              Commits::commit);
      case "merge" ->
          Rule.closed(
              SEQUENCE
                  + "--ff --no-ff --ff-only --squash --no-commit --no-edit -m|--message= -q|--quiet"
                  + " -X|--strategy-option= --allow-unrelated-histories --log --stat --no-stat",
              Commits::sequence);
      case "cherry-pick", "revert" ->
          Rule.closed(
              SEQUENCE
                  + "--skip -n|--no-commit -m|--mainline= -x -s --no-edit --allow-empty"
                  + " -X|--strategy-option=",
              Commits::sequence);
      case "rebase" ->
          Rule.closed(
              SEQUENCE
                  + "--skip --onto= -i|--interactive --autosquash -r|--rebase-merges? -q|--quiet"
                  + " -X|--strategy-option= --committer-date-is-author-date",
              Commits::sequence);
      default -> null;
    };
  }

  private static Plan commit(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    boolean amends = line.has("--amend");
    String message =
        line.has("-m")
            ? String.join("\n\n", line.values("-m"))
            : line.value("-C")
                .map(repo::commit)
                .map(source -> (source.subject() + "\n\n" + source.body()).strip())
                .orElse(null);
    if (message == null
        && !line.has("--amend", "--fixup", "--squash")
        && repo.operation().isEmpty()) {
      throw line.usage("-m and a message; commit_changes can write one");
    }
    List<String> paths = run.pathspecs().fromRoot(line.all());
    Effects effects = new Effects(repo);
    boolean index = line.has("--include") || (paths.isEmpty() && !line.has("--only"));
    Set<String> files = new TreeSet<>(paths.isEmpty() ? Set.of() : effects.changedAmong(paths));
    if (line.has("--all")) {
      files.addAll(repo.status().unstaged());
      files.addAll(repo.status().conflicts());
    }
    Set<String> all = new TreeSet<>(files);
    all.addAll(index ? repo.status().staged() : List.of());
    if (all.isEmpty() && !line.has("--amend", "--allow-empty") && isIdle(run)) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT, "Nothing is staged.", "Stage files, or use commit_changes.");
    }
    Step step =
        Step.git(
                amends ? "Amend the last commit" : "Commit on " + run.branch().orElse("HEAD"),
                line.start().withIf(!paths.isEmpty(), "--").with(paths))
            .meaning(new Intent.Commits(message, index, List.copyOf(files)))
            .showing(all.stream().map(file -> "commits " + file).toList())
            .detailed(run.forecast() == null ? Words.list(all, 20) : "");
    if (amends) {
      Commit last = repo.commit("HEAD");
      step = step.losing(effects.pushed(last.hash(), last.parents()));
      step = run.branch().map(Intent.Rewrites::new).map(step::meaning).orElse(step);
    }
    return run.change(step);
  }

  private static boolean isIdle(Run run) {
    return run.forecast() == null && run.repo().operation().isEmpty();
  }

  private static Plan sequence(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    line.atMostOneOf("--continue", "--abort", "--skip");
    if (line.has("--continue", "--abort", "--skip")) {
      return resume(run);
    }
    run.requireNoOperation();
    // A merge that fails resets hard, which takes the edits that status does not show.
    if (run.forecast() == null
        && (repo.status().hasTrackedChanges() || !HiddenEdits.in(repo).ids().isEmpty())) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "git " + line.name() + " through run_git needs a work tree without edits.",
          "merge_branch, rebase_branch, cherry_pick and revert_commit carry edits across; or use"
              + " stash_push first.");
    }
    return switch (line.name()) {
      case "merge" -> merge(run);
      case "rebase" -> rebase(run);
      default -> pick(run);
    };
  }

  private static Plan resume(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    if (repo.operation().filter(operation -> operation.id().equals(line.name())).isEmpty()) {
      throw new Failure(
          ErrorCode.NO_OPERATION,
          "No " + line.name() + " is under way.",
          "git_status shows what is.");
    }
    if (!line.has("--skip")) {
      return run.handTo(line.has("--abort") ? "abort_operation" : "continue_operation");
    }
    return Skip.plan(repo, repo.operation().orElseThrow());
  }

  private static Plan merge(Run run) {
    Line line = run.line();
    List<String> names = line.names(1, Integer.MAX_VALUE, "a branch or commit");
    Step step = Step.git("Merge " + Words.list(names, 5), line.start().with(names));
    for (String name : names) {
      step = new Effects(run.repo()).checkingOut(step, run.commit(name));
    }
    return run.change(advancing(run, step, List.of()));
  }

  private static Step advancing(Run run, Step step, List<String> picked) {
    return step.meaning(new Intent.Advances(run.branch().orElse("HEAD"), picked));
  }

  private static Plan pick(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    List<String> names = line.names(1, Integer.MAX_VALUE, "a commit or a range");
    List<Commit> commits = repo.log(Stream.concat(Stream.of("--no-walk"), names.stream()).toList());
    boolean reverts = line.name().equals("revert");
    Step step =
        Step.git(
                (reverts ? "Revert " : "Copy ") + Words.count(commits.size(), "commit"),
                line.start().with(names))
            .detailed(Words.list(commits.stream().map(Commit::oneLine).toList(), 20));
    Set<String> bounds = new LinkedHashSet<>(List.of(repo.require("HEAD")));
    commits.forEach(commit -> bounds.addAll(commit.parents()));
    List<String> hashes = commits.stream().map(Commit::hash).toList();
    bounds.addAll(hashes);
    step = new Effects(repo).roaming(step, List.copyOf(bounds));
    return run.change(advancing(run, step, reverts ? List.of() : hashes));
  }

  private static Plan rebase(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    if (line.has("--interactive") && !line.has("--autosquash")) {
      throw Line.refusal(
          "An interactive rebase needs an editor.",
          "Use squash_commits, reword_commit or drop_commit, or add --autosquash.");
    }
    List<String> names = line.names(1, 2, "the commit to rebase onto");
    String upstream = run.commit(names.get(0));
    String onto = line.value("--onto").map(run::commit).orElse(upstream);
    String branch =
        names.size() == 2 ? Refs.branchName(run, names.get(1)) : run.branch().orElse("HEAD");
    String ref = Effects.HEADS + branch;
    String tip = run.commit(repo.refs().containsKey(ref) ? ref : branch);
    // rebase.updateRefs would rewrite other branches, which the preview does not show.
    GitCommand command =
        line.start()
            .withIf(repo.config("rebase.updaterefs").isPresent(), "--no-update-refs")
            .with(names);
    Effects effects = new Effects(repo);
    Step step =
        Step.git("Rebase " + branch + " onto " + repo.commit(onto).oneLine(), command)
            .meaning(new Intent.Rewrites(branch))
            .losing(effects.pushed(tip, List.of(onto)))
            .losing(effects.leavingHead(List.of(tip)))
            .losing(
                Rebase.mergesAmong(repo.log(List.of("--merges", tip, "^" + upstream, "^" + onto))));
    Exit<String> fork = repo.attempt(GitCommand.of("merge-base", upstream, tip));
    if (fork.ok()) {
      // With --onto, the commits up to the fork are not replayed.
      step = step.losing(Losses.commits(repo, fork.out().strip(), List.of(ref), List.of(onto)));
    }
    return run.change(effects.roaming(step, List.of(repo.require("HEAD"), tip, upstream, onto)));
  }
}
