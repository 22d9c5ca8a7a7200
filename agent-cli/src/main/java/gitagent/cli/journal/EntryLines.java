package gitagent.cli.journal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.journal.log.JournalEntry;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.text.wording.Wording;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** A journal entry as a person reads it. */
record EntryLines(Wording wording, Printer out) {
  private static final int WIDTH = 100;

  void show(JournalEntry entry) {
    JsonNode json = entry.toJson();
    String outcome = entry.get("outcome");
    String time =
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT)
            .format(Instant.parse(entry.get("time")).atZone(ZoneId.systemDefault()));
    String undo =
        switch (entry.undo()) {
          case AVAILABLE -> "can be undone";
          case UNDONE -> "undone";
          case STAYED -> "taken back only here";
          case EXPIRED -> "snapshot expired";
          case NONE -> "";
        };
    out.line(
        new Printer.Span(TextStyle.YELLOW, entry.get("id")),
        new Printer.Span(TextStyle.DIM, "  " + time + "  " + who(entry) + "  "),
        new Printer.Span(TextStyle.BOLD, entry.get("tool")),
        new Printer.Span(TextStyle.PLAIN, "  " + wording.label(entry.get("risk")) + "  "),
        new Printer.Span(
            outcome.equals("ok") ? TextStyle.GREEN : TextStyle.RED, wording.label(outcome)),
        new Printer.Span(TextStyle.CYAN, undo.isEmpty() ? "" : "  " + wording.label(undo)));
    String request = entry.get("request");
    if (json.has("acted_on")) {
      detail("of: ", wording.title(json.path("acted_on").path("title").asText()));
    } else if (entry.get("kind").equals("request")) {
      detail("asked: ", request.equals(entry.get("tool")) ? "" : request);
      JsonNode args = json.path("args");
      detail(
          "args: ",
          args.valueStream().allMatch(JsonNode::isNull) && args.isObject() ? "" : Json.write(args));
    } else {
      detail(
          switch (entry.get("kind")) {
            case "checkpoint" -> "name: ";
            case "outside" -> "reflog: ";
            default -> "ran: ";
          },
          request);
    }
    detail("changed: ", listed(json.path("changes"), wording::part));
    detail("dropped: ", listed(json.path("dropped"), wording::loss));
    detail("stayed: ", listed(json.path("stayed"), wording::step));
    detail("error: ", wording.statement(json.path("error").path("message").asText()));
  }

  /** Whoever reads this is at a terminal, so only the other front ends are named. */
  private static String who(JournalEntry entry) {
    String via = entry.get("via");
    return entry.get("actor") + (via.matches("page|script|mcp") ? " (" + via + ")" : "");
  }

  private static String listed(JsonNode items, UnaryOperator<String> worded) {
    return Words.list(items.valueStream().map(JsonNode::asText).map(worded).toList(), WIDTH);
  }

  private void detail(String label, String text) {
    if (!text.isEmpty()) {
      String cut =
          text.codePointCount(0, text.length()) > WIDTH
              ? text.substring(0, text.offsetByCodePoints(0, WIDTH)) + "…"
              : text;
      out.line(
          new Printer.Span(TextStyle.DIM, "    " + wording.label(label)),
          new Printer.Span(TextStyle.PLAIN, cut));
    }
  }
}
