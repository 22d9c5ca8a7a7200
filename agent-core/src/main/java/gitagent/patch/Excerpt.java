package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.diff.FileFacts;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.FileModes;
import gitagent.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Diffs of any size as text that fits a result. Small files appear whole, and the large ones share
 * what is left equally. A cut falls between lines, so that it never hides half a secret from
 * redaction.
 */
public final class Excerpt {
  /** Leaves a result room for JSON's escapes and the list of files. */
  private static final int BUDGET = 44_000;

  /** For each part. More would leave each file little but its header. */
  public static final int MOST_FILES = 120;

  private final List<Piece> pieces = new ArrayList<>();
  private long leftOut;

  /** The start of one file's patch. */
  private static final class Piece {
    final String part;
    final List<byte[]> lines = new ArrayList<>();
    long lineCount;
    long size;

    Piece(String part) {
      this.part = part;
    }

    void add(byte[] line) {
      add(line, 0, line.length);
    }

    void add(byte[] bytes, int from, int until) {
      lineCount++;
      size += until - from;
      if (size <= BUDGET) {
        lines.add(Arrays.copyOfRange(bytes, from, until));
      }
    }
  }

  /** Adds the patch of a diff command, given without its paths, to a named part. */
  public void add(String part, Repo repo, GitCommand diff, List<String> paths) {
    GitCommand patch = diff.with("--patch", "--find-renames", "--submodule=short").paths(paths);
    repo.read(patch, out -> PatchParser.parse(out, path -> true, new Reader(part)));
  }

  /** Keeps the start of each of the first files of one patch. */
  private final class Reader implements PatchVisitor {
    private Piece piece;
    private int files;

    Reader(String part) {
      piece = new Piece(part);
    }

    @Override
    public void verbatim(byte[] bytes, int from, int until) {
      piece.add(bytes, from, until);
    }

    @Override
    public void rawLine(String path, char sign, long number, byte[] bytes, int from, int until) {}

    @Override
    public void file(FileChange change) {
      if (files++ < MOST_FILES) {
        pieces.add(piece);
      } else {
        leftOut++;
      }
      piece = new Piece(piece.part);
    }
  }

  /** Adds untracked files as new ones, and gives the line counts of those that it shows. */
  public List<LineCount> addNew(String part, Repo repo, List<String> files) {
    List<LineCount> counts = new ArrayList<>();
    for (String path : files.subList(0, Math.min(files.size(), MOST_FILES))) {
      repo.cancellation().check();
      Path file = repo.root().resolve(path);
      FileFacts facts = FileFacts.of(file);
      counts.add(new LineCount(path, facts.binary() ? 0 : facts.lines(), 0, facts.binary()));
      Piece piece = new Piece(part);
      pieces.add(piece);
      String name = quoted("b/" + path);
      String mode =
          Files.isSymbolicLink(file)
              ? "120000"
              : FileModes.isExecutable(file) ? "100755" : "100644";
      piece.add(
          ("diff --git " + quoted("a/" + path) + " " + name + "\nnew file mode " + mode + "\n")
              .getBytes(UTF_8));
      if (facts.binary()) {
        piece.add(("Binary files /dev/null and " + name + " differ\n").getBytes(UTF_8));
      } else if (facts.lines() > 0) {
        piece.add(
            ("--- /dev/null\n+++ " + name + "\n@@ -0,0 +1," + facts.lines() + " @@\n")
                .getBytes(UTF_8));
        addLines(piece, file, facts.lines());
      }
    }
    leftOut += files.size() - counts.size();
    return counts;
  }

  private static void addLines(Piece piece, Path file, long count) {
    long all = piece.lineCount + count;
    try (InputStream in = FileFacts.open(file)) {
      Lines lines = new Lines(in);
      for (byte[] line = lines.next(); line != null && piece.size <= BUDGET; line = lines.next()) {
        String text = new String(line, UTF_8);
        piece.add(
            ("+" + text + (text.endsWith("\n") ? "" : "\n\\ No newline at end of file\n"))
                .getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
    piece.lineCount = all;
  }

  /** One part's text. Ask once all parts are added. */
  public String text(String part) {
    long share = share();
    StringBuilder text = new StringBuilder();
    for (Piece piece : pieces.stream().filter(each -> each.part.equals(part)).toList()) {
      long used = 0;
      int shown = 0;
      for (byte[] line : piece.lines) {
        used += line.length;
        if (used > share && shown > 0) {
          break;
        }
        text.append(new String(line, UTF_8));
        shown++;
      }
      if (shown < piece.lineCount) {
        text.append("[cut: ")
            .append(Words.count(piece.lineCount - shown, "more line"))
            .append("]\n");
      }
    }
    return text.toString();
  }

  /** What was cut, and how to get it. */
  public List<String> warnings() {
    long share = share();
    long cut = pieces.stream().filter(piece -> piece.size > share).count();
    return cut + leftOut == 0
        ? List.of()
        : List.of(
            "The diff is cut to fit 64 KB: "
                + Words.count(cut, "file")
                + " shortened"
                + (leftOut == 0 ? "" : " and " + leftOut + " left out")
                + ". Name fewer files in paths to get the rest, or use read_file with lines.");
  }

  private long share() {
    return TextBudget.share(BUDGET, pieces.stream().mapToLong(piece -> piece.size));
  }

  /** A name as git writes it in a header. */
  private static String quoted(String name) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      escaped.append(
          c == '"' || c == '\\' ? "\\" + c : c < ' ' ? String.format("\\%03o", (int) c) : c);
    }
    return escaped.length() == name.length() ? name : "\"" + escaped + "\"";
  }
}
