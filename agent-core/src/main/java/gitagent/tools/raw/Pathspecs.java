package gitagent.tools.raw;

import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.host.FileNames;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Paths as given from the working directory, for a git that runs at the root. */
record Pathspecs(Layout layout) {
  List<String> fromRoot(List<String> given) {
    return given.stream().map(this::fromRoot).toList();
  }

  String fromRoot(String given) {
    if (given.startsWith(":") && !given.startsWith(":/")) {
      if (layout.prefix().isEmpty()) {
        return given;
      }
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "The pathspec " + given + " is not understood from a subdirectory.",
          "Name the files, or start at the repository's root.");
    }
    requireInside(given);
    boolean pattern = given.matches("(?s)[^:/].*") && given.matches("(?s).*[*?\\[].*");
    // A pattern exists nowhere, and must not widen from this directory to the whole tree.
    boolean atRoot = Files.exists(FileNames.typed(layout.root(), given), LinkOption.NOFOLLOW_LINKS);
    String path = WorkPath.resolve(pattern && !atRoot ? "./" + given : given, layout);
    return path.startsWith("-") || path.startsWith(":") ? "./" + path : path;
  }

  /** An operand that may be a revision, a pattern or a path. */
  String revisionOrPath(String given) {
    requireInside(given);
    boolean here =
        !layout.prefix().isEmpty()
            && !given.isEmpty()
            && Files.exists(FileNames.typed(here(), given), LinkOption.NOFOLLOW_LINKS);
    return here || given.startsWith("../") || FileNames.isRooted(here(), given)
        ? fromRoot(given)
        : given;
  }

  /** Given a path outside the work tree, git diff compares any two files of the machine. */
  void requireInside(String given) {
    Path path;
    try {
      String relative = WorkPath.relative(given, layout);
      path =
          (relative.equals(given)
                  ? FileNames.typed(here(), given)
                  : FileNames.typed(layout.root(), relative.substring(2)))
              .normalize();
    } catch (InvalidPathException notAPath) {
      return;
    }
    if (!path.startsWith(layout.root()) || path.startsWith(layout.root().resolve(".git"))) {
      throw GitLine.refusal(
          given + " is outside the work tree.", "run_git works only on this repository's files.");
    }
  }

  Path here() {
    return layout.root().resolve(layout.prefix());
  }
}
