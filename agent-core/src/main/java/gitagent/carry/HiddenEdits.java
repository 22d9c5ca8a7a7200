package gitagent.carry;

import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tool.Loss;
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
    Map<String, String> marked = new HashMap<>();
    repo.each(
        GitCommand.of("ls-files", "-z", "--stage", "-v"),
        record -> {
          if (record.charAt(0) == 'h') {
            marked.put(record.split("\t", 2)[1], record.split(" ", 4)[2]);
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
                    "changes to " + file.getKey() + ", which assume-unchanged hides",
                    "file " + file.getKey() + " " + file.getValue()))
        .toList();
  }
}
