package gitagent.interpret.reader;

import gitagent.interpret.reader.learned.ReaderModel;
import gitagent.text.Prompts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The intents of {@code prompts/reader/intents.txt}. Each is parsed when it is first wanted. */
public final class IntentTable {
  private static final Pattern SLOT =
      Pattern.compile("(\\w+)=(\\w+)(?::(\\w+))?([?*+]?)(?:\\|(\\S+))?");

  private final Map<String, List<String>> lines = new LinkedHashMap<>();
  private final Map<String, Intent> parsed = new HashMap<>();

  private IntentTable(String text) {
    List<String> entry = new ArrayList<>();
    for (String line : text.lines().toList()) {
      if (line.startsWith("  ")) {
        entry.add(line.strip());
      } else if (!line.isBlank() && !line.startsWith("#")) {
        entry = new ArrayList<>(List.of(line));
        lines.put(line.split(" ", 2)[0], entry);
      }
    }
  }

  public static IntentTable load() {
    return new IntentTable(Prompts.read("reader/intents.txt"));
  }

  public Set<String> names() {
    return lines.keySet();
  }

  public Intent get(String name) {
    return parsed.computeIfAbsent(
        name, key -> parse(Objects.requireNonNull(lines.get(name), name)));
  }

  private static Intent parse(List<String> entry) {
    String[] fields = (entry.get(0) + " |  |  | ").split(" \\| ", -1);
    String[] name = fields[0].split(" ", 2);
    String traits = name.length > 1 ? name[1] : "";
    return new Intent(
        name[0],
        traits.contains("while ") ? traits.substring(traits.lastIndexOf(' ') + 1) : "",
        fields[1],
        fields[2],
        fields[3],
        traits.startsWith("asks"),
        entry.stream().skip(1).map(IntentTable::form).toList());
  }

  private static Intent.Form form(String line) {
    String[] halves = line.split(" <- ", 2);
    String condition = "";
    List<Intent.Slot> slots = new ArrayList<>();
    for (Matcher slot = SLOT.matcher(halves.length > 1 ? halves[1] : ""); slot.find(); ) {
      String count = slot.group(4);
      if (slot.group(1).equals("if")) {
        condition = slot.group(2);
      } else {
        slots.add(
            new Intent.Slot(
                slot.group(1),
                slot.group(2),
                Objects.requireNonNullElse(slot.group(3), ReaderModel.PLAIN),
                count.isEmpty() || count.equals("+"),
                count.equals("*") || count.equals("+"),
                Objects.requireNonNullElse(slot.group(5), "")));
      }
    }
    return new Intent.Form(halves[0], condition, slots);
  }
}
