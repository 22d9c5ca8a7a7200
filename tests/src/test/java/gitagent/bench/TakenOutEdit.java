package gitagent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Exit;
import gitagent.patch.Weave;
import gitagent.rehearsal.Dice;
import gitagent.testing.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One file through ten commits of this project, with lines of one commit taken back out of it and
 * of all later ones. Putting them back is an edit whose right home is known.
 *
 * @param versions the file before the ten and after each, without those lines; empty where it is
 *     absent
 * @param home the version that the lines came from
 * @param edited the file as it really was after the last
 */
record TakenOutEdit(List<String> versions, int home, String edited) {
  private static final int COMMITS = 10;
  private static final Pattern HEADER =
      Pattern.compile("(?m)^@@ -(\\d+)(?:,(\\d+))? \\+(\\d+)(?:,(\\d+))? @@");

  /**
   * Draws one, unless the draw lands on no usable hunk or a later commit has rewritten its lines.
   *
   * @param whole whether to take out all of a hunk, or else up to three of its new lines
   */
  static Optional<TakenOutEdit> draw(
      Sandbox project, List<String> history, boolean whole, Dice dice, Sandbox scratch) {
    int start = dice.below(history.size() - COMMITS);
    int home = 1 + dice.below(COMMITS);
    String commit = history.get(start + home);
    List<String> paths =
        project
            .git(
                "diff",
                "--name-only",
                "--no-renames",
                whole ? "--diff-filter=M" : "--diff-filter=AM",
                commit + "^",
                commit,
                "--",
                "*.java",
                "*.md",
                "*.js")
            .lines()
            .toList();
    if (paths.isEmpty()) {
      return Optional.empty();
    }
    String path = dice.pick(paths);
    List<String> real =
        history.subList(start, start + COMMITS + 1).stream()
            .map(
                at ->
                    project.attempt("", List.of("git", "cat-file", "blob", at + ":" + path)).out())
            .toList();
    List<MatchResult> hunks =
        HEADER
            .matcher(project.git("diff", "-U0", "--no-renames", commit + "^", commit, "--", path))
            .results()
            .toList();
    String without =
        hunks.isEmpty()
            ? ""
            : without(dice.pick(hunks), real.get(home - 1), real.get(home), whole, dice);
    List<String> versions = new ArrayList<>(real.subList(0, home));
    for (String later : real.subList(home, real.size())) {
      Exit<String> merged =
          scratch
              .write("later", later)
              .write("with", real.get(home))
              .write("without", without)
              .attempt("", List.of("git", "merge-file", "-p", "later", "with", "without"));
      if (!merged.ok() || without.isEmpty() || merged.out().equals(later)) {
        return Optional.empty();
      }
      versions.add(merged.out());
    }
    return Optional.of(new TakenOutEdit(versions, home, real.get(COMMITS)));
  }

  private static String without(
      MatchResult hunk, String before, String after, boolean whole, Dice dice) {
    int removed = hunk.group(2) == null ? 1 : Integer.parseInt(hunk.group(2));
    int added = hunk.group(4) == null ? 1 : Integer.parseInt(hunk.group(4));
    int oldFrom = Integer.parseInt(hunk.group(1)) - Math.min(removed, 1);
    int newFrom = Integer.parseInt(hunk.group(3)) - Math.min(added, 1);
    List<String> old = Weave.split(before).subList(oldFrom, oldFrom + removed);
    List<String> lines = Weave.split(after);
    if (!whole && added < 2) {
      return "";
    }
    int count = whole ? added : 1 + dice.below(Math.min(3, added - 1));
    int skipped = dice.below(added - count + 1);
    lines.subList(newFrom + skipped, newFrom + skipped + count).clear();
    // Where a hunk replaces line for line, the old lines come back in place of the new ones.
    lines.addAll(
        newFrom + skipped,
        whole ? old : removed == added ? old.subList(skipped, skipped + count) : List.of());
    return String.join("", lines);
  }

  /** Makes the commits, each with its version for a subject, and stages the edit. */
  void build(Sandbox box) {
    StringBuilder stream = new StringBuilder("reset refs/heads/main\n");
    for (int version = 0; version < versions.size(); version++) {
      String text = versions.get(version);
      stream.append(
          "commit refs/heads/main\ncommitter Alice <alice@example.com> 1700000000 +0000\ndata <<END\n"
              + version
              + "\nEND\ndeleteall\n");
      stream.append(
          text.isEmpty()
              ? ""
              : "M 644 inline file\ndata " + text.getBytes(UTF_8).length + "\n" + text + "\n");
    }
    box.attempt(stream.toString(), List.of("git", "fast-import", "--quiet", "--force"));
    box.git("reset", "-q", "--hard");
    box.write("file", edited).git("add", "file");
  }
}
