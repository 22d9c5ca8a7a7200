package gitagent.tools.commit;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows build output and installed dependencies that nobody has ignored yet. */
final class BuildOutput {
  private static final Set<String> ALWAYS =
      Set.of(
          "node_modules bower_components __pycache__ .venv .tox .pytest_cache .mypy_cache .ruff_cache .gradle .next .nuxt .parcel-cache .terraform .dart_tool"
              .split(" "));

  /** Below a source folder these are as likely to be a package's name. */
  private static final Set<String> OUTSIDE_SOURCES =
      Set.of("dist", "build", "_build", "target", "out", "obj", "venv", "coverage", "htmlcov");

  private static final Set<String> SOURCES = Set.of("src", "lib", "internal", "pkg", "cmd", "docs");
  private static final List<String> ENDINGS = List.of(".pyc", ".class", ".o", "/.DS_Store");

  private BuildOutput() {}

  /**
   * The output that an untracked path is or lies in; a folder ends in a slash.
   *
   * @param from where to start looking, since a folder before that holds tracked files or was named
   */
  static Optional<String> holding(String path, int from) {
    boolean inSources = false;
    for (int start = 0, end = path.indexOf('/');
        end >= 0;
        start = end + 1, end = path.indexOf('/', start)) {
      String name = path.substring(start, end);
      boolean output =
          ALWAYS.contains(name)
              || name.endsWith(".egg-info")
              || (!inSources && OUTSIDE_SOURCES.contains(name));
      if (output && start >= from) {
        return Optional.of(path.substring(0, end + 1));
      }
      inSources |= SOURCES.contains(name);
    }
    return from < path.length() && ENDINGS.stream().anyMatch(("/" + path)::endsWith)
        ? Optional.of(path)
        : Optional.empty();
  }
}
