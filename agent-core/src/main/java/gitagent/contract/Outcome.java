package gitagent.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a call did or found.
 *
 * @param summary one sentence for a person
 * @param data the result for programs and models; it alone must tell them all they need
 * @param body a listing or a diff for a person, shown below the summary
 * @param ownLines the lines of the body that are our words, which a front end may translate
 */
public record Outcome(
    String summary, ObjectNode data, String body, List<String> ownLines, List<String> warnings) {
  public static Outcome of(String summary) {
    return new Outcome(summary, Json.object(), "", List.of(), List.of());
  }

  /** With one more field in the data; the value is converted by {@link Json#of}. */
  public Outcome with(String name, @Nullable Object value) {
    return with(Json.object(name, value));
  }

  public Outcome with(ObjectNode fields) {
    ObjectNode all = Json.object();
    all.setAll(data);
    all.setAll(fields);
    return new Outcome(summary, all, body, ownLines, warnings);
  }

  public Outcome showing(String text) {
    return new Outcome(summary, data, text, ownLines, warnings);
  }

  /** As {@link #showing}, for a text that is all our words and holds no diff or message. */
  public Outcome explaining(String text) {
    return showing(text).owning(text);
  }

  /** Says that these lines of the body are our words. */
  public Outcome owning(String lines) {
    return new Outcome(
        summary, data, body, Stream.concat(ownLines.stream(), lines.lines()).toList(), warnings);
  }

  public Outcome warning(List<String> more) {
    return new Outcome(
        summary, data, body, ownLines, Stream.concat(warnings.stream(), more.stream()).toList());
  }
}
