package gitagent.text.wording;

import gitagent.text.Prompts;
import java.util.ArrayList;
import java.util.List;

/**
 * One language's files in {@code prompts/messages}, whose form docs/language.md describes. Each is
 * read when a text is first worded in that language, so an English reader never loads Chinese.
 */
public final class Catalogue {
  /** The group of the entries that name none: whole sentences and the steps of plans. */
  public static final String MESSAGE = "message";

  /**
   * One English template of the source and its wording.
   *
   * @param groups the kinds of text in which it is looked for
   */
  public record Entry(String english, String wording, List<String> groups) {}

  /** An entry, ready to be matched. */
  record Rule(Template english, String clue, Entry entry) {}

  private static final class English {
    static final Catalogue LOADED = new Catalogue(Language.ENGLISH, List.of("en"));
  }

  private static final class Chinese {
    static final Catalogue LOADED =
        new Catalogue(
            Language.CHINESE,
            List.of(
                "zh-conversation",
                "zh-guard",
                "zh-undo",
                "zh-files",
                "zh-history",
                "zh-conflicts",
                "zh-git",
                "zh-state",
                "zh-repl",
                "zh-page",
                "zh-page-changes",
                "zh-page-conflicts",
                "zh-page-history",
                "zh-page-journal"));
  }

  private final Language language;
  private final List<Rule> rules = new ArrayList<>();

  private Catalogue(Language language, List<String> files) {
    this.language = language;
    for (String file : files) {
      for (Entry entry : parse(Prompts.read("messages/" + file + ".txt"))) {
        Template english = Template.parse(entry.english());
        rules.add(new Rule(english, english.clue(), entry));
      }
    }
  }

  public static Catalogue of(Language language) {
    return language == Language.ENGLISH ? English.LOADED : Chinese.LOADED;
  }

  public static List<Entry> parse(String file) {
    List<Entry> entries = new ArrayList<>();
    List<String> english = new ArrayList<>();
    List<String> usual = List.of(MESSAGE);
    List<String> groups = usual;
    for (String line : file.split("\n", -1)) {
      if (line.startsWith("@@ ")) {
        usual = List.of(line.substring(3).split(" "));
        groups = usual;
      } else if (line.startsWith("@ ")) {
        groups = List.of(line.substring(2).split(" "));
      } else if (line.startsWith("< ")) {
        english.add(textOf(line));
      } else if (line.startsWith("> ")) {
        for (String template : english) {
          entries.add(new Entry(template, textOf(line), groups));
        }
        english.clear();
        groups = usual;
      }
    }
    return entries;
  }

  private static String textOf(String line) {
    return line.substring(2).replace("\\n", "\n");
  }

  public List<Entry> entries() {
    return rules.stream().map(Rule::entry).toList();
  }

  Language language() {
    return language;
  }

  /** The few rules that could fit this text or a part of it. */
  List<Rule> rulesFor(String text) {
    List<Rule> likely = new ArrayList<>();
    for (Rule rule : rules) {
      if (text.contains(rule.clue())) {
        likely.add(rule);
      }
    }
    return likely;
  }
}
