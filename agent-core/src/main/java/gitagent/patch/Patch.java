package gitagent.patch;

import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A change whose lines can be streamed: commits that exist, or one that is yet to be made. */
public interface Patch {
  /**
   * Streams the patch.
   *
   * @param options for {@code git diff}, such as {@code -U0}
   * @param paths the files to keep to; empty for all
   */
  void read(Repo repo, List<String> options, List<String> paths, PatchVisitor visitor);

  /** The files alone, for when their lines do not matter. */
  default List<FileChange> files(Repo repo) {
    return FileList.of(this, repo);
  }

  /** The hunks that a diff shows, at or below these paths, up to so many. */
  default List<NamedHunk> hunks(Repo repo, List<String> paths, int most) {
    List<NamedHunk> hunks = new ArrayList<>();
    read(
        repo,
        List.of(),
        paths,
        new HunkReader(
            (file, found) -> found.stream().limit(most - hunks.size()).forEach(hunks::add),
            () -> hunks.size() < most));
    return hunks;
  }

  /** The patch of each commit that these arguments of {@code git log} list. */
  static Patch ofLog(List<String> revisions) {
    return of(PatchParser.log(PatchParser.COMMIT + "%H").with(revisions), path -> true);
  }

  /** The patches of these commits as one change, without saying which commit a file is in. */
  static Patch ofCommits(List<String> commits) {
    return of(PatchParser.logOf(commits), path -> true);
  }

  /** What changes between two commits. A null base stands for nothing at all. */
  static Patch between(@Nullable String base, String tip) {
    return new CountedDiff(
        repo -> GitCommand.of("diff", ObjectFormat.orEmptyTree(repo, base), tip), path -> true);
  }

  /** The wanted files of a diff or log command, which is given without its paths. */
  static Patch of(GitCommand command, Predicate<String> wanted) {
    return (repo, options, paths, visitor) ->
        repo.read(
            PatchParser.command(command.with(options), "-p").paths(paths),
            out -> PatchParser.parse(out, wanted, visitor));
  }
}
