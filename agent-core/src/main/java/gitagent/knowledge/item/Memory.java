package gitagent.knowledge.item;

import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * One preference or fact.
 *
 * @param expires the last day that it holds, as YYYY-MM-DD; empty for never
 * @param learned when the agent wrote it; of two with one priority, the newer reaches the prompt
 *     first
 */
public record Memory(
    String name,
    String text,
    String topic,
    int priority,
    List<String> supersedes,
    String expires,
    String learned) {
  public static final int MAX_CHARS = 1000;
  private static final Map<String, Integer> PRIORITIES =
      Map.of("low", -1, "normal", 0, "medium", 0, "high", 1);

  static Memory parse(String name, String file, String content) {
    Markdown page = Markdown.parse(file, content);
    if (page.body().isEmpty() || page.body().length() > MAX_CHARS) {
      throw Item.invalid(
          file,
          "a memory holds 1 to " + MAX_CHARS + " characters. Longer instructions make a skill.");
    }
    Yaml front = page.front();
    if (front == null) {
      return new Memory(name, page.body(), "", 0, List.of(), "", "");
    }
    front.only("topic", "priority", "supersedes", "expires", "learned");
    return new Memory(
        name,
        page.body(),
        gist(Objects.requireNonNullElse(front.optionalText("topic"), "")),
        priority(front.get("priority")),
        front.texts("supersedes").stream()
            .map(old -> old.replaceAll("^memory/|\\.md$", ""))
            .toList(),
        expiry(front.get("expires")),
        Objects.requireNonNullElse(front.optionalText("learned"), ""));
  }

  private static int priority(Yaml value) {
    String text = value.isAbsent() ? "0" : value.text("priority").strip().toLowerCase(Locale.ROOT);
    Integer number = text.matches("[-+]?\\d{1,9}") ? Integer.valueOf(text) : PRIORITIES.get(text);
    if (number == null) {
      throw value.invalid("priority must be a whole number, or low, normal or high.");
    }
    return number;
  }

  private static String expiry(Yaml value) {
    try {
      return value.isAbsent()
          ? ""
          : LocalDate.parse(value.text("expires").strip().replaceFirst("[T ].*", "")).toString();
    } catch (DateTimeParseException e) {
      throw value.invalid("expires must be a date such as 2030-12-31.");
    }
  }

  /**
   * Normalises text for comparing: case, spacing and a final full stop do not change what it says.
   */
  public static String gist(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replace('’', '\'')
        .replaceAll("\\s+", " ")
        .replaceAll("[.!。 ]+$", "")
        .strip();
  }

  public boolean hasExpired() {
    return !expires.isEmpty()
        && LocalDate.parse(expires).isBefore(LocalDate.now(java.time.ZoneId.systemDefault()));
  }
}
