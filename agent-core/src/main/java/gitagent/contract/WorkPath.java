package gitagent.contract;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.host.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;

/** Reads a path as its giver meant it, and keeps it inside the work tree. */
public final class WorkPath {
  private WorkPath() {}

  /**
   * The path from the root, with forward slashes. Results name paths from the root and people name
   * them from where they stand, so a plain name is looked for in both places. "./x" and ":/x" say
   * which is meant.
   */
  public static String resolve(String given, Layout layout) {
    if (given.isEmpty()) {
      throw invalid("A path may not be empty.");
    }
    Path root = layout.root();
    Path path;
    try {
      FileNames.requireExact(root, given);
      path = locate(relative(given, layout), root, root.resolve(layout.prefix()));
    } catch (InvalidPathException e) {
      throw invalid(given + " is not a valid path: " + e.getReason() + ".");
    }
    if (!path.startsWith(root)) {
      throw invalid(given + " is outside the repository.");
    }

    Path walked = root;
    for (Path part : root.relativize(path)) {
      if (FileNames.isGitFolder(FileNames.slashed(part))) {
        throw invalid(given + " is inside git's own folder.");
      }
      if (Files.isSymbolicLink(walked)) {
        throw invalid(given + " is beyond a symbolic link.");
      }
      walked = walked.resolve(part);
    }
    return path.equals(root) ? "." : FileNames.between(root, path);
  }

  /** Whether a path is the other one or lies below it. Both are from the root. */
  public static boolean isWithin(String path, String other) {
    return other.equals(".") || path.equals(other) || path.startsWith(other + "/");
  }

  /**
   * An absolute path into the work tree as ":/" and the rest, and any other path as it is. As for
   * git, it may lead to the root through a linked folder, as /tmp is on macOS.
   */
  public static String relative(String given, Layout layout) {
    Path root = Objects.requireNonNullElse(layout.original(), layout).root();
    if (!FileNames.isRooted(root, given)) {
      return given;
    }
    Path path = FileNames.typed(root, given).normalize();
    String found = given;
    for (Path start = path; start != null; start = start.getParent()) {
      try {
        found = Files.isSameFile(start, root) ? ":/" + FileNames.between(start, path) : found;
      } catch (IOException absent) {
        // A folder further up may still be the root.
      }
    }
    return found;
  }

  private static Path locate(String given, Path root, Path here) {
    if (given.startsWith(":/")) {
      return FileNames.typed(root, given.substring(2)).normalize();
    }
    Path near = FileNames.typed(here, given).normalize();
    Path far = FileNames.typed(root, given).normalize();
    if (near.equals(far) || given.matches("(?s)\\.\\.?([/\\\\].*)?")) {
      return near;
    }
    if (!Files.exists(near, LinkOption.NOFOLLOW_LINKS)) {
      return far;
    }
    if (Files.exists(far, LinkOption.NOFOLLOW_LINKS)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          given + " exists both here and at the repository's root.",
          "Say ./" + given + " for the one here, or :/" + given + " for the one at the root.");
    }
    return near;
  }

  private static Failure invalid(String message) {
    return new Failure(ErrorCode.INVALID_ARGUMENTS, message, "Give a path as git_status lists it.");
  }
}
