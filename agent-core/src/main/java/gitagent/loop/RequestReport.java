package gitagent.loop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Result;
import gitagent.error.Failure;
import gitagent.interpret.Interpretation;
import gitagent.llm.Usage;
import gitagent.secret.Redactor;
import gitagent.text.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a request ended.
 *
 * @param reply the last words of the model or the phrasebook, already sent as text events
 * @param error why the request is not done; if a result carries it, that was an event too
 * @param closing what code adds at the end: where things stand, and how to take them back
 * @param suggestions the guesses at what was meant, if it was not read exactly
 */
public record RequestReport(
    String requestId,
    List<Result> results,
    String reply,
    @Nullable Failure error,
    List<String> closing,
    Usage usage,
    List<Interpretation.Guess> suggestions) {

  /** Whether any step began a change. */
  public boolean changed() {
    return results.stream().anyMatch(result -> result.operation() != null);
  }

  /**
   * Whether the error still has to be shown by a front end that has already shown every result and
   * the reply.
   */
  public boolean hasOwnError() {
    return error != null
        && !error.getMessage().equals(reply)
        && results.stream().noneMatch(result -> error.equals(result.error()));
  }

  public int exitCode() {
    if (error == null) {
      return 0;
    }
    int code = error.code().exit();
    // Exit code 2 means that the person's usage was wrong, so a bad call by the model gives 1
    // instead.
    boolean modelsCall = code == 2 && usage.calls() > 0;
    return modelsCall || (changed() && (code == 4 || code == 2)) ? 1 : code;
  }

  public ObjectNode toJson() {
    ObjectNode json =
        Json.object(
            "ok", error == null, "exit_code", exitCode(), "request_id", requestId, "reply", reply);
    json.set("results", Json.of(results.stream().map(Result::toJson).toList()));
    json.set("notes", Json.of(closing));
    json.set("usage", Json.of(usage));
    if (!suggestions.isEmpty()) {
      json.set("suggestions", Json.of(suggestions.stream().map(RequestReport::toJson).toList()));
    }
    if (error != null) {
      json.set(
          "error",
          Json.object("code", error.code(), "message", error.getMessage(), "hint", error.hint()));
    }
    return json;
  }

  private static ObjectNode toJson(Interpretation.Guess guess) {
    return Json.object(
        "description",
        guess.words(),
        "calls",
        guess.calls().stream()
            .map(
                call ->
                    Json.object(
                        "tool", call.name(), "args", Redactor.redact(Json.parse(call.arguments()))))
            .toList());
  }
}
