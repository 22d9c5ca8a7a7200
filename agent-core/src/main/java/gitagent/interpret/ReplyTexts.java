package gitagent.interpret;

import gitagent.text.Prompts;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** The sentences of {@code prompts/replies.properties}, in the person's language. */
public final class ReplyTexts {
  private final Properties sentences = new Properties();
  private final String language;

  public ReplyTexts(boolean chinese) {
    language = chinese ? "zh." : "en.";
    try {
      sentences.load(new StringReader(Prompts.read("replies.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Optional<String> find(String name) {
    return Optional.ofNullable(sentences.getProperty(language + name));
  }

  public String get(String name) {
    return find(name).orElseThrow();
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
