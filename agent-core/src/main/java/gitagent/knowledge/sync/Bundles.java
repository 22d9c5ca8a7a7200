package gitagent.knowledge.sync;

import gitagent.knowledge.store.ItemEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parts the differences between two states into changes that can each be made alone. */
final class Bundles {
  private Bundles() {}

  /**
   * Groups edits by the last version that changed their item, oldest first. What came and went
   * between two syncs is therefore never passed on.
   */
  static NavigableMap<Integer, List<ItemEdit>> byVersion(
      List<ItemEdit> edits, ToIntFunction<ItemEdit> version) {
    NavigableMap<Integer, List<ItemEdit>> groups = new TreeMap<>();
    for (List<ItemEdit> item : byItem(edits)) {
      groups
          .computeIfAbsent(
              item.stream().mapToInt(version).max().orElseThrow(), at -> new ArrayList<>())
          .addAll(item);
    }
    return groups;
  }

  /**
   * The wanted edits with as few of the others as make them valid. A workflow so brings its script
   * along, and a memory the removal of its rival. Nothing if even all of them do not.
   */
  static Optional<List<ItemEdit>> completed(
      List<ItemEdit> wanted, List<ItemEdit> others, Predicate<List<ItemEdit>> valid) {
    if (valid.test(wanted)) {
      return Optional.of(wanted);
    }
    Set<String> taken = wanted.stream().map(Bundles::file).collect(Collectors.toSet());
    List<List<ItemEdit>> kept =
        byItem(others.stream().filter(edit -> !taken.contains(file(edit))).toList());
    if (!valid.test(joined(wanted, kept))) {
      return Optional.empty();
    }
    // Dropping one item can free another, so this goes on until nothing more can go.
    for (int size = -1; size != kept.size(); ) {
      size = kept.size();
      drop(List.copyOf(kept), kept, rest -> valid.test(joined(wanted, rest)));
    }
    return Optional.of(joined(wanted, kept));
  }

  /** Halving keeps the number of checks small when few of many items are needed. */
  private static void drop(
      List<List<ItemEdit>> part, List<List<ItemEdit>> kept, Predicate<List<List<ItemEdit>>> valid) {
    Set<List<ItemEdit>> going = Set.copyOf(part);
    if (valid.test(kept.stream().filter(item -> !going.contains(item)).toList())) {
      kept.removeAll(going);
    } else if (part.size() > 1) {
      drop(part.subList(0, part.size() / 2), kept, valid);
      drop(part.subList(part.size() / 2, part.size()), kept, valid);
    }
  }

  private static List<List<ItemEdit>> byItem(List<ItemEdit> edits) {
    return new ArrayList<>(
        edits.stream()
            .collect(
                Collectors.groupingBy(
                    edit -> edit.scope() + " " + edit.item().label(),
                    TreeMap::new,
                    Collectors.toList()))
            .values());
  }

  private static List<ItemEdit> joined(List<ItemEdit> wanted, List<List<ItemEdit>> more) {
    return Stream.concat(wanted.stream(), more.stream().flatMap(List::stream)).toList();
  }

  private static String file(ItemEdit edit) {
    return edit.scope() + "/" + edit.path();
  }
}
