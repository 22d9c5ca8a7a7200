package gitagent.message.outline;

import gitagent.git.Repo;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.patch.PatchVisitor;
import gitagent.secret.SecretFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Reads the outlines of a change's files. However large the change is, it reads a bounded part. */
public final class Outliner implements PatchVisitor {
  private static final int MOST_FILES = 40;
  private static final int MOST_CHANGED_LINES = 3_000;
  private static final int MOST_LINES = 60_000;

  /** Enough to see a usual file from its top, and so to know what each changed line is part of. */
  private static final int CONTEXT = 5_000;

  /** Which changed lines count, for a commit that takes only some of a file's. */
  public interface Selection {
    Selection ALL = (path, number) -> true;

    /** The number is of the line in the new file; for a removed line, of the one before it. */
    boolean takes(String path, long number);
  }

  private final Map<String, FileOutliner> reading = new HashMap<>();
  private final Map<String, Outline> outlines = new HashMap<>();
  private final Selection selection;
  private int lines;

  private Outliner(Selection selection) {
    this.selection = selection;
  }

  /**
   * The outlines by path, of the files that could be read.
   *
   * @param files those that matter most first
   * @param holdsTests tells the paths of files in which a function may be a test
   */
  public static Map<String, Outline> read(
      Patch patch,
      Repo repo,
      List<FileChange> files,
      Predicate<String> holdsTests,
      Selection selection) {
    Outliner outliner = new Outliner(selection);
    Set<String> paths = new TreeSet<>();
    for (FileChange file : files) {
      if (outliner.reading.size() < MOST_FILES && isWorthReading(file)) {
        FileOutliner.of(file.path(), holdsTests.test(file.path()))
            .ifPresent(
                reader -> {
                  outliner.reading.put(file.path(), reader);
                  // Without the old path, git would show a renamed file as a new one.
                  paths.addAll(List.of(file.path(), file.from()));
                });
      }
    }
    if (!paths.isEmpty()) {
      patch.read(repo, List.of("-U" + CONTEXT), List.copyOf(paths), outliner);
    }
    return outliner.outlines;
  }

  private static boolean isWorthReading(FileChange file) {
    long changed = file.added() + file.removed();
    return changed > 0
        && changed <= MOST_CHANGED_LINES
        && SecretFile.of(file.path()) == SecretFile.NONE
        && SecretFile.of(file.from()) == SecretFile.NONE;
  }

  @Override
  public void line(String path, char sign, long number, String text) {
    FileOutliner file = reading.get(path);
    if (file == null || sign == '@') {
      return;
    } else if (++lines > MOST_LINES) {
      // Half a file would make all that follows in it look added or removed.
      reading.clear();
    } else if (sign == ' ' || selection.takes(path, number)) {
      file.line(sign, text);
    } else if (sign == '-') {
      file.line(' ', text);
    }
  }

  @Override
  public void file(FileChange change) {
    FileOutliner file = reading.remove(change.path());
    if (file != null) {
      outlines.put(change.path(), file.outline());
    }
  }
}
