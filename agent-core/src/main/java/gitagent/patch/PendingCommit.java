package gitagent.patch;

import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.ScratchIndex;
import gitagent.git.Status;
import gitagent.host.FileNames;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a commit would record, read without staging anything.
 *
 * @param index whether what is staged goes in
 * @param files the files whose work-tree content goes in, over the index's
 */
public record PendingCommit(boolean index, List<String> files) implements Patch {
  /** Beyond this, paths are picked from the output: git's matching takes paths times files. */
  private static final int MOST_PATHSPECS = 100;

  @Override
  public void read(Repo repo, List<String> options, List<String> paths, PatchVisitor visitor) {
    if (files.isEmpty()) {
      if (index) {
        staged().read(repo, options, paths, visitor);
      }
      return;
    }
    Set<String> fromDisk = new HashSet<>(files);
    Status status = repo.status();
    Set<String> known = new HashSet<>();
    boolean indexDiffers = false;
    for (Status.Change change : status.changes()) {
      if (change.index() != 'D') {
        known.add(change.name());
      }
      // Such a file is the same on disk as in the index, so one diff can cover both parts.
      if (index && change.worktree() == '.' && change.index() != 'D') {
        fromDisk.add(change.name());
      }
      indexDiffers |= change.index() != '.' && !fromDisk.contains(change.name());
    }
    boolean split = index && indexDiffers;
    if (split) {
      // A rename could pair a file of one part with a file of the other, and hide one of them.
      Patch.of(GitCommand.of("diff", "--cached", "--no-renames"), path -> !fromDisk.contains(path))
          .read(repo, options, paths, visitor);
    }
    List<String> unknown =
        files.stream()
            .filter(file -> !known.contains(file))
            .filter(
                file -> Files.exists(FileNames.typed(repo.root(), file), LinkOption.NOFOLLOW_LINKS))
            .toList();
    List<String> limit =
        paths.isEmpty() && fromDisk.size() <= MOST_PATHSPECS ? List.copyOf(fromDisk) : paths;
    GitCommand diff =
        GitCommand.of("diff", LineCount.base(repo))
            .withIf(split || limit.isEmpty(), "--no-renames");
    if (unknown.isEmpty()) {
      new CountedDiff(unused -> diff, fromDisk::contains).read(repo, options, limit, visitor);
      return;
    }
    try (ScratchIndex scratch = ScratchIndex.copyOf(repo)) {
      repo.text(scratch.on(mention(unknown, ObjectFormat.of(repo))));
      new CountedDiff(unused -> scratch.on(diff), fromDisk::contains)
          .read(repo, options, limit, visitor);
    }
  }

  @Override
  public List<FileChange> files(Repo repo) {
    return index && files.isEmpty() ? staged().files(repo) : Patch.super.files(repo);
  }

  private static Patch staged() {
    return new CountedDiff(unused -> GitCommand.of("diff", "--cached"), path -> true);
  }

  /** Puts files in an index as empty and out of date, so a diff reads them from the work tree. */
  private static GitCommand mention(List<String> files, ObjectFormat format) {
    String entry = "100644 " + format.emptyBlob() + "\t";
    return GitCommand.of("update-index", "-z", "--index-info")
        .input(entry + String.join('\0' + entry, files) + '\0');
  }
}
