package gitagent.secret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.text.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The one place where secrets leave text. Redacting twice changes nothing more. */
public final class Redactor {
  private static final String MASK = "[redacted]";

  private SecretScanner scanner;
  private boolean env;

  /** Inside a diff every line starts with a sign, which is no part of the file. */
  private boolean diff;

  private boolean inHunk;

  private Redactor(String path) {
    scanner = new SecretScanner(path);
    env = SecretScanner.isEnvFile(path);
  }

  /** Any text. In a diff, the headers tell which lines belong to a {@code .env} file. */
  public static String redact(String text) {
    return redactFile("", text);
  }

  /** Text from the file at this path: the whole of it, some lines, or hunks. */
  public static String redactFile(String path, String text) {
    return new Redactor(path).lines(text);
  }

  /** A copy with every string redacted. Text beside or below a "path" is taken as that file's. */
  public static JsonNode redact(JsonNode node) {
    return redact(node, "", "");
  }

  private static JsonNode redact(JsonNode node, String path, String name) {
    if (node.isObject()) {
      String own = node.path("path").isTextual() ? node.path("path").asText() : path;
      ObjectNode copy = Json.object();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        copy.set(field.getKey(), redact(field.getValue(), own, field.getKey()));
      }
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      for (JsonNode item : node) {
        copy.add(redact(item, path, name));
      }
      return copy;
    }
    if (!node.isTextual()) {
      return node;
    }
    String text = node.asText();
    // A field such as {"password": "…"} is an assignment too.
    String assignment = name + "=\"" + text + '"';
    Secret whole =
        text.length() > 200 ? null : Assignments.after(assignment, 0, name.length(), false);
    return Json.of(whole != null ? MASK : redactFile(path, text));
  }

  private String lines(String text) {
    StringBuilder out = new StringBuilder(text.length());
    boolean several = text.indexOf('\n') >= 0;
    for (int start = 0; start <= text.length(); ) {
      int end = text.indexOf('\n', start);
      end = end < 0 ? text.length() : end;
      String line = text.substring(start, end);
      follow(line);
      if (env && (!diff || inHunk)) {
        out.append(withoutValue(masked(line), several));
      } else {
        out.append(masked(line));
      }
      out.append(end < text.length() ? "\n" : "");
      start = end + 1;
    }
    return out.toString();
  }

  /** Keeps track of which file of a diff a line belongs to. */
  private void follow(String line) {
    if (line.startsWith("diff --")) {
      String names = line.replace("\"", "").stripTrailing();
      int second = names.lastIndexOf(" b/");
      String path = names.substring(second < 0 ? names.lastIndexOf(' ') + 1 : second + 3);
      scanner = new SecretScanner(path);
      env =
          SecretScanner.isEnvFile(path)
              || (second > 0 && SecretScanner.isEnvFile(names.substring(0, second)));
      diff = true;
      inHunk = false;
    } else if (line.startsWith("+++ ") && SecretScanner.isEnvFile(line.substring(4).strip())) {
      env = true;
      diff = true;
      inHunk = false;
    } else if (diff && line.startsWith("@@")) {
      inHunk = true;
    } else if (inHunk && !line.isEmpty() && "+- \\[".indexOf(line.charAt(0)) < 0) {
      inHunk = false;
    }
  }

  private String masked(String line) {
    List<Secret> secrets = scanner.scan(line);
    if (secrets.isEmpty()) {
      return line;
    }
    secrets.sort(Comparator.comparingInt(Secret::start));
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (Secret secret : secrets) {
      if (secret.start() >= done && secret.end() > secret.start()) {
        out.append(line, done, secret.start()).append(MASK);
        done = secret.end();
      } else if (secret.start() < done) {
        done = Math.max(done, secret.end());
      }
    }
    return out.append(line, done, line.length()).toString();
  }

  /**
   * A line of a {@code .env} file with only its name left.
   *
   * @param several whether it is one of several, and so not a field such as an author's name
   */
  private static String withoutValue(String line, boolean several) {
    int sign = line.indexOf('=');
    if (sign >= 0) {
      // Base64 on the second line of a value ends in "=" too.
      boolean padding = line.substring(sign).replace('=', ' ').replace('"', ' ').isBlank();
      if (padding) {
        return Chars.has(line, 'a', 'z') && sign >= 16 ? signOf(line) + MASK : line;
      }
      return line.substring(0, sign + 1) + MASK;
    }
    String bare = line.substring(signOf(line).length()).strip();
    boolean structure = bare.isEmpty() || "#@\\[<>|".indexOf(bare.charAt(0)) >= 0;
    return several && !structure ? signOf(line) + MASK : line;
  }

  private static String signOf(String line) {
    return !line.isEmpty() && "+- ".indexOf(line.charAt(0)) >= 0 ? line.substring(0, 1) : "";
  }
}
