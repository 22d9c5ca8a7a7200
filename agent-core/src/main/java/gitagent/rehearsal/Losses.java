package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.contract.Loss;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.ObjectId;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.Transition;
import gitagent.journal.Journal;
import gitagent.patch.Patch;
import gitagent.patch.PatchVisitor;
import gitagent.text.Words;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The one place that says what a step loses: content that was in a file, the index, a stash or a
 * reachable commit before it, and is in none of them after.
 */
final class Losses {
  private Losses() {}

  /**
   * The losses of a step, which fails if one of them could not be saved.
   *
   * @param meantToDrop whether the tool rates the step destructive, so that a stash or commit which
   *     it removes is named even if its changes happen to be elsewhere too
   */
  static List<Loss> of(
      Difference difference, Effect effect, UncommittedWork work, boolean meantToDrop)
      throws IOException {
    requireSavable(difference, effect, work);
    Versions versions = new Versions(difference, effect);
    List<Loss> losses = new ArrayList<>(new FileLosses(difference, effect, work, versions).all());
    for (Stash stash : difference.before.stashes()) {
      if (!effect.stashes().to().contains(ObjectId.of(stash.hash()))) {

        boolean applied =
            !effect.files().isEmpty()
                || !effect.index().isEmpty()
                || difference.before.operation().equals(Optional.of(Operation.STASH_POP));
        if (meantToDrop || !(applied || versions.allLiveOn(versions.inStash(stash.hash())))) {
          losses.add(ofStash(stash, difference.repo));
        }
      }
    }
    effect
        .refs()
        .forEach(
            (ref, move) -> {
              if (ref.startsWith("refs/tags/")
                  && move.from().isPresent()
                  && move.to().isPresent()) {
                ObjectId old = move.from().get();
                losses.add(
                    new Loss(
                        "the tag " + ref.substring("refs/tags/".length()) + " at " + old.brief(),
                        ref + " " + old));
              }
            });
    losses.addAll(new CommitLosses(difference, effect, work, versions).all(meantToDrop));
    return losses;
  }

  private static Loss ofStash(Stash stash, Repo repo) {
    List<String> files = new ArrayList<>();
    PatchVisitor names =
        file ->
            files.add(
                file.path()
                    + (file.binary()
                        ? ""
                        : " +" + file.added() + " -" + file.removed() + " lines"));
    Patch.between(stash.hash() + "^", stash.hash()).read(repo, List.of("-U0"), List.of(), names);
    repo.resolve(stash.hash() + "^3")
        .ifPresent(
            untracked ->
                Patch.between(null, untracked).read(repo, List.of("-U0"), List.of(), names));
    return new Loss(
        stash.name() + " \"" + stash.message() + "\" (" + Words.list(files, 10) + ")",
        "stash " + stash.hash());
  }

  private static void requireSavable(Difference difference, Effect effect, UncommittedWork work)
      throws IOException {
    long limit = Journal.of(difference.repo.original()).fileLimit();
    for (Map.Entry<RepoPath, Transition<FileState>> file : effect.files().entrySet()) {
      RepoPath path = file.getKey();
      FileState was = file.getValue().from();
      if (was.is(FileState.Kind.UNSAVED)) {
        throw new Failure(
            ErrorCode.SNAPSHOT_FAILED,
            "This would replace " + path + ", which cannot be read and saved.",
            "Move it away first.");
      } else if (was.is(FileState.Kind.FILE)
          && work.isUncommitted(path)
          && Files.size(difference.earlier.locate(path)) > limit) {
        throw new Failure(
            ErrorCode.TOO_LARGE,
            "This would replace "
                + path
                + ", which is too large to save, so undo could not bring it back.",
            "Move it away first, or raise the limit in a shell with `git config agent.snapshotFileLimit SIZE`.");
      }
    }
  }
}
