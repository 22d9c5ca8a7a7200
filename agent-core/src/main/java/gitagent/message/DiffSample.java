package gitagent.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.FileChange;
import gitagent.git.PatchVisitor;
import gitagent.git.Patches;
import gitagent.git.Repo;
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

  /** A text for a model, and a warning if it is not the whole diff. */
  record Rendered(String text, List<String> warnings) {}

  private record Excerpt(FileChange file, String text, boolean cut) {}

  private final List<FileChange> files = new ArrayList<>();
  private final List<Excerpt> excerpts = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private boolean cut;

  /** Halves whenever too much is held, so memory is bounded however many files follow. */
  private int kept = BUDGET;

  private long held;

  private DiffSample() {}

  public static DiffSample of(Patches patches, Repo repo) {
    DiffSample sample = new DiffSample();
    patches.read(repo, List.of("-U3"), List.of(), sample);
    sample.files.sort(Comparator.comparing(FileChange::path));
    return sample;
  }

  public List<FileChange> files() {
    return files;
  }

  @Override
  public void line(String path, char sign, long number, String text) {
    if (current.length() >= kept) {
      cut = true;
    } else if (text.length() <= LONGEST_LINE) {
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
      excerpts.add(new Excerpt(file, current.toString(), cut));
      held += current.length();
    }
    current.setLength(0);
    cut = false;
    while (held > 8L * BUDGET) {
      kept /= 2;
      excerpts.replaceAll(
          e ->
              e.text.length() <= kept
                  ? e
                  : new Excerpt(
                      e.file, e.text.substring(0, e.text.lastIndexOf('\n', kept - 1) + 1), true));
      held = excerpts.stream().mapToLong(e -> e.text.length()).sum();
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
      left -= bytes(line);
    }
    if (named < files.size()) {
      text.append("and ").append(files.size() - named).append(" more files\n");
    }
    // Smallest first, so that what a small file does not need goes to the larger ones.
    List<Excerpt> bySize = new ArrayList<>(excerpts);
    bySize.sort(Comparator.comparingInt(e -> e.text.length()));
    Map<String, String> parts = new TreeMap<>();
    int shortened = 0;
    for (int i = 0; i < bySize.size(); i++) {
      Excerpt excerpt = bySize.get(i);
      String path = excerpt.file.path();
      int share = Math.min(left, Math.max(SMALLEST_SHARE, left / (bySize.size() - i)));
      String head = "\ndiff --git a/" + path + " b/" + path + "\n";
      String tail = "[rest of this diff cut]\n";
      String safe = Redactor.redactFile(path, excerpt.text);
      String body = fit(safe, share - bytes(head) - tail.length());
      boolean whole = !excerpt.cut && body.length() == safe.length();
      shortened += whole ? 0 : 1;
      if (!body.isEmpty()) {
        String part = head + body + (whole ? "" : tail);
        parts.merge(path, part, String::concat);
        left -= bytes(part);
      }
    }
    parts.values().forEach(text::append);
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

  /** The start of a text that fits so many bytes. */
  public static String fit(String text, int most) {
    byte[] all = text.getBytes(UTF_8);
    if (all.length <= most) {
      return text;
    }
    int end = Math.max(most - 1, 0);
    while (end > 0 && (all[end] & 0xC0) == 0x80) {
      end--;
    }
    return end == 0 ? "" : new String(all, 0, end, UTF_8).stripTrailing() + "\n";
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
