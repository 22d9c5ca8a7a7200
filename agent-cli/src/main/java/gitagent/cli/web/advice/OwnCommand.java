package gitagent.cli.web.advice;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import gitagent.text.ShellWord;
import java.util.List;

/** What the page has in place of a command of git-agent. */
final class OwnCommand {
  static final String PREFIX = "git-agent ";

  private OwnCommand() {}

  static AdvicePart control(String line) {
    List<String> words = ShellWord.split(line).stream().skip(1).map(ShellWord::text).toList();
    List<String> rest = words.stream().skip(1).toList();
    AdvicePart inTerminal = AdvicePart.of(AdvicePart.Kind.TERMINAL, line);
    String first = rest.isEmpty() ? "" : rest.get(0);
    return switch (words.isEmpty() ? "" : words.get(0)) {
      case "journal" -> AdvicePart.of(AdvicePart.Kind.PANEL, "journal");
      case "state" ->
          first.matches("review|show|log|accept")
              ? AdvicePart.of(AdvicePart.Kind.PANEL, "review")
              : inTerminal;
      case "redo", "checkpoint" -> call(words.get(0), Json.object());
      case "undo" -> rest.contains("--path") ? inTerminal : undo(rest);
      case "rewind" -> rewind(first, rest);
      default -> inTerminal;
    };
  }

  private static AdvicePart undo(List<String> words) {
    ObjectNode args = Json.object();
    for (String word : words) {
      if (word.equals("--with-later")) {
        args.put("with_later", true);
      } else {
        args.put("id", word);
      }
    }
    return call("undo", args);
  }

  private static AdvicePart rewind(String to, List<String> words) {
    ObjectNode args = Json.object("to", to);
    if (words.size() > 2 && words.get(1).equals("--")) {
      args.set("paths", Json.of(words.subList(2, words.size())));
    }
    return call("rewind", args);
  }

  private static AdvicePart call(String tool, ObjectNode args) {
    return new AdvicePart(AdvicePart.Kind.CALL, tool, args);
  }
}
