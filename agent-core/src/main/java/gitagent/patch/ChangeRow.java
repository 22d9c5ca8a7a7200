package gitagent.patch;

import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One file's uncommitted change on one side of the index, as a list shows it.
 *
 * @param from the old path of a renamed file
 */
public record ChangeRow(PatchText.Side side, String path, @Nullable String from) {
  private static final Pattern HEADER = Pattern.compile("(?md)^(diff|index|old|new|deleted) .*");
  private static final Pattern NOT_A_FILE = Pattern.compile("(?m)^(index \\S+|.*mode) 1[26]0000$");

  /**
   * A row's diff.
   *
   * @param version differs as soon as either side of the diff does
   * @param divisible whether some of its lines can be taken without the rest
   */
  public record Shown(String text, boolean cut, String version, boolean divisible) {}

  /** The old name, if there is one, and the present one. */
  public List<String> names() {
    return from == null ? List.of(path) : List.of(from, path);
  }

  /** The start of its diff. For an untracked folder, that is the names in it. */
  public Shown show(Repo repo, int mostBytes) {
    PatchText patch = read(repo, mostBytes);
    String header = patch.text().split("\n@@ ", 2)[0];
    boolean divisible =
        header.length() < patch.text().length()
            && !NOT_A_FILE.matcher(header).find()
            && !patch.text().contains("\ndiff --git ")
            && (from == null || side == PatchText.Side.STAGED);
    return new Shown(patch.text(), patch.cut(), versionOf(patch.text()), divisible);
  }

  /** A diff's header holds the ids of both sides, so it stands for lines that were cut off too. */
  private static String versionOf(String text) {
    String start = text.substring(0, Math.min(text.length(), PatchText.MAX_BYTES / 4));
    String ids =
        text.startsWith("diff --git ")
            ? HEADER
                .matcher(start)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining("\n"))
            : start;
    return ObjectFormat.SHA1.blobOf(ids).hex();
  }

  /** The version that {@link #show} would give now. */
  public String version(Repo repo) {
    return show(repo, PatchText.MAX_BYTES).version();
  }

  private PatchText read(Repo repo, int mostBytes) {
    if (side == PatchText.Side.UNTRACKED) {
      return PatchText.untracked(repo, path, mostBytes);
    }
    GitCommand diff =
        GitCommand.of("diff", "--full-index", "--submodule=short", "-M")
            .withIf(side == PatchText.Side.STAGED, "--cached");
    if (from == null || side == PatchText.Side.STAGED) {
      return PatchText.read(repo, diff.paths(names()).with(foldersOfTheSameName()), mostBytes);
    }
    // Git lists the file, so an ignored one stays shut.
    List<String> added =
        repo.records(
            GitCommand.of("ls-files", "-z", "-c", "-o", "--exclude-standard").paths(List.of(path)));
    try (MovedFiles moved =
        new MovedFiles(repo, List.of(from), added.contains(path) ? List.of(path) : List.of())) {
      return PatchText.read(moved.view(), moved.on(diff), mostBytes);
    }
  }

  /** Where a folder has taken a file's place, or a file a folder's, git would show both. */
  private List<String> foldersOfTheSameName() {
    return names().stream()
        .filter(name -> names().stream().noneMatch(other -> other.startsWith(name + "/")))
        .map(name -> ":(exclude,glob)" + name.replaceAll("[*?\\[\\\\]", "\\\\$0") + "/**")
        .toList();
  }
}
