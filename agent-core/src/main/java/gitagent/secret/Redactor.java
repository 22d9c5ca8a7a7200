package gitagent.secret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.host.TerminalText;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The one place where secrets leave text. Redacting twice changes nothing more. */
public final class Redactor {
  public static final String MASK = "[redacted]";

  /** Git cuts the line that it repeats after a hunk's {@code @@} to this many bytes. */
  private static final int HEADING_BYTES = 80;

  private final KnownValues known;
  private SecretScanner scanner;
  private SecretFile file;

  /** Inside a diff every line starts with a sign, which is no part of the file. */
  private boolean diff;

  private boolean inHunk;
  private boolean inBinaryPatch;

  /** The columns that {@code log --graph} draws before each line of the current diff. */
  private int margin;

  private Redactor(String path, KnownValues known) {
    this.known = known;
    scanner = new SecretScanner(path);
    file = SecretFile.of(path);
  }

  /** Any text. In a diff, the headers tell which lines belong to a credential file. */
  public static String redact(String text) {
    return redactFile("", text);
  }

  /** Text from the file at this path: the whole of it, some lines, or hunks. */
  public static String redactFile(String path, String text) {
    return redact(path, text, new KnownValues());
  }

  /** A copy with every string redacted. Text beside or below a "path" is taken as that file's. */
  public static JsonNode redact(JsonNode node) {
    return redact(node, new KnownValues());
  }

  static JsonNode redact(JsonNode node, KnownValues known) {
    return redact(node, "", "", known);
  }

  static String redact(String path, String text, KnownValues known) {
    // Colours can fall in the middle of a secret, so text that holds one loses them.
    String plain = text.indexOf('\033') < 0 ? text : TerminalText.uncoloured(text);
    String redacted = new Redactor(path, known).lines(plain);
    return redacted.equals(plain) ? text : redacted;
  }

  private static JsonNode redact(JsonNode node, String path, String name, KnownValues known) {
    if (node.isObject()) {
      String own = node.path("path").isTextual() ? node.path("path").asText() : path;
      ObjectNode copy = Json.object();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        copy.set(field.getKey(), redact(field.getValue(), own, field.getKey(), known));
      }
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      for (JsonNode item : node) {
        copy.add(redact(item, path, name, known));
      }
      return copy;
    }
    if (!node.isTextual()) {
      return node;
    }
    String text = node.asText();
    // A field such as {"password": "…"} is an assignment too.
    String assignment = name + "=\"" + text + '"';
    if (text.length() <= 200 && Assignments.after(assignment, 0, name.length(), false) != null) {
      return Json.of(MASK);
    }
    // The other fields beside a path, such as an author or a date, are not the file's text.
    boolean content = name.equals("content") || Chars.hasAny(text, "\n=");
    return Json.of(redact(content ? path : "", text, known));
  }

  private String lines(String text) {
    StringBuilder out = new StringBuilder(text.length());
    String[] lines = text.split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i];
      List<Secret> secrets = known.find(line);
      int heading = headingStart(line);
      if (heading >= 0) {
        inHunk = diff;
        secrets.addAll(shifted(inHeading(line.substring(heading)), heading));
      } else {
        secrets.addAll(scanner.scan(line));
        if (!isHeader(line)) {
          secrets.addAll(values(line));
        }
        if (i + 1 < lines.length) {
          PrivateKeys.beforeEnd(line, lines[i + 1], secrets);
        }
      }
      out.append(i == 0 ? "" : "\n").append(masked(line, secrets));
    }
    return out.toString();
  }

  /** Keeps track of which file of a diff the lines belong to. */
  private boolean isHeader(String line) {
    int start = afterGraph(line);
    if (line.startsWith("diff --", start)
        && (start == 0 || !line.substring(0, start).isBlank() || !inHunk)) {
      List<String> names = List.of(line.substring(start).replace("\"", "").strip().split(" ", -1));
      scanner = new SecretScanner(names.get(names.size() - 1));
      begin(start);
      names.forEach(name -> adopt(SecretFile.of(name)));
      return true;
    }
    if (line.startsWith("+++ ") && SecretFile.of(line.substring(4).strip()) != SecretFile.NONE) {
      begin(0);
      adopt(SecretFile.of(line.substring(4).strip()));
      return true;
    }
    if (diff && !inHunk && line.startsWith("index ", start)) {
      for (String id : line.substring(start).replace('.', ' ').split(" ", -1)) {
        adopt(id.length() != 6 && known.isBlob(id) ? SecretFile.ALL_VALUES : SecretFile.NONE);
      }
    }
    boolean header = diff && !inHunk && !inBinaryPatch;
    inBinaryPatch |= header && line.startsWith("GIT binary patch", start);
    return header;
  }

  private void begin(int columns) {
    file = SecretFile.NONE;
    diff = true;
    inHunk = false;
    inBinaryPatch = false;
    margin = columns;
  }

  /** A renamed file is a credential file if it is one under either name. */
  private void adopt(SecretFile other) {
    file = file == SecretFile.NONE ? other : file;
  }

  private static int afterGraph(String line) {
    int start = 0;
    while ("| ".indexOf(Chars.at(line, start)) >= 0) {
      start++;
    }
    return start;
  }

  /** What is secret in a line because of the file that it comes from. */
  private List<Secret> values(String line) {
    if (file == SecretFile.NONE || line.length() <= margin) {
      return List.of();
    }
    String own = line.substring(margin);
    if (inBinaryPatch) {
      return own.contains(" ") ? List.of() : List.of(whole(margin, line));
    }
    boolean signed = "+- ".indexOf(own.charAt(0)) >= 0;
    // A word diff has no signs. Any other line without one, such as the next commit, ends the file.
    boolean wordDiff = own.contains("=") || own.contains("[-") || own.contains("{+");
    if (diff && !signed && !wordDiff) {
      file = "#~\\[".indexOf(own.charAt(0)) >= 0 ? file : SecretFile.NONE;
      return List.of();
    }
    int start = margin + (signed ? 1 : 0);
    return shifted(file.values(line.substring(start)), start);
  }

  /** Where the text after a hunk's second {@code @@} starts; -1 for any other line. */
  private static int headingStart(String line) {
    int start = afterGraph(line);
    int end = line.startsWith("@@", start) ? line.indexOf(" @@", start) : -1;
    while (end >= 0 && Chars.at(line, end + 1) == '@') {
      end++;
    }
    return end < 0 ? -1 : Math.min(line.length(), end + 2);
  }

  /** A heading is some earlier line of the file, torn from the lines that said what it is. */
  private List<Secret> inHeading(String heading) {
    List<Secret> secrets = new ArrayList<>(new SecretScanner("").scan(heading));
    secrets.addAll(file.values(heading));
    if (PrivateKeys.mayBeBody(heading.strip())) {
      secrets.add(whole(0, heading));
    } else if (heading.length() >= HEADING_BYTES) {
      // The cut may have taken a value's closing quote, and then no assignment is recognised.
      for (String quote : List.of("\"", "'")) {
        new SecretScanner("")
            .scan(heading + quote).stream()
                .filter(secret -> secret.end() <= heading.length())
                .forEach(secrets::add);
      }
    }
    return secrets;
  }

  private static Secret whole(int start, String line) {
    return new Secret("", start, line.length(), false);
  }

  private static List<Secret> shifted(List<Secret> secrets, int by) {
    List<Secret> moved = new ArrayList<>(secrets.size());
    for (Secret secret : secrets) {
      moved.add(new Secret(secret.kind(), secret.start() + by, secret.end() + by, secret.sure()));
    }
    return moved;
  }

  private static String masked(String line, List<Secret> secrets) {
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
}
