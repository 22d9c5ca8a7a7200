package gitagent.cli.web.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Outcome;
import gitagent.contract.Result;
import gitagent.error.Failure;
import gitagent.journal.undo.UndoPlanner;
import gitagent.text.Json;
import gitagent.text.wording.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The {@code advice} field of an event: its texts once more, as parts. */
public record EventAdvice(Advice advice, Wording wording) {
  /** An error always says what went wrong, even if it can only say so by naming a flag. */
  public ObjectNode of(Failure failure) {
    List<AdvicePart> message = advice.message(failure.getMessage());
    return Json.object(
        "message",
        message.isEmpty()
            ? List.of(AdvicePart.of(AdvicePart.Kind.TEXT, wording.message(failure.getMessage())))
            : message,
        "hint",
        advice.message(failure.hint()));
  }

  /**
   * The same for a call. Where newer work stops an undo or a redo, the ways on replace the hint.
   */
  public ObjectNode of(Failure failure, String tool, JsonNode args) {
    if (!UndoPlanner.isStoppedByNewerWork(failure) || !tool.matches("undo|redo")) {
      return of(failure);
    }
    List<AdvicePart> ways =
        new ArrayList<>(
            advice.message(failure.hint()).stream()
                .filter(part -> part.args().has("with_later"))
                .toList());
    ways.add(
        new AdvicePart(
            AdvicePart.Kind.ANYWAY,
            tool,
            args instanceof ObjectNode given ? given : Json.object()));
    return of(failure).setAll(Json.object("hint", List.of(), "ways", ways));
  }

  /**
   * The advice at the end of a listing is sent apart from it, since a listing holds no controls.
   */
  public ObjectNode of(Result result) {
    Outcome outcome = Objects.requireNonNullElse(result.outcome(), Outcome.of(""));
    List<List<AdvicePart>> next = new ArrayList<>();
    String listing = outcome.body().stripTrailing();
    for (int at = outcome.ownLines().size() - 1; at >= 0; at--) {
      String line = outcome.ownLines().get(at);
      if (!("\n" + listing).endsWith("\n" + line)
          || advice.line(line).stream().allMatch(AdvicePart::isText)) {
        break;
      }
      next.add(0, advice.line(line));
      listing = listing.substring(0, listing.length() - line.length()).stripTrailing();
    }
    String body = next.isEmpty() ? null : wording.lines(listing, outcome.ownLines());
    return Json.object(
        "summary",
        advice.message(outcome.summary()),
        "warnings",
        of(result.warnings()),
        "body",
        body == null ? null : body.substring(0, Math.min(body.length(), Result.MAX_BYTES)),
        "next",
        next);
  }

  public List<List<AdvicePart>> of(List<String> messages) {
    return messages.stream().map(advice::message).toList();
  }

  public List<AdvicePart> of(String message) {
    return advice.message(message);
  }

  /** For a reply that no model wrote. It is empty if the reply has nothing but words. */
  public Optional<List<AdvicePart>> ofReply(String reply) {
    return Optional.of(of(reply)).filter(parts -> !parts.stream().allMatch(AdvicePart::isText));
  }
}
