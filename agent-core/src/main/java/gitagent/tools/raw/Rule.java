package gitagent.tools.raw;

import gitagent.contract.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What is known of one subcommand.
 *
 * @param options separated by spaces, with spellings joined by "|". One that ends in "=" takes a
 *     value; one that ends in "?" may have one attached
 * @param refused options that run a program, name a file or skip a hook
 * @param open whether an unknown option is merely destructive; otherwise it is refused, since it
 *     could skip a hook or reach beyond the repository
 */
record Rule(String options, String refused, boolean open, Function<RawCall, Plan> planner) {
  /** One option under all its spellings. */
  record Option(List<String> names, boolean takesValue, boolean mayHaveValue) {}

  static Rule open(String options, String refused, Function<RawCall, Plan> planner) {
    return new Rule(options, refused, true, planner);
  }

  static Rule closed(String options, Function<RawCall, Plan> planner) {
    return new Rule(options, "", false, planner);
  }

  Map<String, Option> bySpelling() {
    Map<String, Option> all = new HashMap<>();
    for (String entry : words(options)) {
      List<String> names = List.of(entry.replaceAll("[=?]$", "").split("\\|", -1));
      Option option = new Option(names, entry.endsWith("="), entry.endsWith("?"));
      names.forEach(name -> all.put(name, option));
    }
    return all;
  }

  static List<String> words(String text) {
    return Pattern.compile("\\s+").splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }
}
