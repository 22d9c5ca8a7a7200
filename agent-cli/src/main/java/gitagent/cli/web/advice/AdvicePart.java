package gitagent.cli.web.advice;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;

/**
 * A stretch of a message, as the page shows it.
 *
 * @param text the words, the request, the panel's name or the tool's, by its kind
 * @param args the arguments of a call; empty for the other kinds
 */
public record AdvicePart(Kind kind, String text, ObjectNode args) {
  public enum Kind {
    /** Words to show as they are. Whatever is a person's, git's or a model's is among these. */
    TEXT,
    /** Something to type elsewhere, where its sentence says. */
    CODE,
    /** A command that needs a terminal, which its sentence does not say. */
    TERMINAL,
    /** A whole request. */
    ASK,
    /** A request that the person must finish or check in the request field. */
    DRAFT,
    PANEL,
    CALL,
    /** An undo or redo that goes on though newer work is in its way. */
    ANYWAY
  }

  public boolean isText() {
    return kind == Kind.TEXT;
  }

  public static AdvicePart of(Kind kind, String text) {
    return new AdvicePart(kind, text, Json.object());
  }
}
