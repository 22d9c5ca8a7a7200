package gitagent.guard.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.patch.PatchVisitor;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass of the gates over a patch. It holds what it finds and never the patch. */
final class Inspection implements PatchVisitor {
  private static final List<String> ADDED_LINES = List.of("-U0");
  private static final int PATHS_AT_ONCE = 200;
  private static final int SIZES_AT_ONCE = 20_000;

  private final Repo repo;
  private final Findings findings;

  private final List<FileChange> unsized = new ArrayList<>();
  private final Set<String> unread = new LinkedHashSet<>();
  private @Nullable AddedLines scan;
  private long bytes;
  private boolean lfs;

  private Inspection(Repo repo, Findings findings) {
    this.repo = repo;
    this.findings = findings;
  }

  static void run(Patch patch, Repo repo, Findings findings) {
    Inspection inspection = new Inspection(repo, findings);
    patch.read(repo, ADDED_LINES, List.of(), inspection);
    inspection.size();
    // An attribute such as "*.pem binary" must not hide a file's lines.
    List<String> hidden = List.copyOf(inspection.unread);
    for (int from = 0; from < hidden.size(); from += PATHS_AT_ONCE) {
      List<String> some = hidden.subList(from, Math.min(hidden.size(), from + PATHS_AT_ONCE));
      patch.read(repo, List.of("-U0", "--text"), some, inspection);
    }
  }

  @Override
  public void rawLine(String path, char sign, long number, byte[] line, int from, int until) {
    if (sign == '+') {
      // The patch shows a file as it is stored, so one in LFS is its pointer.
      lfs |= number <= 2 && new String(line, from, until - from, UTF_8).startsWith("oid sha256:");
      scan = scan == null ? new AddedLines(path) : scan;
      scan.added(number, line, from, until);
      bytes += until - from + 1;
    }
  }

  @Override
  public void file(FileChange file) {
    if (scan != null) {
      scan.hits().forEach(hit -> report(file, hit));
    }
    // A new text file was read whole.
    boolean small =
        file.kind() == FileChange.Kind.ADDED && !file.binary() && bytes <= LargeFiles.LIMIT;
    if (!file.blob().isEmpty() && !small && !(lfs && bytes < 1024)) {
      unsized.add(file);
    }
    scan = null;
    bytes = 0;
    lfs = false;
    if (unsized.size() >= SIZES_AT_ONCE) {
      size();
    }
  }

  private void size() {
    Map<FileChange, Long> large = LargeFiles.among(unsized, repo);
    large.forEach(this::report);
    unsized.stream()
        .filter(file -> file.binary() && !large.containsKey(file))
        .forEach(file -> unread.add(file.path()));
    unsized.clear();
  }

  private void report(FileChange file, long size) {
    findings.add(
        ErrorCode.LARGE_FILE,
        file.path(),
        file.blob(),
        file.path()
            + where(file)
            + " is "
            + String.format(Locale.ROOT, "%.1f", size / 1048576.0)
            + " MB, over the limit of 5 MB.",
        file.commit().isEmpty()
            ? "Track it with Git LFS, or leave it out (unstage_files, ignore_paths)."
            : rewrite(file));
  }

  private void report(FileChange file, AddedLines.Hit hit) {
    boolean secret = hit.code() == ErrorCode.SECRET_DETECTED;
    String hint =
        secret
            ? "Take it out of the file, or leave the file out (unstage_files, ignore_paths)."
            : "Finish resolving the conflict and delete the markers.";
    findings.add(
        hit.code(),
        file.path(),
        hit.content().isEmpty() ? file.blob() : hit.content(),
        file.path() + ":" + hit.line() + where(file) + " holds " + hit.what() + ".",
        file.commit().isEmpty() ? hint : rewrite(file));
  }

  private static String where(FileChange file) {
    return file.commit().isEmpty() ? "" : " in commit " + Commit.abbreviate(file.commit());
  }

  private static String rewrite(FileChange file) {
    return "Take it out of commit "
        + Commit.abbreviate(file.commit())
        + " itself (amend_commit, squash_commits or drop_commit): a later commit that removes it leaves it in the history.";
  }
}
