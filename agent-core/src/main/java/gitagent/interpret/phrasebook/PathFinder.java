package gitagent.interpret.phrasebook;

import gitagent.contract.WorkPath;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the file that a person means by a path, or by the short name of a changed file. */
record PathFinder(Repo repo) {
  Optional<String> find(String text) {
    String path;
    try {
      path = WorkPath.resolve(text, repo.layout());
    } catch (Failure unusable) {
      return Optional.empty();
    }
    List<String> changed = changed();
    if (Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS)
        || changed.contains(path)) {
      return Optional.of(argument(path));
    }
    List<String> alike = changed.stream().filter(file -> isCalled(file, text)).toList();
    return alike.size() == 1 ? Optional.of(argument(alike.get(0))) : Optional.empty();
  }

  /** The one changed file with this name before its extension. */
  Optional<String> byStem(String text) {
    List<String> alike =
        changed().stream()
            .filter(file -> file.replaceAll(".*/|\\.\\w+$", "").equalsIgnoreCase(text))
            .toList();
    return alike.size() == 1 ? Optional.of(argument(alike.get(0))) : Optional.empty();
  }

  Optional<String> untracked(String text) {
    return find(text)
        .filter(
            path ->
                repo.status().untrackedNames().stream().map(this::argument).anyMatch(path::equals));
  }

  /**
   * Writes a path from the root so that a tool cannot read it as relative to the working directory.
   */
  String argument(String path) {
    return repo.layout().prefix().isEmpty() ? path : ":/" + path;
  }

  private List<String> changed() {
    Status status = repo.status();
    return Stream.of(
            RepoPath.names(status.staged()),
            RepoPath.names(status.unstaged()),
            RepoPath.names(status.conflicts()),
            status.untrackedNames())
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /**
   * Whether the text names this file. The extension may be left out only for names like README,
   * since "changes" must not mean changes.py.
   */
  private static boolean isCalled(String file, String text) {
    String name = file.substring(file.lastIndexOf('/') + 1);
    return name.equalsIgnoreCase(text)
        || (text.matches("(?i)readme|changelog|licen[sc]e")
            && name.replaceFirst("\\.\\w+$", "").equalsIgnoreCase(text));
  }
}
