package gitagent.patch;

import gitagent.diff.PathSet;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The lines that a change adds to a file and removes from it. */
public record LineCount(String path, long added, long removed, boolean binary) {
  /**
   * For each file of a diff command, which is given without its paths. A renamed file counts as
   * two, unless the command has {@code -M}.
   */
  public static List<LineCount> of(Repo repo, GitCommand diff, PathSet paths) {
    GitCommand numstat =
        diff.with("--numstat", "-z").withIf(!diff.args().contains("-M"), "--no-renames");
    List<LineCount> counts = new ArrayList<>();
    for (Iterator<String> records = repo.records(paths.narrow(numstat)).iterator();
        records.hasNext(); ) {
      String[] f = records.next().split("\t", 3);
      if (f[2].isEmpty()) {
        // The old name and the new one follow as records of their own.
        records.next();
        f[2] = records.next();
      }
      if (paths.covers(f[2])) {
        counts.add(
            f[0].equals("-")
                ? new LineCount(f[2], 0, 0, true)
                : new LineCount(f[2], Long.parseLong(f[0]), Long.parseLong(f[1]), false));
      }
    }
    return counts;
  }

  /** HEAD, or before the first commit the empty tree, which a diff takes in its place. */
  public static String base(Repo repo) {
    return ObjectFormat.orEmptyTree(repo, repo.status().head());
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
