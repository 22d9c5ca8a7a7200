package gitagent.text.wording;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Words the source's English for one reader. A text that the catalogue cannot account for is given
 * back whole, since a person must never approve a sentence that is half of one and half of another.
 */
public record Wording(Language language) {
  /** A warning, an error or a hint. */
  public String message(String text) {
    return worded(text, Catalogue.MESSAGE);
  }

  /** Sentences that tell what was done, or ask whether to do it. */
  public String statement(String text) {
    return isPlainEnglish(text) ? text : message(text);
  }

  public String step(String words) {
    return isPlainEnglish(words) ? words : worded(words, TemplateSearch.STEP);
  }

  public String loss(String words) {
    return isPlainEnglish(words) ? words : worded(words, "loss");
  }

  /** What names a journal entry, such as "the checkpoint 1a2b". */
  public String title(String words) {
    return language == Language.ENGLISH ? words : worded(words, "title");
  }

  /** A tool's name as a person would say it. */
  public String tool(String name) {
    return worded(name, "tool");
  }

  /** One thing that a journal entry changed, such as a file or a branch. */
  public String part(String words) {
    return language == Language.ENGLISH ? words : worded(words, "part");
  }

  /** A part of a sentence that a front end shows alone, such as what "mine" stands for. */
  public String phrase(String words) {
    return language == Language.ENGLISH ? words : worded(words, "phrase");
  }

  /** What a front end puts around the messages, such as "hint: " or the name of an answer. */
  public String label(String text) {
    return language == Language.ENGLISH ? text : worded(text, "label");
  }

  /** One line of a listing that is all our own. */
  public String line(String words) {
    return isPlainEnglish(words) ? words : worded(words, "line");
  }

  /**
   * A listing, in which only our own lines change. The rest may be a diff, a file or a commit's
   * message.
   *
   * @param own our lines; each stands for the first line of the text that equals it
   */
  public String lines(String text, List<String> own) {
    if (own.isEmpty() || isPlainEnglish(text)) {
      return text;
    }
    List<String> waiting = new ArrayList<>(own);
    List<String> lines = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      lines.add(waiting.remove(line) ? line(line) : line);
    }
    return String.join("\n", lines);
  }

  /** The labels of the web page, by their English. */
  public Map<String, String> pageLabels() {
    Map<String, String> labels = new LinkedHashMap<>();
    for (Catalogue.Entry entry : Catalogue.of(language).entries()) {
      if (entry.groups().contains("page")) {
        labels.put(entry.english(), entry.wording());
      }
    }
    return labels;
  }

  /**
   * Only advice speaks of arguments, so other English changes only where it names a tool. A request
   * that goes well therefore reads no catalogue at all.
   */
  private boolean isPlainEnglish(String text) {
    return language == Language.ENGLISH && text.indexOf('_') < 0;
  }

  private String worded(String text, String group) {
    if (text.isBlank()) {
      return text;
    }
    String words = text.stripLeading();
    Optional<String> worded = TemplateSearch.word(words, group, Catalogue.of(language));
    if (worded.isEmpty() && language != Language.ENGLISH) {
      worded = TemplateSearch.word(words, group, Catalogue.of(Language.ENGLISH));
    }
    return text.substring(0, text.length() - words.length()) + worded.orElse(words);
  }
}
