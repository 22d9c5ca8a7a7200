package gitagent.tools.part;

import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The work that a call names. With hunks or lines, the paths only say where to look.
 *
 * @param lines ranges in the new version of one file
 * @param row what a person chose in a list of changes; the paths are then its names
 */
public record Selection(
    List<String> paths, List<String> hunks, @Nullable String lines, @Nullable ShownRow row) {
  /** In place of an id, it lets a person choose. */
  private static final String PICK = "pick";

  /** The arguments of a tool that can take part of a file. */
  public interface Given {
    @Nullable List<String> paths();

    @Nullable List<String> hunks();

    @Nullable String lines();

    default @Nullable ShownRow row() {
      return null;
    }

    default Selection selection() {
      String lines = lines();
      ShownRow row = row();
      if (row != null) {
        if (lines != null
            || hunks() != null
            || !Objects.requireNonNullElse(paths(), List.of()).isEmpty()) {
          throw new Failure(
              ErrorCode.INVALID_ARGUMENTS,
              "A row names its own file and lines.",
              "Give one or the other.");
        }
        return new Selection(row.change().names(), List.of(), null, row);
      }
      // Models fill unused arguments with empty text.
      return new Selection(
          Objects.requireNonNullElse(paths(), List.of()),
          Objects.requireNonNullElse(hunks(), List.<String>of()).stream()
              .map(String::strip)
              .toList(),
          lines == null || lines.isBlank() ? null : lines,
          null);
    }
  }

  public boolean isPartial() {
    return !hunks.isEmpty() || lines != null || (row != null && row.hasLines());
  }

  /** The whole files that it names, for a tool that takes work on this side. */
  public ChosenWork files(Repo repo, WorkHunks.Side side) {
    return row == null ? ChosenWork.of(repo, paths) : row.work(repo, side);
  }

  boolean asks() {
    return hunks.equals(List.of(PICK));
  }
}
