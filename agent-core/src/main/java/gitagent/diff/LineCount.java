package gitagent.diff;

import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.List;

/** The lines that a change adds to a file and removes from it. */
public record LineCount(String path, long added, long removed, boolean binary) {
  /** For each file of a diff command, which is given without its paths. */
  public static List<LineCount> of(Repo repo, GitCommand diff, PathSet paths) {
    List<LineCount> counts = new ArrayList<>();
    repo.each(
        paths.narrow(diff.with("--numstat", "-z", "--no-renames")),
        record -> {
          String[] f = record.split("\t", 3);
          if (paths.covers(f[2])) {
            counts.add(
                f[0].equals("-")
                    ? new LineCount(f[2], 0, 0, true)
                    : new LineCount(f[2], Long.parseLong(f[0]), Long.parseLong(f[1]), false));
          }
        });
    return counts;
  }

  /** HEAD, or before the first commit the empty tree, which a diff takes in its place. */
  public static String base(Repo repo) {
    String head = repo.status().head();
    return head != null ? head : Blobs.emptyTree(repo);
  }

  /** As many as a result lists: those whose diff an {@link Excerpt} can show. */
  public static List<LineCount> listed(List<LineCount> counts) {
    return counts.stream().limit(Excerpt.MOST_FILES).toList();
  }

  /** The sum, in words. */
  public static String total(List<LineCount> counts) {
    return new LineCount(
            "",
            counts.stream().mapToLong(LineCount::added).sum(),
            counts.stream().mapToLong(LineCount::removed).sum(),
            false)
        .words();
  }

  /** Such as "+3 -1 lines". */
  public String words() {
    return binary ? "binary" : "+" + added + " -" + removed + " lines";
  }
}
