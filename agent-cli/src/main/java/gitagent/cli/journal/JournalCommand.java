package gitagent.cli.journal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.journal.Timeline;
import gitagent.journal.log.JournalEntry;
import gitagent.text.Json;
import gitagent.text.Words;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** {@code git-agent journal}. */
public final class JournalCommand implements Command {
  private static final int SHOWN = 30;
  private static final int WIDTH = 100;

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "journal [--all]",
        "Show what ran, newest first, and what can still be undone.\n"
            + "It shows the last "
            + SHOWN
            + " changes and refusals; with --json, all of them.",
        Option.flag("--all", "Every entry, reads and dry runs too."));
  }

  @Override
  public int run(Invocation in) {
    in.showNotices();
    Timeline timeline = Timeline.of(in.agent().repo());
    boolean all = in.has("--all");
    Printer out = in.out();
    int[] count = {0};
    // A long journal is printed as it is read, so that it need not fit in memory.
    timeline.forEach(
        all,
        entry -> {
          if (in.json()) {
            out.piece((count[0] == 0 ? "[" : ",") + Json.write(entry.toJson()));
          } else if (all || count[0] < SHOWN) {
            show(entry, out);
          } else {
            out.line(TextStyle.DIM, "Older entries: git-agent journal --all");
            return false;
          }
          count[0]++;
          return true;
        });
    if (in.json()) {
      out.piece(count[0] == 0 ? "[]\n" : "]\n");
    } else if (count[0] == 0) {
      out.line(all ? "The journal is empty." : "No changes yet. --all shows reads too.");
    }
    return 0;
  }

  private static void show(JournalEntry entry, Printer out) {
    JsonNode json = entry.toJson();
    String outcome = entry.get("outcome");
    String time =
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT)
            .format(Instant.parse(entry.get("time")).atZone(ZoneId.systemDefault()));
    String undo =
        switch (entry.undo()) {
          case AVAILABLE -> "  can be undone";
          case UNDONE -> "  undone";
          case EXPIRED -> "  snapshot expired";
          case NONE -> "";
        };
    out.line(
        new Printer.Span(TextStyle.YELLOW, entry.get("id")),
        new Printer.Span(TextStyle.DIM, "  " + time + "  " + entry.get("actor") + "  "),
        new Printer.Span(TextStyle.BOLD, entry.get("tool")),
        new Printer.Span(TextStyle.PLAIN, "  " + entry.get("risk") + "  "),
        new Printer.Span(outcome.equals("ok") ? TextStyle.GREEN : TextStyle.RED, outcome),
        new Printer.Span(TextStyle.CYAN, undo));
    detail(
        out, "asked", entry.get("request").equals(entry.get("tool")) ? "" : entry.get("request"));
    detail(out, "args", json.path("args").isEmpty() ? "" : Json.write(json.path("args")));
    detail(
        out,
        "changed",
        Words.list(json.path("changes").valueStream().map(JsonNode::asText).toList(), WIDTH));
    detail(out, "error", json.path("error").path("message").asText());
  }

  private static void detail(Printer out, String label, String text) {
    if (!text.isEmpty()) {
      String cut =
          text.codePointCount(0, text.length()) > WIDTH
              ? text.substring(0, text.offsetByCodePoints(0, WIDTH)) + "…"
              : text;
      out.line(
          new Printer.Span(TextStyle.DIM, "    " + label + ": "),
          new Printer.Span(TextStyle.PLAIN, cut));
    }
  }
}
