package gitagent.journal.snapshot;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Layout;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Another worktree of this repository, which may be removed and brought back. */
public record LinkedWorktree(Repo repo) {
  /**
   * One that git lists, whether or not its directory is there.
   *
   * @param branch the full, raw name of the branch that it has checked out; empty if none
   */
  public record Listed(Path root, String branch) {}

  /** The linked worktree at a path, unless it is the one that the caller is in. */
  public static Optional<LinkedWorktree> at(Repo own, Path place) {
    if (!Files.isRegularFile(place.resolve(".git"))) {
      return Optional.empty();
    }
    Repo real = own.original();
    try {
      Repo other = Repo.open(real.environment().in(place)).fresh(real.cancellation());
      Layout layout = other.layout();
      boolean linked =
          layout.commonDir().equals(real.layout().commonDir())
              && !layout.gitDir().equals(layout.commonDir());
      return linked && layout.root().equals(place) && !place.equals(real.root())
          ? Optional.of(new LinkedWorktree(other))
          : Optional.empty();
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.NOT_A_REPOSITORY) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** Every worktree, the main one first. */
  public static List<Listed> all(Repo repo) {
    List<Listed> all = new ArrayList<>();
    for (String line :
        RawRecords.of(repo, GitCommand.of("worktree", "list", "--porcelain", "-z"))) {
      String[] field = line.split(" ", 2);
      if (field[0].equals("worktree")) {
        all.add(new Listed(Path.of(RawRecords.text(field[1])), ""));
      } else if (field[0].equals("branch")) {
        all.add(new Listed(all.remove(all.size() - 1).root(), field[1]));
      }
    }
    return all;
  }

  /** The name in a snapshot of the worktree at a path, which must lead through no link. */
  public static PartKey key(Path place) {
    return new PartKey(PartKind.WORKTREE, RawRecords.raw(place.toString()));
  }

  public static Path place(PartKey key) {
    return Path.of(RawRecords.text(key.name()));
  }

  /** Fails if it holds something that a snapshot could not bring back. */
  public void requireSavable() throws IOException {
    CheckoutContents contents = new CheckoutContents(repo);
    if (!contents.repositories().isEmpty()
        || Files.exists(repo.layout().gitDir().resolve("modules"))) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          repo.root()
              + " holds a submodule's or another repository's history, which undo could not bring back"
              + (contents.repositories().isEmpty()
                  ? "."
                  : ": " + Words.list(contents.repositories(), 10) + "."),
          "Push or move that first, then remove the worktree with git itself.");
    }
    WorkTree files = new WorkTree(repo.root());
    long limit = SnapshotLimits.of(repo).file();
    for (RepoPath path : contents.paths()) {
      BasicFileAttributes stat = files.stat(path);
      Path file = files.locate(path);
      // Git would stop half-way at a directory that it cannot empty.
      if (stat == null
          || !files.canSave(path, stat, Long.MAX_VALUE)
          || (stat.isDirectory() && !(Files.isReadable(file) && Files.isWritable(file)))) {
        throw new Failure(
            ErrorCode.SNAPSHOT_FAILED,
            file + " cannot be saved and removed, so the worktree stays.",
            "Move it away or mend its permissions first.");
      } else if (stat.isRegularFile() && stat.size() > limit && contents.isUncommitted(path)) {
        throw new Failure(
            ErrorCode.TOO_LARGE,
            file + " is too large to save, so undo could not bring it back.",
            "Move it away first, or raise the limit in a shell with `git config "
                + SnapshotLimits.FILE_SETTING
                + " SIZE`.");
      }
    }
  }
}
