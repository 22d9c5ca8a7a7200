package gitagent.message;

import gitagent.git.Repo;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.patch.PatchVisitor;
import gitagent.patch.TextBudget;
import gitagent.secret.Redactor;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The files of a change, with as much of each one's diff as a model could be shown. */
public final class DiffSample implements PatchVisitor {
  /** The most of a diff that goes to a model, in bytes. */
  public static final int BUDGET = 48_000;

  private static final int LONGEST_LINE = 400;
  private static final int SMALLEST_SHARE = 120;
  private static final String CUT = "[rest of this diff cut]\n";

  /** A text for a model, and a warning if it is not the whole diff. */
  record Rendered(String text, List<String> warnings) {}

  /** The start of one file's diff. */
  private record Part(String path, String text, boolean cut) {
    String head() {
      return "\ndiff --git a/" + path + " b/" + path + "\n";
    }

    int size() {
      return TextBudget.bytes(head() + text + CUT);
    }

    Part redacted() {
      return new Part(path, Redactor.redactFile(path, text), cut);
    }

    Part within(int most) {
      return text.length() <= most
          ? this
          : new Part(path, text.substring(0, text.lastIndexOf('\n', most - 1) + 1), true);
    }
  }

  /** The whole change, for what reads it more closely than the sample allows. */
  final Patch patch;

  final Repo repo;
  private final List<FileChange> files = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private boolean cut;

  /** Halves whenever too much is held, so memory is bounded however many files follow. */
  private int kept = BUDGET;

  private long held;

  private DiffSample(Patch patch, Repo repo) {
    this.patch = patch;
    this.repo = repo;
  }

  public static DiffSample of(Patch patch, Repo repo) {
    DiffSample sample = new DiffSample(patch, repo);
    patch.read(repo, List.of("-U3"), List.of(), sample);
    sample.files.sort(Comparator.comparing(FileChange::path));
    return sample;
  }

  public List<FileChange> files() {
    return files;
  }

  @Override
  public void rawLine(String path, char sign, long number, byte[] bytes, int from, int until) {
    if (current.length() >= kept) {
      cut = true;
    } else {
      PatchVisitor.super.rawLine(path, sign, number, bytes, from, until);
    }
  }

  @Override
  public void line(String path, char sign, long number, String text) {
    if (text.length() <= LONGEST_LINE) {
      current.append(sign).append(text).append('\n');
    } else {
      // Redacted first: the start of a cut token would no longer be recognised.
      String safe = Redactor.redact(text);
      current.append(sign).append(safe, 0, Math.min(safe.length(), LONGEST_LINE)).append("…\n");
      cut = true;
    }
  }

  @Override
  public void file(FileChange file) {
    files.add(file);
    if ((cut || current.length() > 0) && summaryOf(file).isEmpty()) {
      parts.add(new Part(file.path(), current.toString(), cut));
      held += current.length();
    }
    current.setLength(0);
    cut = false;
    while (held > 8L * BUDGET) {
      kept /= 2;
      parts.replaceAll(part -> part.within(kept));
      held = parts.stream().mapToLong(part -> part.text.length()).sum();
    }
  }

  /** Names the files, then shares what is left of the budget evenly among their diffs. */
  Rendered render(int budget) {
    StringBuilder text = new StringBuilder("Files:\n");
    int left = budget;
    int named = 0;
    for (; named < files.size() && left > budget / 8; named++) {
      String line = files.get(named).describe() + summaryOf(files.get(named)) + "\n";
      text.append(line);
      left -= TextBudget.bytes(line);
    }
    if (named < files.size()) {
      text.append("and ").append(files.size() - named).append(" more files\n");
    }
    // Smallest first, since the budget may run out when there are very many.
    List<Part> bySize =
        parts.stream().map(Part::redacted).sorted(Comparator.comparingInt(Part::size)).toList();
    int share =
        Math.max(SMALLEST_SHARE, TextBudget.share(left, bySize.stream().mapToLong(Part::size)));
    Map<String, String> diffs = new TreeMap<>();
    int shortened = 0;
    for (Part part : bySize) {
      String body =
          TextBudget.fit(part.text, Math.min(left, share) - TextBudget.bytes(part.head() + CUT));
      boolean whole = !part.cut && body.length() == part.text.length();
      shortened += whole ? 0 : 1;
      if (!body.isEmpty()) {
        String diff = part.head() + body + (whole ? "" : CUT);
        diffs.merge(part.path, diff, String::concat);
        left -= TextBudget.bytes(diff);
      }
    }
    diffs.values().forEach(text::append);
    return new Rendered(text.toString(), warnings(shortened, files.size() - named));
  }

  private static List<String> warnings(int shortened, int unnamed) {
    if (shortened + unnamed == 0) {
      return List.of();
    }
    return List.of(
        "The diff was cut to fit the model: it saw only part of "
            + Words.count(shortened, "file")
            + (unnamed == 0 ? "" : ", and not the names of " + unnamed)
            + ". Commit fewer files at a time for a closer message.");
  }

  /** Why a file's lines are not shown, or nothing if they are. */
  private static String summaryOf(FileChange file) {
    FileRole role = FileRole.of(file.path());
    if (!role.isMachineMade()) {
      return "";
    }
    return role == FileRole.LOCK ? " [lock file, not shown]" : " [generated, not shown]";
  }
}
