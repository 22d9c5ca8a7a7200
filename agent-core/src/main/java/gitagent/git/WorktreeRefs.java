package gitagent.git;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The refs that each worktree has for itself, such as CHERRY_PICK_HEAD and those of a bisect. Git's
 * first format keeps each as a file of that name, which costs no process to read. In any other,
 * such as reftable, only git can read or write them.
 */
public final class WorktreeRefs {
  public static final String SYMBOLIC = "ref: ";

  /** MERGE_HEAD and FETCH_HEAD can hold more than one commit, and are files in every format. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?!MERGE_HEAD$|FETCH_HEAD$)[A-Z_-]+_HEAD|AUTO_MERGE|MERGE_AUTOSTASH|BISECT_EXPECTED_REV"
              + "|NOTES_MERGE_(PARTIAL|REF)|refs/(bisect|rewritten|worktree)/.+");

  private WorktreeRefs() {}

  /** Any other format puts a file where the branches would be, to keep older gits out. */
  public static boolean areFiles(Layout layout) {
    return !Files.isRegularFile(layout.commonDir().resolve("refs/heads"));
  }

  /** Fails if git is told where the refs are, since it would move the same ones from a copy. */
  public static void requireInGitDir(Repo repo) {
    if (repo.environment().get("GIT_REFERENCE_BACKEND").isPresent()
        || repo.config("extensions.refstorage").orElse("").contains(":")) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "This repository keeps its refs outside git's directory, so a change cannot be rehearsed.",
          "Use git itself here.");
    }
  }

  /** Whether this path of git's directory stands for a ref that is no file here. */
  public static boolean isInStore(Layout layout, String name) {
    return NAME.matcher(name).matches() && !areFiles(layout);
  }

  /** Those that are no files, each with an object id or else {@link #SYMBOLIC} and its target. */
  public static Map<String, String> inStore(Repo repo) {
    Map<String, String> found = new TreeMap<>();
    if (!areFiles(repo.layout())) {
      GitCommand list =
          GitCommand.of(
                  "for-each-ref",
                  "--include-root-refs",
                  "--format=%(refname) %(objectname) %(symref)")
              .with("[A-Z]*", "refs/bisect", "refs/rewritten", "refs/worktree");
      for (String line : RawRecords.lines(repo, list)) {
        String[] f = line.split(" ", 3);
        if (NAME.matcher(f[0]).matches()) {
          found.put(f[0], f[2].isEmpty() ? f[1] : SYMBOLIC + f[2]);
        }
      }
    }
    return found;
  }

  /** The values of those among these that exist. Each must be a ref to a commit. */
  static Map<String, String> read(Repo repo, List<String> names) {
    Map<String, String> found = new TreeMap<>();
    if (areFiles(repo.layout())) {
      names.forEach(name -> repo.gitFile(name).ifPresent(value -> found.put(name, value)));
    } else if (mayExist(repo, names)) {
      found.putAll(inStore(repo));
      found.keySet().retainAll(names);
    }
    return found;
  }

  /** Unlike a listing, this is quick among many refs. It also finds a branch of such a name. */
  private static boolean mayExist(Repo repo, List<String> names) {
    return !repo.text(
            GitCommand.of("rev-list", "--no-walk", "--ignore-missing").with(names).with("--"))
        .isEmpty();
  }
}
