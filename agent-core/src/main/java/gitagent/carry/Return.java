package gitagent.carry;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Brings parked work back. It can be run again after being cut off at any point. */
final class Return {
  private final Parked parked;
  private final GitWriter git;
  private final Repo repo;
  private final WorkFiles work;

  Return(Parked parked, GitWriter git) {
    this.parked = parked;
    this.git = git;
    repo = git.repo();
    work = new WorkFiles(repo.root());
  }

  void run() throws IOException {
    Path pack = parked.directory.resolve(Parked.PACK);
    git.run(GitCommand.of("unpack-objects", "-q").input(in -> Files.copy(pack, in)));
    Set<String> paths = Set.copyOf(parked.paths());
    Map<String, Blob> head = Blobs.inTree(repo, repo.status().head(), paths);
    refuseNewerEdits(head);
    List<ParkedFile> plain = new ArrayList<>();
    List<ParkedFile> contested = new ArrayList<>();
    for (ParkedFile file : parked.files) {
      boolean untouched =
          Objects.equals(file.head(), head.get(file.path()))
              && (file.copy() == null || paths.containsAll(work.inTheWay(file.path())));
      (untouched ? plain : contested).add(file);
    }
    Optional<Failure> conflict =
        contested.isEmpty() ? Optional.empty() : new Remerge(parked, contested, git).run();
    restore(plain);
    work.prune(parked.absentDirectories);
    Parked.erase(parked.directory);
    if (conflict.isPresent()) {
      throw conflict.get();
    }
  }

  /** Fails if a parked path holds anything that is neither HEAD's nor the parked work itself. */
  private void refuseNewerEdits(Map<String, Blob> head) throws IOException {
    Set<String> staged = Set.copyOf(repo.status().staged());
    Set<String> unstaged = Set.copyOf(repo.status().unstaged());
    Map<String, Blobs.Entry> index =
        staged.isEmpty() ? Map.of() : Blobs.inIndex(repo, UnaryOperator.identity(), staged);
    List<String> newer = new ArrayList<>();
    for (ParkedFile file : parked.files) {
      String path = file.path();
      Blobs.Entry entry = index.get(path);
      Blob committed = head.get(path);
      boolean restaged =
          staged.contains(path)
              && !Objects.equals(entry == null ? null : entry.blob(), file.index());
      boolean suspect = unstaged.contains(path) || staged.contains(path) || committed == null;
      if (restaged
          || (suspect
              && work.has(path)
              && !work.holds(file, parked.directory)
              && !hasBytesOf(committed, path))) {
        newer.add(path);
      }
    }
    if (!newer.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "The parked work stays parked, since it would overwrite newer edits to "
              + Words.list(newer, 10)
              + ".",
          "Commit or stash those, then continue_operation brings it back.");
    }
  }

  /** Attributes can make git call a file modified straight after checking it out. */
  private boolean hasBytesOf(@Nullable Blob blob, String path) {
    return blob != null
        && repo.attempt(GitCommand.of("hash-object", "--no-filters", "--", path))
            .out()
            .strip()
            .equals(blob.id());
  }

  /** Files first and the index last, the reverse of parking. */
  private void restore(List<ParkedFile> files) throws IOException {
    for (ParkedFile file : files) {
      if (file.copy() == null) {
        work.delete(file.path());
      }
    }
    for (ParkedFile file : files) {
      if (file.copy() != null) {
        work.put(file, parked.directory.resolve(file.copy()));
      }
    }
    git.run(Parked.setInIndex(files, ParkedFile::staged, repo));
    intend(files.stream().filter(ParkedFile::intentToAdd).map(ParkedFile::path).toList());
    for (String flag : List.of("--assume-unchanged", "--skip-worktree")) {
      List<String> flagged =
          files.stream().filter(f -> f.flags().contains(flag)).map(ParkedFile::path).toList();
      if (!flagged.isEmpty()) {
        git.run(
            GitCommand.of("update-index", flag, "-z", "--stdin").input(Blobs.separated(flagged)));
      }
    }
    git.attempt(GitCommand.of("update-index", "-q", "--unmerged", "--refresh"));
  }

  /** Git marks only a file that exists, so one that was deleted since is there for a moment. */
  private void intend(List<String> paths) throws IOException {
    List<String> present = new ArrayList<>(paths.stream().filter(work::has).toList());
    List<String> made = new ArrayList<>();
    for (String path : paths) {
      Path file = repo.root().resolve(path);
      if (work.blockerAbove(path).isEmpty() && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectories(file.getParent());
        Files.createFile(file);
        made.add(path);
      }
    }
    present.addAll(made);
    if (!present.isEmpty()) {
      git.run(GitCommand.of("add", "--intent-to-add", "--force", "--sparse").manyPaths(present));
    }
    for (String path : made) {
      work.delete(path);
    }
  }
}
