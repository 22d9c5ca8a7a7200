package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;

/** Reads the patches of {@code git diff} and {@code git log}, combined ones included. */
final class PatchParser {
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
    Lines lines = new Lines(in);
    for (byte[] line = lines.next(); line != null; line = lines.next()) {
      parser.read(text(line));
      if (parser.isWanted()) {
        visitor.verbatim(line);
      }
      for (byte[] more = lines.more(); more != null; more = lines.more()) {
        parser.emit(text(more));
      }
    }
    parser.endFile();
    return visitor;
  }

  private static String text(byte[] line) {
    return new String(line, 0, line.length - (line[line.length - 1] == '\n' ? 1 : 0), UTF_8);
  }

  private boolean isWanted() {
    return open && wanted.test(path);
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
    Hunk hunk = Hunk.parse(line);
    if (isWanted()) {
      visitor.hunk(hunk);
    }
    number = hunk.newFrom();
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
    if (isWanted()) {
      visitor.line(path, sign, number, text);
    }
  }

  private void endFile() {
    if (isWanted()) {
      visitor.file(new FileChange(commit, path, from, kind, blob, binary, added, removed));
    }
    open = false;
    columns = 0;
  }

  /** The path in a "diff --git" line, which names it twice unless it is renamed. */
  private static String pathOf(String header) {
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
