package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A status with raw names.
 *
 * @param edited tracked paths that differ from HEAD, in the index or the work tree
 * @param intended paths that may have been added with {@code git add -N}
 * @param untracked a wholly untracked directory is one entry
 */
record Dirt(Set<String> edited, Set<String> intended, Set<String> untracked) {
  private static final GitCommand RAW_STATUS =
      GitCommand.of("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal");

  static Dirt of(Repo repo) {
    Status status = repo.status();
    List<String> lines = new ArrayList<>();
    status.changes().forEach(c -> lines.add("" + c.index() + c.worktree() + " " + c.path()));
    status.conflicts().forEach(path -> lines.add("UU " + path));
    status.untracked().forEach(path -> lines.add("?? " + path));
    boolean lossy = lines.stream().anyMatch(Names::isLossy);
    Dirt dirt = new Dirt(new HashSet<>(), new HashSet<>(), new HashSet<>());
    for (String line :
        lossy ? Records.of(repo, RAW_STATUS) : lines.stream().map(Names::raw).toList()) {
      String path = Names.withoutSlash(line.substring(3));
      (line.charAt(0) == '?' ? dirt.untracked : dirt.edited).add(path);
      if (line.charAt(1) == 'A' && line.charAt(0) != 'A' && line.charAt(0) != 'U') {
        dirt.intended.add(path);
      }
    }
    return dirt;
  }
}
