package gitagent.tools.part;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.patch.Excerpt;
import gitagent.patch.HunkReader;
import gitagent.patch.NamedHunk;
import gitagent.patch.Patch;
import java.util.List;

/** The ids of hunks in a result, as many as leave room for the diff itself. */
public final class HunkListing {
  private static final int MOST = 150;

  private int room = MOST;
  private boolean cut;

  /** The hunks of a diff command, which is given without its paths. */
  public List<ObjectNode> of(Repo repo, GitCommand diff, List<String> paths) {
    return listed(Patch.of(diff, path -> true).hunks(repo, paths, room + 1));
  }

  public List<ObjectNode> ofWork(Repo repo, boolean staged, List<String> paths) {
    return listed(
        staged
            ? WorkHunks.staged(repo, paths, room + 1)
            : WorkHunks.unstaged(repo, paths, room + 1));
  }

  public List<ObjectNode> ofUntracked(Repo repo, List<RepoPath> files) {
    return listed(
        files.stream()
            .limit(Excerpt.MOST_FILES)
            .flatMap(path -> HunkReader.ofUntracked(repo, path).stream())
            .toList());
  }

  private List<ObjectNode> listed(List<NamedHunk> hunks) {
    List<ObjectNode> listed = hunks.stream().limit(room).map(NamedHunk::toJson).toList();
    cut |= hunks.size() > room;
    room -= listed.size();
    return listed;
  }

  public List<String> warnings() {
    return cut
        ? List.of(
            "Only "
                + MOST
                + " hunks have their ids listed. Name fewer files in paths to get the rest.")
        : List.of();
  }
}
