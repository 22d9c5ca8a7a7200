package gitagent.tools.raw;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.ShallowClone;
import gitagent.git.SharedName;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tools.commit.HookEdits;
import gitagent.tools.conflict.Skip;
import gitagent.tools.remote.LatestTip;
import gitagent.tools.rewrite.Trailers;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The subcommands that make commits. */
final class CommitRules {
  private static final String SEQUENCE = " --continue --abort -S|--gpg-sign? --signoff ";

  private CommitRules() {}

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
              CommitRules::commit);
      case "merge" ->
          Rule.closed(
              SEQUENCE
                  + "--ff --no-ff --ff-only --squash --no-commit --no-edit -m|--message= -q|--quiet"
                  + " -X|--strategy-option= --allow-unrelated-histories --log --stat --no-stat",
              CommitRules::sequence);
      case "cherry-pick", "revert" ->
          Rule.closed(
              SEQUENCE
                  + "--skip -n|--no-commit -m|--mainline= -x -s --no-edit --allow-empty"
                  + " -X|--strategy-option=",
              CommitRules::sequence);
      case "rebase" ->
          Rule.closed(
              SEQUENCE
                  + "--skip --onto= -i|--interactive --autosquash -r|--rebase-merges? -q|--quiet"
                  + " -X|--strategy-option= --committer-date-is-author-date",
              CommitRules::sequence);
      default -> null;
    };
  }

  private static Plan commit(RawCall run) {
    GitLine line = run.line();
    Repo repo = run.repo();
    boolean amends = line.has("--amend");
    String message =
        line.has("-m")
            ? String.join("\n\n", line.values("-m"))
            : line.value("-C").map(repo::commit).map(Commit::message).orElse(null);
    if (message == null
        && !line.has("--amend", "--fixup", "--squash")
        && repo.operation().isEmpty()) {
      throw line.usage("-m and a message, since no editor opens here");
    }
    List<String> paths = run.pathspecs().fromRoot(line.all());
    boolean fromFiles = line.has("--all") || !paths.isEmpty();
    if ((fromFiles ? !repo.status().hasTrackedChanges() : repo.status().staged().isEmpty())
        && !line.has("--amend", "--allow-empty")
        && repo.operation().isEmpty()) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT, "Nothing is staged.", "Stage files, or use commit_changes.");
    }
    // An amend that names a message of its own would drop a Change-Id, and a hook then makes
    // another.
    List<String> trailers =
        amends && message != null && line.has("-m")
            ? Trailers.missing(repo, message, List.of(repo.commit("HEAD")))
            : List.of();
    Action commit =
        Action.git(
            line.start()
                .with(trailers.stream().map("--trailer="::concat).toList())
                .withIf(!paths.isEmpty(), "--")
                .with(paths));
    return run.change(
        Step.of(
                amends ? "Amend the last commit" : "Commit on " + repo.branch().orElse("HEAD"),
                paths.isEmpty() ? commit : new HookEdits.Staged(commit))
            .saying(message)
            .tried(Trial.WHOLE.with(run.matchesOf(paths))));
  }

  private static Plan sequence(RawCall run) {
    GitLine line = run.line();
    Repo repo = run.repo();
    line.atMostOneOf("--continue", "--abort", "--skip");
    if (line.has("--continue", "--abort", "--skip")) {
      return resume(run);
    }
    run.requireNoOperation();
    line.operands().forEach(word -> SharedName.refuse(repo, word));
    line.value("--onto").ifPresent(word -> SharedName.refuse(repo, word));
    // A stop at conflicts would mix the edits with what git merges.
    if (repo.status().hasTrackedChanges() && !canCarry(run)) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "This git " + line.name() + " needs a work tree without edits.",
          run.context().request().typed().startsWith("git ")
              ? "Say \"stash\" first, and \"pop the stash\" afterwards."
              : "merge_branch, rebase_branch, cherry_pick and revert_commit carry edits across; or use stash_push first.");
    }
    return switch (line.name()) {
      case "merge" -> merge(run);
      case "rebase" -> rebase(run);
      default -> pick(run);
    };
  }

  /**
   * A person is offered the carrying in the same confirmation. The command must end with a clean
   * work tree on the same branch, or the edits would come back among its own.
   */
  private static boolean canCarry(RawCall run) {
    GitLine line = run.line();
    return !run.context().request().typed().isEmpty()
        && !line.has("--no-commit", "--squash")
        && !(line.name().equals("rebase") && line.all().size() > 1)
        && run.repo()
            .config("branch." + run.repo().branch().orElse("") + ".mergeoptions")
            .isEmpty();
  }

  private static Plan carrying(RawCall run, Step step) {
    Repo repo = run.repo();
    return run.change(
        repo.status().hasTrackedChanges() ? Carry.around(step, run.line().name(), repo) : step);
  }

  private static Plan resume(RawCall run) {
    GitLine line = run.line();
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

  private static Plan merge(RawCall run) {
    List<String> names = run.line().names(1, Integer.MAX_VALUE, "a branch or commit");
    List<LatestTip> latest = run.latest(names.stream().filter(name -> !name.equals("-")).toList());
    latest.forEach(LatestTip::require);
    return LatestTip.before(
        latest,
        carrying(run, Step.git("Merge " + Words.list(names, 5), run.line().start().with(names))));
  }

  private static Plan pick(RawCall run) {
    GitLine line = run.line();
    Repo repo = run.repo();
    List<String> names = line.names(1, Integer.MAX_VALUE, "a commit or a range");
    // What is reverted is in this history already, so a newer tip cannot be what was meant.
    List<LatestTip> latest = line.name().equals("revert") ? List.of() : run.latest(names);
    Stream<String> revisions =
        latest.isEmpty() ? names.stream() : latest.stream().map(LatestTip::revision);
    List<Commit> commits = repo.log(Stream.concat(Stream.of("--no-walk"), revisions).toList());

    ShallowClone.requireParents(repo, commits);
    return LatestTip.before(
        latest,
        carrying(
            run,
            Step.git(
                    (line.name().equals("revert") ? "Revert " : "Copy ")
                        + Words.count(commits.size(), "commit"),
                    line.start().with(names))
                .detailed(Words.list(commits.stream().map(Commit::oneLine).toList(), 20))));
  }

  private static Plan rebase(RawCall run) {
    GitLine line = run.line();
    Repo repo = run.repo();
    if (line.has("--interactive") && !line.has("--autosquash")) {
      throw GitLine.refusal(
          "An interactive rebase needs an editor.",
          "Use squash_commits, reword_commit or drop_commit, or add --autosquash.");
    }
    List<String> names = line.names(1, 2, "the commit to rebase onto");
    String onto = line.value("--onto").orElse(names.get(0));
    String branch = names.size() == 2 ? names.get(1) : repo.branch().orElse("HEAD");
    GitCommand command = line.start().with(names);
    LatestTip latest = LatestTip.of(repo, onto.equals("-") ? "@{-1}" : onto);
    return latest.before(
        carrying(
            run,
            Step.git(
                "Rebase " + branch + " onto " + repo.commit(latest.revision()).oneLine(),
                command)));
  }
}
