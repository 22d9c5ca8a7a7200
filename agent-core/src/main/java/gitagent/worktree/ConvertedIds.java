package gitagent.worktree;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The ids that git would give work-tree files, after its filters and line-ending conversion. */
public final class ConvertedIds {
  private ConvertedIds() {}

  /** Directories and absent files have none. */
  public static Map<RepoPath, ObjectId> of(Repo repo, Collection<RepoPath> paths) {
    Map<RepoPath, ObjectId> ids = new HashMap<>();
    List<RepoPath> regular = new ArrayList<>();
    for (RepoPath path : paths) {
      Path file = path.in(repo.root());
      if (Files.isSymbolicLink(file)) {
        try {
          ids.put(path, ObjectFormat.of(repo).blobOf(Files.readSymbolicLink(file).toString()));
        } catch (IOException e) {
          throw Failure.io("read the link " + file, e);
        }
      } else if (Files.isRegularFile(file)) {
        regular.add(path);
      }
    }
    if (!regular.isEmpty()) {
      List<String> names = regular.stream().map(RepoPath::quoted).toList();
      GitCommand hash =
          GitCommand.of("hash-object", "--stdin-paths").input(RawRecords.feed(names, '\n'));
      Iterator<String> hashes = RawRecords.lines(repo, hash).iterator();
      regular.forEach(path -> ids.put(path, ObjectId.of(hashes.next())));
    }
    return ids;
  }
}
