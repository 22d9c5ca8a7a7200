package gitagent.tools.commit;

import gitagent.patch.FileChange;
import gitagent.patch.Hunk;
import java.util.List;

/**
 * The smallest part of a change that a split can move: some lines of a file, or all of it.
 *
 * @param runs its stretches of changed lines; none for a whole file
 * @param text the start of its diff, for a model
 */
record Piece(FileChange file, List<Hunk> runs, String text) {
  /** Whether a changed line is its own, by the number that a patch's reader gives that line. */
  boolean holds(long number) {
    return runs.isEmpty()
        || runs.stream().anyMatch(run -> run.newFrom() <= number && number <= run.newTo());
  }

  String describe() {
    return runs.isEmpty()
        ? file.describe()
        : "part of "
            + file.path()
            + " (lines "
            + (runs.get(0).newFrom() + 1)
            + "-"
            + Math.max(runs.get(0).newFrom() + 1, runs.get(runs.size() - 1).newTo())
            + ")";
  }
}
