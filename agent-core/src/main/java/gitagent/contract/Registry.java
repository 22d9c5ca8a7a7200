package gitagent.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tools that every front end shares, in a stable order. */
public final class Registry {
  private final Map<String, Tool<?>> tools = new LinkedHashMap<>();

  public Registry(List<Tool<?>> all) {
    all.forEach(tool -> tools.put(tool.spec().name(), tool));
  }

  /** The same tools, with these in the places of their namesakes. */
  public Registry with(List<Tool<?>> replacements) {
    return new Registry(Stream.concat(tools.values().stream(), replacements.stream()).toList());
  }

  /** The tools that models and clients may call. */
  public List<Spec<?>> listed() {
    return tools.values().stream()
        .<Spec<?>>map(Tool::spec)
        .filter(spec -> !spec.has(Spec.Trait.UNLISTED))
        .toList();
  }

  /** Any tool, unlisted ones included. */
  public Optional<Tool<?>> find(String name) {
    return Optional.ofNullable(tools.get(name));
  }

  /** The listed tools in OpenAI's function-calling format. */
  public List<ObjectNode> functions() {
    return listed().stream().map(Spec::function).toList();
  }
}
