package gitagent.guard.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.secret.Secret;
import gitagent.secret.SecretFile;
import gitagent.secret.SecretScanner;
import java.util.ArrayList;
import java.util.List;

/** Looks through the lines added to one file. */
final class AddedLines {
  /** Bounds the memory that one generated file can take; the rest still count toward an id. */
  private static final int MOST_HITS = 200;

  /**
   * Something in a line.
   *
   * @param content what identifies it, which is never shown
   */
  record Hit(ErrorCode code, long line, String what, String content) {}

  private final SecretScanner scanner;
  private final SecretFile file;
  private final boolean env;
  private final List<Hit> hits = new ArrayList<>();
  private long firstSetting;
  private String settings = "";
  private boolean marked;
  private boolean binary;

  AddedLines(String path) {
    scanner = new SecretScanner(path);
    file = SecretFile.of(path);
    env = file == SecretFile.ENV;
  }

  void added(long number, byte[] bytes, int from, int until) {
    boolean mayMark = from < until && (bytes[from] == '<' || bytes[from] == '>');
    if (!binary && (file != SecretFile.NONE || mayMark || !scanner.canSkip(bytes, from, until))) {
      added(number, new String(bytes, from, until - from, UTF_8));
    }
  }

  private void added(long number, String text) {
    // Windows tools save text as UTF-16, where every other byte of ASCII is a NUL.
    String line = text.indexOf('\0') < 0 ? text : text.replace("\0", "");
    binary |= line.length() < text.length() && number == 1 && !text.startsWith("\uFFFD\uFFFD");
    if (binary) {
      return;
    }
    if (env
        && !line.isBlank()
        && (!line.strip().startsWith("#") || !scanner.scan(line).isEmpty())) {
      firstSetting = firstSetting == 0 ? number : firstSetting;
      settings = Findings.digest(settings + line.strip());
    }
    List<Secret> shaped = scanner.scan(line);
    for (Secret secret : shaped.stream().anyMatch(Secret::sure) ? shaped : file.values(line)) {
      if (secret.sure() && !env) {
        hit(
            new Hit(
                ErrorCode.SECRET_DETECTED,
                number,
                secret.kind(),
                line.substring(secret.start(), secret.end())));
      }
    }
    if (!marked && isMarker(line)) {
      marked = true;
      hit(new Hit(ErrorCode.CONFLICT_MARKERS, number, "a conflict marker", ""));
    }
  }

  List<Hit> hits() {
    return firstSetting == 0
        ? hits
        : List.of(
            new Hit(ErrorCode.SECRET_DETECTED, firstSetting, "a setting of a .env file", settings));
  }

  private void hit(Hit hit) {
    if (hits.size() < MOST_HITS) {
      hits.add(hit);
    } else {
      Hit last = hits.get(MOST_HITS - 1);
      hits.set(
          MOST_HITS - 1,
          new Hit(last.code, last.line, last.what, Findings.digest(last.content + hit.content)));
    }
  }

  /** A line of equals signs alone is a heading's underline, so it does not count. */
  private static boolean isMarker(String line) {
    return (line.startsWith("<<<<<<<") || line.startsWith(">>>>>>>"))
        && (line.length() == 7 || line.charAt(7) == ' ' || line.charAt(7) == '\r');
  }
}
