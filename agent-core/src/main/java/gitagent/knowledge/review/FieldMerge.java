package gitagent.knowledge.review;

import gitagent.knowledge.store.TextDiffs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.events.CommentEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A three-way merge of YAML by field. Where both sides set one field, the incoming side's stands.
 */
final class FieldMerge {
  /** These lists are sets of names. In any other, the order matters. */
  private static final Set<String> SETS =
      Set.of("protected", "unattended", "checks", "inputs", "supersedes");

  /** Two machines that learn the same sentence at different times do not disagree. */
  private static final String LEARNED = "learned";

  private static final LoadSettings LOADING =
      LoadSettings.builder().setParseComments(true).setMaxAliasesForCollections(0).build();

  private boolean conflict;

  private FieldMerge() {}

  /** Nothing if a side is not plain YAML: it is faulty, or has aliases, which may form a cycle. */
  static Optional<FileMerge> of(String base, String ours, String theirs) {
    try {
      FieldMerge merge = new FieldMerge();
      Node merged = merge.value("", parse(base), parse(ours), parse(theirs));
      return Optional.of(new FileMerge(merged == null ? "" : write(merged), merge.conflict));
    } catch (YamlEngineException | StackOverflowError notPlain) {
      return Optional.empty();
    }
  }

  /** Whether two texts hold the same values, however they are laid out. */
  static boolean sameValues(String one, String other) {
    try {
      return same(parse(one), parse(other));
    } catch (YamlEngineException | StackOverflowError notPlain) {
      return false;
    }
  }

  /** Each comment of a text that could be merged, without its #. */
  static List<String> comments(String text) {
    List<String> comments = new ArrayList<>();
    for (Event event : new Parse(LOADING).parseString(text)) {
      if (event instanceof CommentEvent comment && !comment.getValue().isBlank()) {
        comments.add(comment.getValue());
      }
    }
    return comments;
  }

  private static @Nullable Node parse(String text) {
    return new Compose(LOADING).composeString(text).orElse(null);
  }

  private static String write(Node node) {
    DumpSettings settings =
        DumpSettings.builder()
            .setDumpComments(true)
            .setSplitLines(false)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeOne(node).iterator());
  }

  private @Nullable Node value(
      String key, @Nullable Node base, @Nullable Node ours, @Nullable Node theirs) {
    if (same(ours, theirs)) {
      return ours;
    } else if (ours instanceof MappingNode mine && theirs instanceof MappingNode) {
      mine.setValue(fields(base, mine, theirs));
      return mine;
    } else if (same(base, theirs)) {
      return ours;
    } else if (same(base, ours) || key.equals(LEARNED)) {
      return theirs;
    }
    Node present = ours == null ? theirs : ours;
    if (present instanceof MappingNode section && (ours == null || theirs == null)) {
      section.setValue(fields(base, ours, theirs));
      return section.getValue().isEmpty() ? null : section;
    }
    SequenceNode list =
        ours instanceof SequenceNode mine
            ? mine
            : theirs instanceof SequenceNode other ? other : null;
    if (list != null && SETS.contains(key)) {
      return holding(list, names(items(base), items(ours), items(theirs)));
    } else if (list != null
        && sameSteps(items(base), items(ours))
        && sameSteps(items(base), items(theirs))) {
      return holding(
          list,
          IntStream.range(0, items(base).size())
              .mapToObj(
                  at ->
                      Objects.requireNonNull(
                          value(
                              "", items(base).get(at), items(ours).get(at), items(theirs).get(at))))
              .toList());
    }
    Optional<List<Node>> inOrder =
        list == null ? Optional.empty() : inOrder(items(base), items(ours), items(theirs));
    if (list != null && inOrder.isPresent()) {
      return holding(list, inOrder.get());
    }
    conflict = true;
    return theirs;
  }

  /** Merges ordered lists as text is merged, with each item standing as one line. */
  private static Optional<List<Node>> inOrder(List<Node> base, List<Node> ours, List<Node> theirs) {
    List<Node> all = Stream.of(ours, theirs, base).flatMap(List::stream).toList();
    List<@Nullable Object> values = all.stream().map(FieldMerge::plain).toList();
    Function<List<Node>, String> lines =
        items ->
            items.stream()
                .map(item -> values.indexOf(plain(item)) + "\n")
                .collect(Collectors.joining());
    return TextDiffs.merge(lines.apply(base), lines.apply(ours), lines.apply(theirs))
        .map(
            merged -> {
              // A node that stood in the list twice would be written as an alias.
              List<Node> unused = new ArrayList<>(all);
              return merged
                  .lines()
                  .map(line -> take(unused, all.get(Integer.parseInt(line))))
                  .toList();
            });
  }

  private static Node take(List<Node> unused, Node like) {
    Node found = unused.stream().filter(item -> same(item, like)).findFirst().orElseThrow();
    unused.remove(found);
    return found;
  }

  private List<NodeTuple> fields(@Nullable Node base, @Nullable Node ours, @Nullable Node theirs) {
    Map<String, NodeTuple> all = entries(ours);
    entries(theirs).forEach(all::putIfAbsent);
    List<NodeTuple> merged = new ArrayList<>();
    all.forEach(
        (key, entry) -> {
          Node value = value(key, field(base, key), field(ours, key), field(theirs, key));
          if (value != null) {
            // The comments above a field belong to its key.
            merged.add(
                new NodeTuple(
                    isCommented(entry)
                        ? entry.getKeyNode()
                        : entries(theirs).getOrDefault(key, entry).getKeyNode(),
                    value));
          }
        });
    return merged;
  }

  private static boolean isCommented(NodeTuple entry) {
    List<?> comments = entry.getKeyNode().getBlockComments();
    return comments != null && !comments.isEmpty();
  }

  /** Ours without what they removed, and then what they added. */
  private static List<Node> names(List<Node> base, List<Node> ours, List<Node> theirs) {
    return Stream.concat(
            ours.stream().filter(name -> has(theirs, name) || !has(base, name)),
            theirs.stream().filter(name -> !has(ours, name) && !has(base, name)))
        .toList();
  }

  /** Whether each place in both lists holds the same step, edited or not, and none has moved. */
  private static boolean sameSteps(List<Node> one, List<Node> other) {
    return one.size() == other.size()
        && IntStream.range(0, one.size())
            .allMatch(
                at ->
                    one.get(at) instanceof MappingNode
                        && (same(one.get(at), other.get(at)) || !has(one, other.get(at)))
                        && Stream.of("tool", "script")
                            .allMatch(
                                key -> same(field(one.get(at), key), field(other.get(at), key))));
  }

  private static SequenceNode holding(SequenceNode like, List<Node> items) {
    SequenceNode list = new SequenceNode(like.getTag(), items, like.getFlowStyle());
    list.setBlockComments(like.getBlockComments());
    list.setInLineComments(like.getInLineComments());
    return list;
  }

  private static boolean has(List<Node> items, Node wanted) {
    return items.stream().anyMatch(item -> same(item, wanted));
  }

  private static boolean same(@Nullable Node one, @Nullable Node other) {
    return Objects.equals(plain(one), plain(other));
  }

  private static @Nullable Object plain(@Nullable Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    } else if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(FieldMerge::plain).toList();
    } else if (node instanceof MappingNode mapping) {
      return mapping.getValue().stream()
          .map(entry -> Arrays.asList(plain(entry.getKeyNode()), plain(entry.getValueNode())))
          // A key that stands twice makes another text, which is not even valid.
          .collect(Collectors.groupingBy(entry -> entry, Collectors.counting()));
    }
    return null;
  }

  /** A list's items. A lone value counts as a list of one, as it does when an item is read. */
  private static List<Node> items(@Nullable Node node) {
    return node instanceof SequenceNode list
        ? list.getValue()
        : Stream.ofNullable(node)
            .filter(value -> !value.getTag().equals(Tag.NULL) && !"~".equals(plain(value)))
            .toList();
  }

  private static Map<String, NodeTuple> entries(@Nullable Node node) {
    Map<String, NodeTuple> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      mapping
          .getValue()
          .forEach(entry -> entries.put(String.valueOf(plain(entry.getKeyNode())), entry));
    }
    return entries;
  }

  private static @Nullable Node field(@Nullable Node node, String key) {
    NodeTuple entry = entries(node).get(key);
    return entry == null ? null : entry.getValueNode();
  }
}
