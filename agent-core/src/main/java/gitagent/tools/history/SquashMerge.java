package gitagent.tools.history;

import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.message.Draft;
import gitagent.message.MessageWriter;
import gitagent.parking.Carry;
import gitagent.text.Words;
import gitagent.tools.commit.MakeCommit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brings all that a branch changed into one ordinary commit.
 *
 * <p>Git keeps no note of a squash that stops at conflicts, so nothing could continue or abort it.
 * We leave it as a merge of HEAD with itself. Git drops a parent that it has twice, so whatever
 * ends that merge, plain git too, makes the one ordinary commit.
 */
public record SquashMerge(String commit, String message) implements Action {
  private static final int MOST_READ = 200;

  static Plan plan(Merge merge, @Nullable String given, Context context) {
    Repo repo = merge.repo();
    BranchTip head = new BranchTip(repo);
    String before = head.commit();
    merge.refuseImpossible(head, Merge.FastForward.IF_POSSIBLE);
    String range = before + ".." + merge.commit();
    long count =
        Long.parseLong(repo.text(GitCommand.of("rev-list", "--count", range, "--")).strip());
    List<Commit> oldestFirst =
        repo.log(List.of("-" + MOST_READ, "--topo-order", "--reverse", range));
    String base = repo.text(GitCommand.of("merge-base", before, merge.commit())).strip();
    Draft draft =
        given != null
            ? new Draft(given, List.of())
            : MessageWriter.forSquash(context, base, oldestFirst);
    String what =
        Words.count(count, "commit")
            + " of "
            + merge.name()
            + " into one new commit on "
            + head.name();
    Step step =
        Step.of("Squash " + what, new SquashMerge(merge.commit(), draft.message()))
            .detailed(BranchTip.listing(oldestFirst, count) + "\n\nMessage:\n" + draft.message())
            .owning("Message:")
            .saying(draft.message());
    return Plan.of(
            Carry.around(step, "merge", repo),
            (after, output) ->
                BranchTip.outcome(
                    after,
                    Outcome.of("Squashed " + what + ".")
                        .with("merged", merge.name())
                        .with("fast_forward", false)
                        .with("commits", count)
                        .with("message", draft.message())
                        .with(
                            "files",
                            RepoPath.names(TreeListing.between(after, before, "HEAD").keySet()))))
        .warning(draft.warnings())
        .pinning("message", draft.message());
  }

  /** The message of the squash that has stopped at conflicts, if one has. */
  public static Optional<String> stoppedMessage(Repo repo) {
    return repo.gitFile("MERGE_HEAD")
        .filter(merged -> merged.equals(repo.status().head()))
        .flatMap(merged -> repo.gitFile("MERGE_MSG"));
  }

  /** Spelt out, since git refuses a squash beside what merge.ff or mergeOptions may ask for. */
  private GitCommand merging() {
    return GitCommand.of(
        "merge",
        "--squash",
        "--ff",
        "--no-commit",
        "--no-autostash",
        "--no-rerere-autoupdate",
        commit);
  }

  private GitCommand committing() {
    return GitCommand.of("commit", "-q", "--cleanup=whitespace", "--file=-").input(message);
  }

  @Override
  public List<String> commands() {
    return List.of(merging().display(), committing().display());
  }

  @Override
  public String apply(GitWriter git) {
    try {
      git.run(merging());
    } catch (Failure failure) {
      Repo stopped = git.uninterruptible().repo();
      if (!stopped.status().conflicts().isEmpty()) {
        noteAsMerge(stopped);
      }
      throw failure;
    }
    if (git.repo().status().staged().isEmpty()) {
      // This only removes the message that git has prepared.
      git.run(GitCommand.of("reset", "-q", "--merge"));
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          new BranchTip(git.repo()).name()
              + " already has all of those changes, so the new commit would be empty.",
          "show_commit_log shows what the branch has.");
    }
    return new MakeCommit(null, committing()).apply(git);
  }

  private void noteAsMerge(Repo repo) {
    Path gitDir = repo.layout().gitDir();
    try {
      Files.deleteIfExists(gitDir.resolve("SQUASH_MSG"));
      Files.writeString(gitDir.resolve("MERGE_MSG"), message + "\n");
      Files.writeString(gitDir.resolve("MERGE_MODE"), "");
      Files.writeString(gitDir.resolve("MERGE_HEAD"), repo.require("HEAD") + "\n");
    } catch (IOException e) {
      throw Failure.io("note the merge in " + gitDir, e);
    }
  }
}
