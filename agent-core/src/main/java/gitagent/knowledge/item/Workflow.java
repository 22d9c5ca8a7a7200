package gitagent.knowledge.item;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Steps that run in order without a model. */
public record Workflow(String name, String description, List<String> inputs, List<Task> steps) {
  /** Where a step's argument takes an input. */
  public static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^{}]*)}");

  private static final int MAX_STEPS = 100;

  /**
   * One step.
   *
   * @param args an array for a script, an object for a tool
   * @param place the file and line
   */
  public record Task(boolean script, String name, JsonNode args, String place) {}

  static Workflow parse(String name, String file, String content) {
    Yaml root = Yaml.parse(file, content).only("name", "description", "inputs", "steps");
    List<String> inputs = root.texts("inputs");
    for (String input : inputs) {
      if (!input.matches("[A-Za-z_][\\w-]*")) {
        throw root.get("inputs")
            .invalid(input + " cannot name an input. Use letters, digits, _ and -.");
      }
    }
    List<Yaml> steps = root.get("steps").items();
    if (steps.isEmpty() || steps.size() > MAX_STEPS) {
      throw root.get("steps").invalid("steps must list 1 to " + MAX_STEPS + " steps.");
    }
    return new Workflow(
        name,
        Objects.requireNonNullElse(root.optionalText("description"), ""),
        inputs,
        steps.stream().map(step -> task(step, inputs)).toList());
  }

  private static Task task(Yaml step, List<String> inputs) {
    step.only("script", "tool", "args");
    String script = step.optionalText("script");
    if ((script == null) == step.get("tool").isAbsent()) {
      throw step.invalid("a step is either `script: NAME` or `tool: NAME`.");
    }
    if (script != null) {
      return new Task(true, script, list(step.get("args"), inputs), step.place());
    }
    ObjectNode args = Json.object();
    step.get("args")
        .entries()
        .forEach(
            (key, value) -> {
              if (!value.isAbsent()) {
                args.set(key, value.isList() ? list(value, inputs) : Json.of(text(value, inputs)));
              }
            });
    return new Task(false, step.get("tool").text("tool").strip(), args, step.place());
  }

  private static JsonNode list(Yaml values, List<String> inputs) {
    return Json.of(values.items().stream().map(value -> text(value, inputs)).toList());
  }

  private static String text(Yaml value, List<String> inputs) {
    String text = value.text("an argument");
    for (Matcher used = PLACEHOLDER.matcher(text); used.find(); ) {
      if (!inputs.contains(used.group(1))) {
        throw value.invalid(used.group() + " is not among the workflow's inputs.");
      }
    }
    return text;
  }
}
