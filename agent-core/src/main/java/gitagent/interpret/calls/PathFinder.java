package gitagent.interpret.calls;

import gitagent.contract.WorkPath;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.host.FileNames;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the file that a person means by a path, or by the short name of a changed file. */
public record PathFinder(Repo repo) {
  public Optional<String> find(String text) {
    String path = resolve(text).orElse(null);
    if (path == null) {
      return Optional.empty();
    }
    List<String> changed = changed();
    if (exists(path) || changed.contains(path)) {
      return Optional.of(argument(path));
    }
    List<String> alike = changed.stream().filter(file -> isCalled(file, text)).toList();
    return alike.size() == 1 ? Optional.of(argument(alike.get(0))) : Optional.empty();
  }

  /** The one changed file with this name before its extension. */
  public Optional<String> byStem(String text) {
    List<String> alike =
        changed().stream()
            .filter(file -> file.replaceAll(".*/|\\.\\w+$", "").equalsIgnoreCase(text))
            .toList();
    return alike.size() == 1 ? Optional.of(argument(alike.get(0))) : Optional.empty();
  }

  public Optional<String> untracked(String text) {
    return find(text)
        .filter(
            path ->
                repo.status().untrackedNames().stream().map(this::argument).anyMatch(path::equals));
  }

  /** By its whole path only, since this is for deleting. */
  public Optional<String> tracked(String text) {
    return resolve(text)
        .filter(path -> !path.equals("."))
        .filter(
            path -> !repo.records(GitCommand.of("ls-files", "-z").paths(List.of(path))).isEmpty())
        .map(this::argument);
  }

  public Optional<String> submodule(String text) {
    return resolve(text)
        .filter(
            path ->
                IndexListing.rows(
                        repo,
                        IndexListing.COMMAND.paths(List.of(path)),
                        IndexListing.Row::isSubmodule)
                    .containsKey(RepoPath.of(path)))
        .map(this::argument);
  }

  /**
   * A path that was deleted, or what looks like a file's name. The tool searches the history for
   * it.
   */
  public Optional<String> gone(String text) {
    Optional<String> known = find(text);
    Optional<String> absent = known.filter(path -> !exists(WorkPath.resolve(path, repo.layout())));
    return absent
        .or(() -> deleted(text))
        .or(
            () ->
                Optional.of(text)
                    .filter(name -> known.isEmpty() && name.matches("[\\w./-]*[./][\\w-]+")));
  }

  /**
   * A file or directory that this branch has had and the disk lacks, by its path or a file's name.
   */
  public Optional<String> deleted(String text) {
    String path = resolve(text).filter(found -> !exists(found)).orElse(null);
    if (path == null || repo.head().commit() == null) {
      return Optional.empty();
    }
    return Stream.of(repo.layout().prefix() + path, path)
        .distinct()
        .filter(whole -> !exists(whole))
        .filter(
            whole ->
                !repo.text(
                        GitCommand.of("rev-list", "-1", "--full-history", "HEAD")
                            .paths(List.of(whole)))
                    .isEmpty())
        .findFirst()
        .or(() -> find(text).isPresent() ? Optional.empty() : deletedByName(path))
        .map(this::argument);
  }

  private Optional<String> deletedByName(String name) {
    GitCommand everHad =
        GitCommand.of(
            "log",
            "-z",
            "--format=",
            "--name-only",
            "--no-renames",
            "--no-follow",
            "--full-history",
            "HEAD",
            "--",
            anywhere(name));
    List<String> found =
        repo.records(everHad).stream().distinct().filter(path -> !exists(path)).toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /** A file on the disk that is in conflict because only one side has it. */
  public Optional<String> oneSided(String text) {
    return find(text)
        .filter(
            given -> {
              String path = WorkPath.resolve(given, repo.layout());
              IndexListing.Row row =
                  IndexListing.rows(
                          repo,
                          IndexListing.COMMAND.with("--unmerged").paths(List.of(path)),
                          any -> true)
                      .get(RepoPath.of(path));
              return row != null
                  && exists(path)
                  && row.entries().stream().filter(entry -> entry.stage() > 1).count() == 1;
            });
  }

  private static String anywhere(String name) {
    return ":(glob)**/" + name.replaceAll("[*?\\[\\\\]", "\\\\$0");
  }

  private boolean exists(String path) {
    return Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS);
  }

  /**
   * Writes a path from the root so that a tool cannot read it as relative to the working directory.
   */
  public String argument(String path) {
    return repo.layout().prefix().isEmpty() ? path : ":/" + path;
  }

  private Optional<String> resolve(String text) {
    try {
      return Optional.of(WorkPath.resolve(text, repo.layout()));
    } catch (Failure unusable) {
      return Optional.empty();
    }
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
