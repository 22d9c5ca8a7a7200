package gitagent.text.wording;

import gitagent.text.Prompts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
    static final Catalogue LOADED = new Catalogue(Language.ENGLISH, read(List.of("en")), true);
  }

  private static final class Chinese {
    static final Catalogue LOADED =
        new Catalogue(
            Language.CHINESE,
            read(
                List.of(
                    "zh-conversation",
                    "zh-guard",
                    "zh-undo",
                    "zh-files",
                    "zh-history",
                    "zh-conflicts",
                    "zh-git",
                    "zh-state",
                    "zh-sync",
                    "zh-cases",
                    "zh-repl",
                    "zh-page")),
            false);
  }

  private final Language language;
  private final List<Rule> rules = new ArrayList<>();

  private final boolean partial;

  private Catalogue(Language language, List<Entry> entries, boolean partial) {
    this.language = language;
    this.partial = partial;
    for (Entry entry : entries) {
      Template english = Template.parse(entry.english());
      rules.add(new Rule(english, english.clue(), entry));
    }
  }

  private static List<Entry> read(List<String> files) {
    List<Entry> entries = new ArrayList<>();
    for (String file : files) {
      entries.addAll(parse(Prompts.read("messages/" + file + ".txt")));
    }
    return entries;
  }

  /** A front end's own wordings, which must cover every sentence of the source. */
  public static Catalogue complete(Language language, List<Entry> entries) {
    return new Catalogue(language, entries, false);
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

  /** The text in these words, unless it fits no template or could be read in another way. */
  public Optional<String> word(String text, String group, Wariness wariness) {
    return TemplateSearch.wordWarily(text, group, this, wariness);
  }

  /** Whether it holds only the sentences that change, so that the others pass through. */
  boolean isPartial() {
    return partial;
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
