package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.FileModes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a worktree keeps its parts.
 *
 * @param prefix the working directory below the root: empty, or ending in a slash
 * @param original the user's repository, if this is a shadow of it
 */
public record Layout(
    Path root,
    Path gitDir,
    Path commonDir,
    String prefix,
    ObjectFormat format,
    @Nullable Layout original) {

  /** Our files for all worktrees: the journal, snapshots and overruled findings. */
  public Path agentDir() {
    return original == null ? commonDir.resolve("git-agent") : original.agentDir();
  }

  /** Where temporary files go. Those of a shadow lie beside it, and so are removed with it. */
  public Path temporary() {
    if (original != null) {
      return root.resolveSibling("tmp");
    }
    Path system = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      // A copy of the work tree that lay inside it would be copied in its turn, without end.
      if (!Files.isDirectory(system) || !system.toRealPath().startsWith(root)) {
        return system;
      }
      if (!Files.isDirectory(agentDir())) {
        FileModes.set(Files.createDirectories(agentDir()), "rwx------");
      }
      return Files.createDirectories(agentDir().resolve("shadows"));
    } catch (IOException e) {
      throw Failure.io("make a temporary directory", e);
    }
  }

  /** Our part of this worktree's state, such as parked work. Undo restores it like MERGE_HEAD. */
  public Path workState() {
    return gitDir.resolve("git-agent-work");
  }

  /** Exists while a stash pop of ours is stopped at conflicts. */
  public Path stashPopMarker() {
    return workState().resolve("stash-pop");
  }

  static Layout find(Environment environment) {
    Path directory = environment.directory();
    if (!Files.isDirectory(directory)) {
      throw new Failure(
          ErrorCode.NOT_A_REPOSITORY,
          directory + " is not a directory.",
          "Give the path of a git repository.");
    }
    GitCommand where =
        GitCommand.of(
                "rev-parse",
                "--path-format=absolute",
                "--show-toplevel",
                "--git-dir",
                "--git-common-dir",
                "--show-prefix",
                "--show-object-format")
            // Only git's words tell a missing repository from one that it will not open.
            .variable("LANGUAGE", "en");
    Exit<String> found =
        GitProcess.reading(where, directory, environment).stream(
            null, out -> new String(out.readAllBytes(), UTF_8), new Cancellation());
    String[] lines = found.out().split("\n", -1);
    if (!found.ok()
        && !found
            .err()
            .matches("(?s).*(not a git repository \\(or |must be run in a work tree).*")) {
      throw new Failure(
          // A worktree whose repository is gone is no repository, though `git init` would not mend
          // it.
          found.err().contains("not a git repository")
              ? ErrorCode.NOT_A_REPOSITORY
              : ErrorCode.GIT_FAILED,
          "Git cannot open the repository at " + directory + ": " + found.err().strip(),
          "Mend what git reports, then try again.");
    } else if (!found.ok() || lines.length != 6) {
      throw new Failure(
          ErrorCode.NOT_A_REPOSITORY,
          directory + " is not a git repository with a work tree. " + found.err().strip(),
          "Go into one, name one with -C PATH, or make one with `git init` in a shell.");
    }
    return new Layout(
        Path.of(lines[0]),
        Path.of(lines[1]),
        Path.of(lines[2]),
        lines[3],
        ObjectFormat.valueOf(lines[4].toUpperCase(Locale.ROOT)),
        null);
  }
}
