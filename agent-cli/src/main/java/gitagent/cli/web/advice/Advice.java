package gitagent.cli.web.advice;

import gitagent.text.Prompts;
import gitagent.text.wording.Catalogue;
import gitagent.text.wording.Language;
import gitagent.text.wording.Template;
import gitagent.text.wording.Wariness;
import gitagent.text.wording.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Words a message for the page, as text and controls. Only what a template of the catalogue quotes
 * can become a control. A text that the catalogue cannot account for is shown as in the terminal.
 *
 * @param isFile whether the work tree has a file of that name
 */
public record Advice(Language language, Predicate<String> isFile) {
  private static final class English {
    static final Catalogue LOADED = catalogue(Language.ENGLISH, "page-en");
  }

  private static final class Chinese {
    static final Catalogue LOADED = catalogue(Language.CHINESE, "page-zh");
  }

  /** The Chinese catalogue is the one that lists every sentence, so both are made from it. */
  private static Catalogue catalogue(Language language, String exceptions) {
    Map<String, String> wordings = new HashMap<>();
    if (language == Language.ENGLISH) {
      Catalogue.of(language)
          .entries()
          .forEach(entry -> wordings.put(entry.english(), entry.wording()));
    }
    Catalogue.parse(Prompts.read("messages/" + exceptions + ".txt"))
        .forEach(entry -> wordings.put(entry.english(), entry.wording() + Marks.CHANGED));
    List<Catalogue.Entry> entries = new ArrayList<>();
    for (Catalogue.Entry entry : Catalogue.of(Language.CHINESE).entries()) {
      if (!entry.groups().contains("page")) {
        String usual = language == Language.ENGLISH ? inEnglish(entry) : entry.wording();
        String wording = wordings.getOrDefault(entry.english(), usual);
        entries.add(new Catalogue.Entry(entry.english(), PageTemplate.of(wording), entry.groups()));
      }
    }
    entries.addAll(replies(language));
    return Catalogue.complete(language, entries);
  }

  /** What is said with no model is in the person's language already, and has names for holes. */
  private static List<Catalogue.Entry> replies(Language language) {
    Properties replies = Prompts.properties("replies.properties");
    return replies.stringPropertyNames().stream()
        .filter(key -> key.startsWith(language == Language.ENGLISH ? "en." : "zh."))
        .map(key -> numbered(replies.getProperty(key)))
        .map(
            reply -> new Catalogue.Entry(reply, PageTemplate.of(reply), List.of(Catalogue.MESSAGE)))
        .toList();
  }

  private static String numbered(String reply) {
    AtomicInteger holes = new AtomicInteger();
    return Pattern.compile("\\{[a-z]+}")
        .matcher(reply)
        .replaceAll(hole -> "{" + holes.incrementAndGet() + "}");
  }

  /** An entry's own English, with what its Chinese says that each hole holds. */
  private static String inEnglish(Catalogue.Entry entry) {
    Template english = Template.parse(entry.english());
    Template chinese = Template.parse(entry.wording());
    return english.filled(
        english.holes().stream()
            .map(hole -> "{" + hole.number() + ":" + chinese.kindOf(hole.number()) + "}")
            .toList());
  }

  /** A summary, warning, note, error or hint. It has no parts if none of it applies to the page. */
  public List<AdvicePart> message(String text) {
    return marked(text, Catalogue.MESSAGE)
        .orElseGet(() -> plain(new Wording(language).message(text)));
  }

  /** One of our own lines in a listing. */
  public List<AdvicePart> line(String text) {
    return marked(text, "line").orElseGet(() -> plain(new Wording(language).line(text)));
  }

  private Optional<List<AdvicePart>> marked(String text, String group) {
    if (text.isBlank() || Marks.count(text) > 0) {
      return Optional.empty();
    }
    Catalogue catalogue = language == Language.ENGLISH ? English.LOADED : Chinese.LOADED;
    return catalogue
        .word(text.strip(), group, new Wariness(Marks::count, isFile))
        .filter(worded -> Marks.count(worded) > 0)
        .map(Marks::parts);
  }

  private static List<AdvicePart> plain(String text) {
    return text.isEmpty() ? List.of() : List.of(AdvicePart.of(AdvicePart.Kind.TEXT, text));
  }
}
