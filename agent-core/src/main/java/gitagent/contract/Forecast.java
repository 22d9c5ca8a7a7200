package gitagent.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a whole plan leaves behind, for a front end that can draw it. It is only shown: no yes rests
 * on it.
 *
 * @param before the commits around what moves; empty, like {@code after}, if no ref or HEAD does
 * @param partial whether the plan goes on, or reaches out, beyond what could be rehearsed
 */
public record Forecast(Sketch before, Sketch after, Diffs committed, Diffs lost, boolean partial) {
  /**
   * A few rows of the graph, children first.
   *
   * @param head the commit that is checked out, if there is one
   * @param branch its branch; null when HEAD is detached
   */
  public record Sketch(List<Row> rows, @Nullable String head, @Nullable String branch) {
    public static final Sketch NONE = new Sketch(List.of(), null, null);
  }

  /**
   * A commit, or a run of commits that are left out.
   *
   * @param parents the hashes of the rows that it leads to
   * @param count how many commits it stands for
   * @param only whether only this side of the plan has them, so that they are new or they leave
   * @param labels the full names of its refs, those that move first
   */
  public record Row(
      String hash,
      List<String> parents,
      String subject,
      int count,
      boolean only,
      List<String> labels) {}

  /**
   * Some diffs, in order.
   *
   * @param cut whether there was no room for all of them
   */
  public record Diffs(List<Piece> pieces, boolean cut) {}

  /**
   * One diff.
   *
   * @param name the file's path, or the short hash and subject of the commit or stash
   * @param text empty where there are no lines to show
   */
  public record Piece(Source source, String name, String text) {}

  /** What a diff is of. */
  public enum Source {
    COMMIT,
    STASH,
    STAGED,
    FILE
  }
}
