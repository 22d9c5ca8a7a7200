package gitagent.repos;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.text.Words;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One user's registered repositories. */
public final class RepoList {
  private final Environment environment;
  private final RepoListFile file;

  public RepoList(Environment environment) {
    this.environment = environment;
    file = new RepoListFile(environment.configHome().resolve("repos.json"));
  }

  /** In order of name. */
  public List<RegisteredRepo> all() {
    return file.read();
  }

  /** The entry with this name or, failing that, this path. */
  public Optional<RegisteredRepo> find(String nameOrPath) {
    List<RegisteredRepo> all = all();
    return named(all, nameOrPath).or(() -> at(all, path(nameOrPath)));
  }

  /** As {@link #find}, or {@code not_found} with the names that there are. */
  public RegisteredRepo require(String nameOrPath) {
    return find(nameOrPath)
        .orElseThrow(
            () -> {
              List<String> names = all().stream().map(RegisteredRepo::name).toList();
              return new Failure(
                  ErrorCode.NOT_FOUND,
                  "No registered repository is called " + nameOrPath + ".",
                  names.isEmpty()
                      ? "Register one with `git-agent repos add PATH`."
                      : "Registered: " + Words.list(names, 20) + ".");
            });
  }

  /** The root of the repository that holds a path, which is what {@link #add} takes. */
  public Path rootOf(String path) {
    return Repo.open(environment.in(path(path))).root();
  }

  /** Registers these roots, and gives the entries that are new. */
  public List<RegisteredRepo> add(List<Path> roots) {
    List<RegisteredRepo> added = new ArrayList<>();
    file.update(
        all -> {
          for (Path root : roots) {
            if (at(all, root).isEmpty()) {
              RegisteredRepo entry = new RegisteredRepo(freeName(all, root), root);
              all.add(entry);
              added.add(entry);
            }
          }
        });
    return added;
  }

  /** Takes entries off the list. The repositories themselves are untouched. */
  public void remove(List<RegisteredRepo> entries) {
    file.update(all -> all.removeAll(entries));
  }

  /** A path as typed, with links resolved as far as it still exists. */
  public Path path(String text) {
    try {
      boolean home = text.equals("~") || text.startsWith("~/");
      return real(
          environment.directory().resolve(home ? environment.home() + text.substring(1) : text));
    } catch (InvalidPathException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS, "That is not a path: " + e.getReason() + ".", "Check it.");
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException gone) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
    }
  }

  private static Optional<RegisteredRepo> named(List<RegisteredRepo> all, String name) {
    return all.stream().filter(entry -> entry.name().equalsIgnoreCase(name)).findFirst();
  }

  private static Optional<RegisteredRepo> at(List<RegisteredRepo> all, Path path) {
    return all.stream().filter(entry -> entry.path().equals(path)).findFirst();
  }

  /** The folder's name, with as many of its parents as it takes to differ from the others. */
  private static String freeName(List<RegisteredRepo> all, Path root) {
    for (int from = root.getNameCount() - 1; from >= 0; from--) {
      String name = root.subpath(from, root.getNameCount()).toString();
      if (named(all, name).isEmpty()) {
        return name;
      }
    }
    return root.toString();
  }
}
