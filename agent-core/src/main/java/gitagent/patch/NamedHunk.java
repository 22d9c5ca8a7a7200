package gitagent.patch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A hunk as a diff shows it, with an id that comes from its content. "ID.2" names the second
 * stretch of changed lines in it.
 *
 * @param placedId an id that also depends on its line. It is the only one for a hunk that has a
 *     twin
 * @param runs its stretches of changed lines, without the context
 * @param text its start as git wrote it, with the header
 */
public record NamedHunk(
    String id, String placedId, FileChange file, Hunk range, List<Hunk> runs, String text) {
  private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(\\.\\d{1,6})?");

  public static boolean looksLikeId(String word) {
    return ID.matcher(word).matches();
  }

  /** The stretches that an id names; none if it is another hunk's. */
  public List<Hunk> runsNamed(String given) {
    String[] parts = given.toLowerCase(Locale.ROOT).split("\\.", 2);
    if (!looksLikeId(given) || !(parts[0].equals(id) || parts[0].equals(placedId))) {
      return List.of();
    }
    int number = parts.length == 1 ? -1 : Integer.parseInt(parts[1]);
    return number < 0
        ? runs
        : number == 0 ? List.of() : runs.stream().skip(number - 1).limit(1).toList();
  }

  /** Where its changes are in the new version, such as "4" or "10-20". */
  public String lines() {
    int first = Math.max(1, Math.min(runs.get(0).newFrom() + 1, runs.get(0).newTo()));
    int last = Math.max(first, runs.get(runs.size() - 1).newTo());
    return first == last ? "" + first : first + "-" + last;
  }

  /** Its entry in a result. */
  public ObjectNode toJson() {
    return Json.object()
        .with("id", id)
        .with("path", file.path())
        .with("lines", lines())
        .with("added", runs.stream().mapToInt(run -> run.newTo() - run.newFrom()).sum())
        .with("removed", runs.stream().mapToInt(run -> run.oldTo() - run.oldFrom()).sum());
  }
}
