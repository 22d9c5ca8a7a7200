package gitagent.tools.part;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The work that a call names. With hunks or lines, the paths only say where to look.
 *
 * @param lines ranges in the new version of one file
 */
public record Selection(List<String> paths, List<String> hunks, @Nullable String lines) {
  /** In place of an id, it lets a person choose. */
  private static final String PICK = "pick";

  /** The arguments of a tool that can take part of a file. */
  public interface Given {
    @Nullable List<String> paths();

    @Nullable List<String> hunks();

    @Nullable String lines();

    default Selection selection() {
      String lines = lines();
      // Models fill unused arguments with empty text.
      return new Selection(
          Objects.requireNonNullElse(paths(), List.of()),
          Objects.requireNonNullElse(hunks(), List.<String>of()).stream()
              .map(String::strip)
              .toList(),
          lines == null || lines.isBlank() ? null : lines);
    }
  }

  public boolean isPartial() {
    return !hunks.isEmpty() || lines != null;
  }

  boolean asks() {
    return hunks.equals(List.of(PICK));
  }
}
