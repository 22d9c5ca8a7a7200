package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.secret.Redactor;
import gitagent.text.Json;
import gitagent.tool.Request;
import gitagent.tool.Risk;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call in the audit log. */
public final class Entry {
  /** Whether a call can be taken back. */
  public enum Undo {
    AVAILABLE,
    UNDONE,
    EXPIRED,
    /** It changed nothing here. */
    NONE
  }

  static final String UNFINISHED = "unfinished";

  private static final int TEXT_KEPT = 2_000;
  private static final int ITEMS_KEPT = 100;
  private static final int CHANGES_LISTED = 20;

  private final ObjectNode json;
  private final Undo undo;

  Entry(ObjectNode json, Undo undo) {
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

  /** The published form. */
  public ObjectNode toJson() {
    return json.deepCopy().put("undoable", undo == Undo.AVAILABLE).set("undo", Json.of(undo));
  }

  static String newId() {
    return Request.newId().substring(0, 12);
  }

  /** A call's line, with no secrets in it. */
  static ObjectNode line(String id, Attempt attempt, Vault vault) {
    return Json.object(
        "id", id,
        "time", Instant.now().truncatedTo(java.time.temporal.ChronoUnit.MILLIS),
        "actor", brief(attempt.caller().actor()),
        "model", attempt.model(),
        "state_commit", attempt.caller().stateCommit(),
        "worktree", vault.layout().root().toString(),
        "request_id", attempt.request().id(),
        "request", brief(attempt.request().text()),
        "tool", brief(attempt.tool()),
        "args", cut(Redactor.redact(attempt.args())),
        "risk", attempt.risk(),
        "approved_by", attempt.approvedBy(),
        "outcome", UNFINISHED,
        "error", null,
        "before", null,
        "after", null);
  }

  static void end(ObjectNode line, String outcome, @Nullable Failure failure) {
    line.put("outcome", outcome);
    if (failure != null) {
      line.set(
          "error", Json.object("code", failure.code(), "message", brief(failure.getMessage())));
    }
  }

  /** The outcome of a call that never began a change. */
  static String outcome(Attempt attempt, boolean dryRun, @Nullable Failure failure) {
    if (failure == null) {
      return dryRun ? "dry_run" : "ok";
    }
    return switch (failure.code()) {
      case APPROVAL_REQUIRED -> "declined";
      case SKIPPED -> "skipped";
      default -> attempt.risk() == Risk.READ ? "failed" : "refused";
    };
  }

  static JsonNode state(Map<Key, String> values, Repo repo) {
    Head head = GitParts.head(values);
    return Json.object(
        "branch",
        head.ref().isEmpty() ? null : brief(head.words()),
        "head",
        head.commit().isEmpty() ? null : head.commit(),
        "operation",
        repo.operation().map(Operation::id),
        "stash_count",
        values.keySet().stream().filter(key -> key.is(Part.STASH)).count());
  }

  static JsonNode changes(List<Change> changes) {
    return Json.of(
        changes.stream()
            .filter(change -> !change.key().isIncidental())
            .sorted(Comparator.comparing((Change change) -> change.key().part()))
            .map(change -> change.is(Part.STATE) ? "state files in .git" : change.key().words())
            .distinct()
            .limit(CHANGES_LISTED)
            .map(Entry::brief)
            .toList());
  }

  /** Redacted before it is cut, since half a secret would not be recognised. */
  static String brief(String text) {
    return cut(Redactor.redact(text));
  }

  private static String cut(String text) {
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
