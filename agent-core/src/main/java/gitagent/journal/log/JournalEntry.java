package gitagent.journal.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Request;
import gitagent.contract.Risk;
import gitagent.error.Failure;
import gitagent.secret.Redactor;
import gitagent.secret.RepoSecrets;
import gitagent.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** One call in the audit log. */
public final class JournalEntry {
  /** Whether a call can be taken back. */
  public enum Undo {
    AVAILABLE,
    UNDONE,
    /** It was taken back as far as it could be, and what it did beyond the repository stayed. */
    STAYED,
    EXPIRED,
    /** It changed nothing here. */
    NONE
  }

  static final String UNFINISHED = "unfinished";

  private static final int TEXT_KEPT = 2_000;
  private static final int ITEMS_KEPT = 100;

  private final ObjectNode json;
  private final Undo undo;

  public JournalEntry(ObjectNode json, Undo undo) {
    this.json = json;
    this.undo = undo;
  }

  /** A field that holds text, such as {@code id}, {@code tool} or {@code outcome}. */
  public String get(String field) {
    return json.path(field).asText("");
  }

  public Undo undo() {
    return undo;
  }

  /** The form that {@code journal --json} prints. */
  public ObjectNode toJson() {
    return json.deepCopy().put("undoable", undo == Undo.AVAILABLE).set("undo", Json.of(undo));
  }

  public static String newId() {
    return Request.newId().substring(0, 12);
  }

  /** A call's line, with no secrets in it. */
  public static ObjectNode line(String id, Attempt attempt, JournalPaths journal) {
    return Json.object(
        "id",
        id,
        "time",
        Instant.now().truncatedTo(ChronoUnit.MILLIS),
        "actor",
        brief(attempt.caller().actor()),
        "via",
        attempt.caller().via(),
        "model",
        attempt.model(),
        "state_commit",
        attempt.caller().stateCommit(),
        "worktree",
        journal.layout().root().toString(),
        "request_id",
        attempt.request().id(),
        "request",
        request(attempt, journal.layout().root()),
        "tool",
        brief(attempt.tool()),
        "args",
        cut(RepoSecrets.redactAtRoot(journal.layout().root(), attempt.args())),
        "risk",
        attempt.risk(),
        "approved_by",
        attempt.approvedBy(),
        "outcome",
        UNFINISHED,
        "error",
        null,
        "before",
        null,
        "after",
        null);
  }

  /** Only a person's own words can hold a value that they pasted from a credential file. */
  private static String request(Attempt attempt, Path root) {
    String text = attempt.request().text();
    return attempt.request().typed().isEmpty()
        ? brief(text)
        : cut(RepoSecrets.redactAtRoot(root, Json.of(text)).asText());
  }

  public static void end(ObjectNode line, String outcome, @Nullable Failure failure) {
    line.put("outcome", outcome);
    if (failure != null) {
      // A hook's output is part of the message, and a hook may print what a .env file holds.
      Path root = Path.of(line.path("worktree").asText());
      String message = RepoSecrets.redactAtRoot(root, Json.of(failure.getMessage())).asText();
      line.set("error", Json.object("code", failure.code(), "message", cut(message)));
    }
  }

  /** The outcome of a call that never began a change. */
  public static String outcome(Attempt attempt, boolean dryRun, @Nullable Failure failure) {
    if (failure == null) {
      return dryRun ? "dry_run" : "ok";
    }
    return switch (failure.code()) {
      case APPROVAL_REQUIRED -> "declined";
      case SKIPPED -> "skipped";
      default -> attempt.risk() == Risk.READ ? "failed" : "refused";
    };
  }

  /** Redacted before it is cut, since half a secret would not be recognised. */
  public static String brief(String text) {
    return cut(Redactor.redact(text));
  }

  /** For text that has been redacted. */
  public static String cut(String text) {
    return text.codePointCount(0, text.length()) <= TEXT_KEPT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, TEXT_KEPT)) + "…";
  }

  private static JsonNode cut(JsonNode node) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.propertyStream()
          .limit(ITEMS_KEPT)
          .forEach(f -> copy.set(brief(f.getKey()), cut(f.getValue())));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.valueStream().limit(ITEMS_KEPT).forEach(item -> copy.add(cut(item)));
      return node.size() > ITEMS_KEPT ? copy.add("…") : copy;
    }
    return node.isTextual() ? Json.of(cut(node.asText())) : node;
  }
}
