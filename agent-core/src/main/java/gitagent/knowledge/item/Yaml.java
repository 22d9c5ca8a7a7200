package gitagent.knowledge.item;

import gitagent.error.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A YAML value that knows its file and line, so that every complaint can name them. */
final class Yaml {
  private final String file;
  private final @Nullable Node node;
  private final int line;

  private Yaml(String file, @Nullable Node node, int line) {
    this.file = file;
    this.line = node == null ? line : node.getStartMark().map(m -> m.getLine() + 1).orElse(line);
    this.node =
        node instanceof ScalarNode scalar
                && scalar.isPlain()
                && Set.of("", "~", "null").contains(scalar.getValue())
            ? null
            : node;
  }

  static Yaml parse(String file, String text) {
    try {
      return new Yaml(
          file, new Compose(LoadSettings.builder().build()).composeString(text).orElse(null), 1);
    } catch (MarkedYamlEngineException e) {
      int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1);
      String began =
          e.getContextMark()
              .filter(mark -> mark.getLine() + 1 != line)
              .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
              .orElse("");
      throw new Yaml(file, null, line)
          .invalid("this is not valid YAML: " + e.getProblem() + began + ".");
    } catch (ReaderException e) {
      long line =
          text.codePoints().takeWhile(c -> c != e.getCodePoint()).filter(c -> c == '\n').count();
      throw new Yaml(file, null, (int) line + 1).invalid("YAML allows no control character.");
    } catch (YamlEngineException | StackOverflowError e) {
      throw new Yaml(file, null, 1).invalid("this YAML has too many levels or aliases.");
    }
  }

  /** The file and line. */
  String place() {
    return file + ", line " + line;
  }

  Failure invalid(String fault) {
    return Item.invalid(place(), fault);
  }

  boolean isAbsent() {
    return node == null;
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  Map<String, Yaml> entries() {
    return entries(List.of());
  }

  /** The entries, whose keys must be among those allowed unless none are given. */
  private Map<String, Yaml> entries(List<String> allowed) {
    Map<String, Yaml> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        Yaml key = new Yaml(file, entry.getKeyNode(), line);
        String name = key.text("a key");
        if (!allowed.isEmpty() && !allowed.contains(name)) {
          throw key.invalid(
              name + " is not a key here. The keys are " + String.join(", ", allowed) + ".");
        }
        if (entries.put(name, new Yaml(file, entry.getValueNode(), key.line)) != null) {
          throw key.invalid(name + " is given twice.");
        }
      }
    } else if (node != null) {
      throw invalid("expected `key: value` pairs here.");
    }
    return entries;
  }

  /** Refuses other keys, since a misspelt rule would silently not apply. */
  Yaml only(String... keys) {
    entries(List.of(keys));
    return this;
  }

  Yaml get(String key) {
    return entries().getOrDefault(key, new Yaml(file, null, line));
  }

  /** A list's items. A lone value counts as a list of one. */
  List<Yaml> items() {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream().map(item -> new Yaml(file, item, line)).toList();
    }
    return node == null ? List.of() : List.of(this);
  }

  String text(String what) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw invalid(
        what + (node == null ? " is missing." : " must be one value, not a list or a map."));
  }

  @Nullable String optionalText(String key) {
    Yaml value = get(key);
    return value.isAbsent() ? null : value.text(key).strip();
  }

  List<String> texts(String key) {
    return get(key).items().stream().map(item -> item.text("each of " + key).strip()).toList();
  }
}
