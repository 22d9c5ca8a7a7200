package gitagent.tools.branch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A local branch, as a change to several of them needs to know it.
 *
 * @param upstream the full name of the ref that it tracks; empty if there is none
 * @param worktree where it is checked out; empty if nowhere
 */
public record LocalBranch(String name, String tip, String upstream, String worktree) {
  /** Those that pass some options of {@code git for-each-ref}, in name order. */
  public static List<LocalBranch> all(Repo repo, List<String> filters) {
    GitCommand list =
        GitCommand.of(
            "for-each-ref",
            "--format=%(refname:strip=2) %(objectname) %(upstream) %(worktreepath)%00");
    List<LocalBranch> all = new ArrayList<>();
    for (String record : repo.records(list.with(filters).with("refs/heads"))) {
      String[] fields = record.replaceFirst("^\n", "").split(" ", 4);
      if (fields.length == 4) {
        all.add(
            new LocalBranch(
                fields[0],
                fields[1],
                fields[2],
                fields[3].isEmpty() ? rebasedIn(repo, fields[0]) : fields[3]));
      }
    }
    return all;
  }

  /** Git lists no worktree for a branch while it is being rebased there, since HEAD is detached. */
  private static String rebasedIn(Repo repo, String name) {
    Path common = repo.layout().commonDir();
    try {
      List<Path> gitDirs = new ArrayList<>(PrivateFiles.list(common.resolve("worktrees")));
      gitDirs.add(common);
      for (Path gitDir : gitDirs) {
        Path note = gitDir.resolve("rebase-merge/head-name");
        if (Files.exists(note)
            && Files.readString(note, ISO_8859_1)
                .strip()
                .equals(RawRecords.raw(Branches.LOCAL + name))) {
          return gitDir.toString();
        }
      }
      return "";
    } catch (IOException e) {
      throw Failure.io("read the list of worktrees", e);
    }
  }
}
