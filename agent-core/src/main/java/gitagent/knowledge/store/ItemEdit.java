package gitagent.knowledge.store;

import gitagent.knowledge.item.Item;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file's change. A null text means that the file is absent.
 *
 * @param scope the user's or a project's folder in the state's tree
 */
public record ItemEdit(String scope, String path, @Nullable String before, @Nullable String after) {
  /** What turns one set of files into another. */
  public static List<ItemEdit> between(
      String scope, Map<String, String> before, Map<String, String> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .sorted()
        .map(path -> new ItemEdit(scope, path, before.get(path), after.get(path)))
        .filter(edit -> !Objects.equals(edit.before, edit.after))
        .toList();
  }

  /** A scope's files once those of the edits that belong to it are made. */
  public static Map<String, String> apply(
      String scope, Map<String, String> files, List<ItemEdit> edits) {
    Map<String, String> result = new TreeMap<>(files);
    edits.stream()
        .filter(edit -> edit.scope.equals(scope))
        .forEach(edit -> result.compute(edit.path, (path, old) -> edit.after));
    return result;
  }

  /** The edit that takes this one back. */
  public ItemEdit reversed() {
    return new ItemEdit(scope, path, /* before= */ after, /* after= */ before);
  }

  public Item item() {
    return Item.at(path);
  }
}
