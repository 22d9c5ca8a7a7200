package gitagent.parking;

import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tool.Loss;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Edits to files marked assume-unchanged. Status does not show them, and a hard reset or an aborted
 * rebase overwrites them.
 *
 * @param ids the id of each file's content, by path
 */
public record HiddenEdits(Map<String, String> ids) {
  public static HiddenEdits in(Repo repo) {
    return among(repo, List.of(), "h");
  }

  /** With those to skip-worktree files, which a checkout of paths from a commit overwrites too. */
  public static HiddenEdits withSkipped(Repo repo, List<String> pathspecs) {
    return among(repo, pathspecs, "hsS");
  }

  public static HiddenEdits in(Repo repo, List<String> pathspecs) {
    return among(repo, pathspecs, "h");
  }

  private static HiddenEdits among(Repo repo, List<String> pathspecs, String tags) {
    Map<String, String> marked = new HashMap<>();
    repo.each(
        GitCommand.of("ls-files", "-z", "--stage", "-v", "--").with(pathspecs),
        record -> {
          if (tags.indexOf(record.charAt(0)) >= 0) {
            String path = record.split("\t", 2)[1];
            // A sparse checkout marks many more files than it has.
            if (Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS)) {
              marked.put(path, record.split(" ", 4)[2]);
            }
          }
        });
    Map<String, String> edited = new TreeMap<>(Blobs.inWorkTree(repo, marked.keySet()));
    edited.entrySet().removeIf(file -> file.getValue().equals(marked.get(file.getKey())));
    return new HiddenEdits(edited);
  }

  public List<Loss> losses() {
    return ids.entrySet().stream()
        .map(
            file ->
                new Loss(
                    "changes to " + file.getKey() + ", which status is told to hide",
                    "file " + file.getKey() + " " + file.getValue()))
        .toList();
  }
}
