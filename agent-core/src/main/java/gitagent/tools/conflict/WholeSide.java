package gitagent.tools.conflict;

import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.parking.LineEndings;
import gitagent.patch.FileDiff;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Resolves a conflict with one side's whole file, or with its absence. */
final class WholeSide {
  private WholeSide() {}

  /**
   * The step that does it.
   *
   * @param whose the side in words
   */
  static Step step(Repo repo, Conflict conflict, boolean ours, String whose) {
    Blob blob = conflict.side(ours);
    String path = conflict.path();
    boolean directory = Files.isDirectory(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS);
    if (blob == null) {
      // A directory here is a submodule's, and its files are not ours to remove.
      return Step.git(
          "Resolve " + path + " by deleting it, as in " + whose,
          directory
              ? GitCommand.of("update-index", "--force-remove", "--", path)
              : GitCommand.of("rm", "-q", "-f").paths(List.of(path)));
    }
    String words = "Resolve " + path + " by taking the whole file from " + whose;
    if (blob.isSubmodule()) {
      return Step.git(
          words, GitCommand.of("update-index", "--cacheinfo", blob.mode(), blob.id().hex(), path));
    }
    if (directory) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "A directory stands at " + path + ".",
          "Move it away, then try again.");
    }
    VersionText taken = VersionText.of(repo, blob, ShowConflicts.MOST_BYTES * 8);
    Optional<VersionText> current = VersionText.of(repo, path, ShowConflicts.MOST_BYTES * 8);
    boolean readable =
        Stream.concat(Stream.of(taken), current.stream()).noneMatch(e -> e.binary() || e.cut());
    String before = current.map(VersionText::text).orElse("");
    return Step.git(
            words,
            GitCommand.of("checkout", "-q", ours ? "--ours" : "--theirs").paths(List.of(path)),
            ResolveConflict.stage(path))
        .detailed(
            readable
                ? FileDiff.of(repo, path, before, LineEndings.like(before, taken.text()))
                : "");
  }
}
