package gitagent.knowledge.disk;

import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * One clone with all its worktrees. Its key is kept in its git directory, so its items follow it
 * when it moves, and a new clone in its place inherits nothing that was accepted for the old.
 *
 * @param scope its folder in the state's tree
 */
public record Project(StateHome home, String scope) {
  private static final String FOLDER = "projects/";

  /**
   * Finds the repository's project. A clone has none until its first transaction gives it a key.
   */
  public static Optional<Project> of(Repo repo) {
    return scopeIn(keyFile(repo.layout()))
        .map(scope -> new Project(StateHome.of(repo.environment()), scope));
  }

  /** Gives the clone a key if it has none, and notes where it is. Call it under the lock. */
  public static Project enrol(Repo repo) throws IOException {
    Layout layout = repo.layout();
    if (of(repo).isEmpty()) {

      PrivateFiles.replace(
          keyFile(layout), HexFormat.of().toHexDigits(new SecureRandom().nextLong()) + "\n");
    }
    Project project = of(repo).orElseThrow();
    // Automations run in the main work tree, or failing that in the first that was seen. A copy of
    // the clone has the same key, and does not take them over while the original is there.
    Optional<Path> key = project.path("key-file");
    if (project.isGone()
        || (layout.gitDir().equals(layout.commonDir())
            && key.equals(Optional.of(keyFile(layout))))) {
      PrivateFiles.replace(project.local("root"), layout.root().toString());
      PrivateFiles.replace(project.local("key-file"), keyFile(layout).toString());
    }
    return project;
  }

  /** Lets the automations of a clone that has moved find it again. */
  public static void follow(Repo repo) {
    of(repo)
        .filter(project -> project.root().isPresent() && project.isGone())
        .ifPresent(project -> project.home.locked(() -> enrol(repo)));
  }

  /** The projects whose clone is not where it was last seen. */
  public static List<Project> gone(StateHome home) {
    return all(home).stream().filter(Project::isGone).toList();
  }

  /** Every project that this machine has seen. */
  public static List<Project> all(StateHome home) {
    try {
      return PrivateFiles.list(home.directory().resolve(FOLDER)).stream()
          .map(folder -> new Project(home, FOLDER + folder.getFileName()))
          .filter(project -> project.root().isPresent())
          .toList();
    } catch (IOException e) {
      throw Failure.io("list the projects in " + home.directory(), e);
    }
  }

  public boolean wasAt(Path root) {
    return root().equals(Optional.of(root));
  }

  /** Where its work tree was last seen. */
  public Optional<Path> root() {
    return path("root");
  }

  public boolean isGone() {
    return root().filter(Files::isDirectory).isEmpty()
        || !path("key-file").flatMap(Project::scopeIn).equals(Optional.of(scope));
  }

  /**
   * The file for a small fact about this project that is local to this machine and is not
   * versioned.
   */
  public Path local(String name) {
    return home.directory().resolve(scope).resolve(name);
  }

  private Optional<Path> path(String name) {
    return StateHome.read(local(name)).map(Path::of);
  }

  private static Path keyFile(Layout layout) {
    return layout.agentDir().resolve("project-v1");
  }

  private static Optional<String> scopeIn(Path keyFile) {
    return StateHome.read(keyFile)
        .map(String::strip)
        .filter(key -> key.length() == 16 && key.chars().allMatch(HexFormat::isHexDigit))
        .map(FOLDER::concat);
  }
}
