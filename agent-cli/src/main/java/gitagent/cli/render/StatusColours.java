package gitagent.cli.render;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** The files of a status, in git's colours: green for what is staged, and red for the rest. */
final class StatusColours {
  private StatusColours() {}

  /** The body lists the staged files first and the conflicts last, one to a line. */
  static void show(String body, JsonNode status, Printer out) {
    List<String> lines = body.lines().toList();
    int staged = status.path("staged").size();
    int settled = lines.size() - status.path("conflicts").size();
    for (int at = 0; at < lines.size(); at++) {
      out.line(
          at < staged ? TextStyle.GREEN : at < settled ? TextStyle.RED : TextStyle.ALARM,
          lines.get(at));
    }
  }
}
