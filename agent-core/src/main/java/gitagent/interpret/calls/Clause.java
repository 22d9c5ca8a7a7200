package gitagent.interpret.calls;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One part of a request, as an interpreter understood it.
 *
 * @param calls the template of its calls, in the notation that {@code prompts/phrasebook.txt}
 *     explains
 * @param slots the values for the template
 * @param constants the slots that the interpreter filled itself. Only these can hold a {@link
 *     Lookups lookup}, so that a person's own words always stay text
 */
public record Clause(String calls, Map<String, List<String>> slots, Set<String> constants) {
  public Optional<String> slot(String name) {
    return values(name).stream().findFirst();
  }

  public List<String> values(String name) {
    return slots.getOrDefault(name, List.of());
  }

  /** The first tool or directive that it stands for. */
  public String tool() {
    return calls.replaceFirst("^@each \\w+ ", "").split(" ", 2)[0];
  }

  Clause with(String name, String value) {
    Map<String, List<String>> others = new HashMap<>(slots);
    others.put(name, List.of(value));
    return new Clause(
        calls,
        others,
        constants.stream().filter(other -> !other.equals(name)).collect(Collectors.toSet()));
  }
}
