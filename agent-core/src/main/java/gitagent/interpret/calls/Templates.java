package gitagent.interpret.calls;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills the arguments of a call's template from a clause.
 *
 * @param constants gives the values that a constant stands for
 */
record Templates(Clause clause, Function<String, List<String>> constants) {
  private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}");

  /** Fills "name=value" and "name[]=one,two". An argument whose slot is empty is left out. */
  ObjectNode arguments(List<String> templates) {
    ObjectNode args = Json.object();
    for (String template : templates) {
      String[] pair = template.split("=", 2);
      List<String> values =
          Arrays.stream(pair[1].split(",", -1)).flatMap(part -> fill(part).stream()).toList();
      if (values.isEmpty()) {
        continue;
      }
      String value = values.get(0);
      if (pair[0].contains("[]")) {
        // "groups[]paths" is a list of one object that holds the list.
        String[] names = pair[0].split("\\[]", -1);
        args.set(
            names[0], Json.of(names[1].isEmpty() ? values : List.of(Map.of(names[1], values))));
      } else if (pair[0].equals("count") || pair[0].equals("conflict")) {
        args.put(pair[0], Integer.parseInt(value));
      } else if (pair[1].equals("true") || pair[1].equals("false") || pair[1].equals("{flag}")) {
        args.put(pair[0], Boolean.parseBoolean(value));
      } else {
        args.put(pair[0], value);
      }
    }
    return args;
  }

  /** The template once for each value of its slots. */
  List<String> fill(String template) {
    Matcher slot = SLOT.matcher(template);
    if (!slot.find()) {
      return List.of(template);
    }
    List<String> rests = fill(template.substring(slot.end()));
    return values(slot.group(1)).stream()
        .flatMap(
            value -> rests.stream().map(rest -> template.substring(0, slot.start()) + value + rest))
        .toList();
  }

  List<String> values(String slot) {
    return clause.constants().contains(slot)
        ? clause.values(slot).stream().flatMap(value -> constants.apply(value).stream()).toList()
        : clause.values(slot);
  }
}
