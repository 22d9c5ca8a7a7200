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
 */
public record Outcome(String summary, ObjectNode data, String body, List<String> warnings) {
  /** From a summary, then the data's names and values in turn. */
  public static Outcome of(String summary, @Nullable Object... data) {
    return new Outcome(summary, Json.object(data), "", List.of());
  }

  public Outcome showing(String text) {
    return new Outcome(summary, data, text, warnings);
  }

  public Outcome warning(List<String> more) {
    return new Outcome(
        summary, data, body, Stream.concat(warnings.stream(), more.stream()).toList());
  }
}
