package gitagent.interpret;

import gitagent.error.Failure;
import gitagent.text.Prompts;
import gitagent.text.wording.Language;
import gitagent.text.wording.Wording;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** The sentences of {@code prompts/replies.properties}, in the person's language. */
public final class ReplyTexts {
  private final Properties sentences = new Properties();
  private final Language language;

  public ReplyTexts(Language language) {
    this.language = language;
    try {
      sentences.load(new StringReader(Prompts.read("replies.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String get(String name) {
    String key = (language == Language.CHINESE ? "zh." : "en.") + name;
    return Objects.requireNonNull(sentences.getProperty(key), key);
  }

  /** A failure as a reply: its cause, and then what to do. */
  public String of(Failure failure) {
    return new Wording(language).message(failure.getMessage() + " " + failure.hint());
  }

  /** The sentence with a value in place of each {@code {name}}. */
  public String get(String name, Map<String, String> values) {
    String sentence = get(name);
    for (Map.Entry<String, String> value : values.entrySet()) {
      sentence = sentence.replace("{" + value.getKey() + "}", value.getValue());
    }
    return sentence;
  }
}
