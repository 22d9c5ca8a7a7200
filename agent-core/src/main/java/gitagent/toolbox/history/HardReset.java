package gitagent.toolbox.history;

import gitagent.loss.InTheWay;
import java.nio.file.Files;
import java.util.stream.Stream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import gitagent.git.Repo;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.tool.Loss;
import gitagent.diff.Listing;
/** What a hard reset overwrites that {@code git status} does not show. */
final class HardReset {
  private HardReset() {}

  /** The untracked and ignored files where the commit's files, or the edited ones, belong. */
static InTheWay inTheWay(Repo repo, String commit, List<String> edited) {
  InTheWay added = InTheWay.ofCommit(repo, commit);
  InTheWay replaced = InTheWay.of(repo, edited.stream().filter(path -> !Files.isRegularFile(repo.root().resolve(path))).toList());
  return new InTheWay(union(added.untracked(), replaced.untracked()), union(added.ignored(), replaced.ignored()));
}

private static List<String> union(List<String> one, List<String> other) {
  return Stream.concat(one.stream(), other.stream()).distinct().toList();
}

/** The edits to files that are marked assume-unchanged. */
static List<Loss> hiddenEdits(Repo repo) {
    Map<String, String> marked = new TreeMap<>();
    Listing.each(
        repo,
        GitCommand.of("ls-files", "-z", "--stage", "-v"),
        record -> {
          if (record.charAt(0) == 'h') {
            marked.put(record.split("\t", 2)[1], record.split(" ", 4)[2]);
          }
        });
    return new TreeMap<>(Blobs.inWorkTree(repo, marked.keySet()))
        .entrySet().stream()
            .filter(file -> !file.getValue().equals(marked.get(file.getKey())))
            .map(
                file ->
                    new Loss(
                        "changes to " + file.getKey() + ", which assume-unchanged hides",
                        "file " + file.getKey() + " " + file.getValue()))
            .toList();
  }
}
