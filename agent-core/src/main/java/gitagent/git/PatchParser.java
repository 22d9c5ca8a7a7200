package gitagent.git;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;

/** Reads the patches of {@code git diff} and {@code git log}, combined ones included. */
public final class PatchParser {
  /** Starts the line that names a commit in a log. */
  static final String COMMIT = "commit ";

  private final PatchVisitor visitor;
  private final Predicate<String> wanted;
  private String commit = "";
  private String path = "";
  private String from = "";
  private String blob = "";
  private FileChange.Kind kind = FileChange.Kind.MODIFIED;
  private boolean open;
  private boolean binary;
  private long added;
  private long removed;

  /** The columns of signs: one for each parent, and none before a file's first hunk. */
  private int columns;

  private long number;
  private char sign;

  private PatchParser(PatchVisitor visitor, Predicate<String> wanted) {
    this.visitor = visitor;
    this.wanted = wanted;
  }

  static PatchVisitor parse(InputStream in, Predicate<String> wanted, PatchVisitor visitor)
      throws IOException {
    PatchParser parser = new PatchParser(visitor, wanted);
    PatchLines lines = new PatchLines(in);
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (lines.isContinuation()) {
        parser.emit(line);
      } else {
        parser.read(line);
      }
    }
    parser.endFile();
    return visitor;
  }

  private void read(String line) {
    if (line.startsWith("diff --")) {
      endFile();
      beginFile(pathOf(line));
    } else if (line.startsWith(COMMIT)) {
      endFile();
      commit = line.substring(COMMIT.length());
    } else if (line.startsWith("@@")) {
      beginHunk(line);
    } else if (columns == 0) {
      header(line);
    } else if (line.length() >= columns && line.charAt(0) != '\\') {
      body(line);
    }
  }

  private void beginFile(String name) {
    open = true;
    path = name;
    from = name;
    blob = "";
    kind = FileChange.Kind.MODIFIED;
    binary = false;
    added = 0;
    removed = 0;
  }

  private void header(String line) {
    if (line.startsWith("new file")) {
      kind = FileChange.Kind.ADDED;
    } else if (line.startsWith("deleted file")) {
      kind = FileChange.Kind.DELETED;
    } else if (line.startsWith("rename from ")) {
      kind = FileChange.Kind.RENAMED;
      from = unquote(line.substring("rename from ".length()));
    } else if (line.startsWith("rename to ")) {
      path = unquote(line.substring("rename to ".length()));
    } else if (line.startsWith("index ") && kind != FileChange.Kind.DELETED) {
      blob = line.substring(line.indexOf("..") + 2).split(" ", 2)[0];
    } else if (line.startsWith("Binary files")) {
      binary = true;
    }
  }

  private void beginHunk(String line) {
    columns = line.indexOf(' ') - 1;
    int start = line.indexOf(" +") + 2;
    int end = start;
    while (Character.isDigit(line.charAt(end))) {
      end++;
    }
    number = Long.parseLong(line, start, end, 10) - 1;
    sign = '@';
    emit(line.substring(1));
  }

  /** A merge adds a line only if no parent had it. */
  private void body(String line) {
    int pluses = 0;
    boolean gone = false;
    for (int i = 0; i < columns; i++) {
      pluses += line.charAt(i) == '+' ? 1 : 0;
      gone |= line.charAt(i) == '-';
    }
    sign = gone ? '-' : pluses == columns ? '+' : ' ';
    number += gone ? 0 : 1;
    removed += gone ? 1 : 0;
    added += sign == '+' ? 1 : 0;
    emit(line.substring(columns));
  }

  private void emit(String text) {
    if (wanted.test(path)) {
      visitor.line(path, sign, number, text);
    }
  }

  private void endFile() {
    if (open && wanted.test(path)) {
      visitor.file(new FileChange(commit, path, from, kind, blob, binary, added, removed));
    }
    open = false;
    columns = 0;
  }

  /** The path in a "diff --git" line, which names it twice unless it is renamed. */
  public static String pathOf(String header) {
    String names = header.substring(header.indexOf(' ', "diff ".length()) + 1);
    if (!header.startsWith("diff --git ")) {
      return unquote(names);
    }
    return unquote(names.substring(names.length() / 2 + 1)).substring("b/".length());
  }

  private static String unquote(String name) {
    return name.length() > 1 && name.startsWith("\"") && name.endsWith("\"")
        ? name.substring(1, name.length() - 1)
            .replace("\\\\", "\\134")
            .replace("\\a", "\\007")
            .replace("\\v", "\\013")
            .translateEscapes()
        : name;
  }
}
