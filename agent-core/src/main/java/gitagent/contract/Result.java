package gitagent.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.secret.Redactor;
import gitagent.secret.RepoSecrets;
import gitagent.text.Json;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one call ended. A dry run has a preview and no outcome, and an error only if the call would
 * fail.
 *
 * @param operation the journal's id, if the call began a change
 * @param preview what was shown, if the call was to change something
 * @param dryRun whether it was only to be shown, which an error would otherwise hide
 */
public record Result(
    String tool,
    JsonNode args,
    Risk risk,
    @Nullable String operation,
    @Nullable Outcome outcome,
    @Nullable Preview preview,
    List<String> warnings,
    @Nullable Failure error,
    boolean dryRun) {

  /** The most that one result, or one diff sent to a model, may hold. */
  public static final int MAX_BYTES = 64_000;

  public Result(
      String tool,
      JsonNode args,
      Risk risk,
      @Nullable String operation,
      @Nullable Outcome outcome,
      @Nullable Preview preview,
      List<String> warnings,
      @Nullable Failure error) {
    this(tool, args, risk, operation, outcome, preview, warnings, error, false);
  }

  public Result inDryRun(boolean dry) {
    return new Result(tool, args, risk, operation, outcome, preview, warnings, error, dry);
  }

  /** For a call that never reached the guard, in the same form as those that did. */
  public static Result unstarted(String tool, Failure why) {
    return new Result(tool, Json.object(), Risk.READ, null, null, null, List.of(), why);
  }

  public boolean ok() {
    return error == null;
  }

  public boolean failedWith(ErrorCode code) {
    return error != null && error.code() == code;
  }

  /** The published form, cut to {@link #MAX_BYTES}. */
  public ObjectNode toJson() {
    return toJson(UnaryOperator.identity(), MAX_BYTES);
  }

  /** For a model or a client: without secrets, and cut to the size given. */
  public ObjectNode toRedactedJson(int maxBytes) {
    return toJson(Redactor::redact, maxBytes);
  }

  /** The same for a call that ran in a repository, whose credential files it may quote. */
  public ObjectNode toRedactedJson(RepoSecrets secrets, int maxBytes) {
    return toRedactedJson(secrets, UnaryOperator.identity(), maxBytes);
  }

  /** The same in another form, which is made before the cut so that it has all the room. */
  public ObjectNode toRedactedJson(
      RepoSecrets secrets, UnaryOperator<JsonNode> form, int maxBytes) {
    return toJson(json -> form.apply(secrets.redact(args, json)), maxBytes);
  }

  private ObjectNode toJson(UnaryOperator<JsonNode> filter, int maxBytes) {
    ObjectNode json = Json.object("ok", ok(), "tool", tool, "risk", risk, "operation", operation);
    if (outcome != null) {
      json.put("summary", outcome.summary()).set("data", outcome.data().deepCopy());
    }
    if (dryRun || (outcome == null && error == null)) {
      json.put("dry_run", true).putIfAbsent("data", Json.object());
    }
    if (preview != null && operation == null) {
      json.set("preview", preview.toJson());
    }
    json.set("warnings", Json.of(warnings));
    if (error != null) {
      json.set(
          "error",
          Json.object("code", error.code(), "message", error.getMessage(), "hint", error.hint()));
    }
    return ResultLimit.cut((ObjectNode) filter.apply(json), maxBytes);
  }
}
