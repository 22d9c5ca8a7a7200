package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.GitCommand;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Reads the patches of {@code git diff} and {@code git log}, combined ones included. */
final class PatchParser {
  /** Starts the line that names a commit in a log. */
  static final String COMMIT = "commit ";

  private final PatchVisitor visitor;
  private final Predicate<String> wanted;
  private final BiConsumer<FileChange, String> ended;
  private String commit = "";
  private String path = "";
  private String from = "";
  private String blob = "";
  private String oldBlob = "";
  private FileChange.Kind kind = FileChange.Kind.MODIFIED;
  private boolean open;
  private boolean binary;
  private long added;
  private long removed;

  /** The columns of signs: one for each parent, and none before a file's first hunk. */
  private int columns;

  private long number;
  private char sign;

  /** Whether the visitor gets the lines of the current hunk. */
  private boolean shown;

  private PatchParser(
      PatchVisitor visitor, Predicate<String> wanted, BiConsumer<FileChange, String> ended) {
    this.visitor = visitor;
    this.wanted = wanted;
    this.ended = ended;
  }

  /** A diff or log command with the options that are expected here, in a format such as -p. */
  static GitCommand command(GitCommand command, String format) {
    return command
        .with(format, "--full-index", "--submodule=short", "--ignore-submodules=dirty")
        .withIf(!command.args().contains("--no-renames"), "-M");
  }

  static GitCommand log(String format) {
    return GitCommand.of("log", "--root", "--cc", "--no-notes", "--format=" + format);
  }

  /** A log of just these commits, which does not name them. */
  static GitCommand logOf(List<String> commits) {
    return log("").with("--no-walk", "--stdin").revisions(commits, List.of());
  }

  /** Gives the size of the patch in bytes. */
  static long parse(InputStream in, Predicate<String> wanted, PatchVisitor visitor)
      throws IOException {
    return parse(in, wanted, visitor, (file, oldBlob) -> {});
  }

  /** The same, and tells of each wanted file with the id of its old content. */
  static long parse(
      InputStream in,
      Predicate<String> wanted,
      PatchVisitor visitor,
      BiConsumer<FileChange, String> ended)
      throws IOException {
    PatchParser parser = new PatchParser(visitor, wanted, ended);
    Lines lines = new Lines(in);
    while (lines.advance()) {
      parser.read(lines.buffer, lines.from, lines.textEnd(), lines.until);
      while (lines.cut && lines.advance()) {
        parser.emit(lines.buffer, lines.from, lines.textEnd());
      }
    }
    parser.endFile();
    return lines.size;
  }

  private boolean isWanted() {
    return open && wanted.test(path);
  }

  /** Nearly every line is a hunk's, and those are not decoded here. */
  private void read(byte[] bytes, int start, int end, int until) {
    byte first = bytes[start];
    if (columns == 0 || (first != '+' && first != '-' && first != ' ' && first != '\n')) {
      structure(bytes, start, end);
    } else if (end - start >= columns) {
      body(bytes, start, end);
    }
    if (columns == 0 ? isWanted() : shown) {
      visitor.verbatim(bytes, start, until);
    }
  }

  private void structure(byte[] bytes, int start, int end) {
    String line = new String(bytes, start, end - start, UTF_8);
    if (line.startsWith("diff --")) {
      endFile();
      beginFile(pathOf(line));
    } else if (line.startsWith(COMMIT)) {
      endFile();
      commit = line.substring(COMMIT.length());
    } else if (line.startsWith("@@")) {
      beginHunk(line);
      emit(bytes, start + 1, end);
    } else if (columns == 0) {
      header(line);
    }
  }

  private void beginFile(String name) {
    open = true;
    path = name;
    from = name;
    blob = "";
    oldBlob = "";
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
    } else if (line.startsWith("index ")) {
      int dots = line.indexOf("..");
      oldBlob = kind == FileChange.Kind.ADDED ? "" : line.substring(line.indexOf(' ') + 1, dots);
      blob = kind == FileChange.Kind.DELETED ? "" : line.substring(dots + 2).split(" ", 2)[0];
    } else if (line.startsWith("Binary files")) {
      binary = true;
    }
  }

  private void beginHunk(String line) {
    columns = line.indexOf(' ') - 1;
    Hunk hunk = Hunk.parse(line);
    shown = isWanted();
    if (shown) {
      visitor.hunk(hunk);
    }
    number = hunk.newFrom();
    sign = '@';
  }

  /** A merge adds a line only if no parent had it. */
  private void body(byte[] bytes, int start, int end) {
    int pluses = 0;
    boolean gone = false;
    for (int i = 0; i < columns; i++) {
      pluses += bytes[start + i] == '+' ? 1 : 0;
      gone |= bytes[start + i] == '-';
    }
    sign = gone ? '-' : pluses == columns ? '+' : ' ';
    number += gone ? 0 : 1;
    removed += gone ? 1 : 0;
    added += sign == '+' ? 1 : 0;
    emit(bytes, start + columns, end);
  }

  private void emit(byte[] bytes, int start, int end) {
    if (shown) {
      visitor.rawLine(path, sign, number, bytes, start, end);
    }
  }

  private void endFile() {
    if (isWanted()) {
      FileChange file = new FileChange(commit, path, from, kind, blob, binary, added, removed);
      visitor.file(file);
      ended.accept(file, oldBlob);
    }
    open = false;
    shown = false;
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
