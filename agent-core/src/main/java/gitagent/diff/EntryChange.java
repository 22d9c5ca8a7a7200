package gitagent.diff;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One path of a raw diff. Where a side lacks the path, its mode and id are zeros. */
public record EntryChange(String path, Entry before, Entry after) {
  /** What a tree or the index holds at a path. */
  public record Entry(String mode, String id) {
    public boolean exists() {
      return !mode.equals("000000");
    }

    /** A line for {@code git update-index -z --index-info}, which removes an absent entry. */
    public String indexInfo(String path) {
      return mode + " " + id + "\t" + path + "\0";
    }
  }

  /** From one commit or tree to another. */
  public static Map<String, EntryChange> between(
      Repo repo, String from, String to, Predicate<String> wanted) {
    return of(repo, GitCommand.of("diff-tree", "-r"), List.of(from, to), wanted);
  }

  /** From a commit or tree to the index, where a file that is only intended counts as absent. */
  public static Map<String, EntryChange> toIndex(Repo repo, String from, Predicate<String> wanted) {
    GitCommand diff = GitCommand.of("diff-index", "--cached", "--ita-invisible-in-index");
    return of(repo, diff, List.of(from), wanted);
  }

  private static Map<String, EntryChange> of(
      Repo repo, GitCommand diff, List<String> trees, Predicate<String> wanted) {
    Map<String, EntryChange> changes = new LinkedHashMap<>();
    List<String> header = new ArrayList<>();
    GitCommand raw = diff.with("-z", "--no-renames", "--no-abbrev").with(trees).with("--");
    repo.each(
        raw,
        record -> {
          if (header.isEmpty()) {
            header.addAll(List.of(record.substring(1).split(" ", 5)));
            return;
          }
          if (wanted.test(record)) {
            changes.put(
                record,
                new EntryChange(
                    record,
                    new Entry(header.get(0), header.get(2)),
                    new Entry(header.get(1), header.get(3))));
          }
          header.clear();
        });
    return changes;
  }
}
