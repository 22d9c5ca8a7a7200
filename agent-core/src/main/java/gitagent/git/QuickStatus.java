package gitagent.git;

import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/** A worktree's status and the operation under way, for the price of one git process. */
public record QuickStatus(Status status, Optional<Operation> operation) {
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final String LINK = "gitdir: ";

  /** Reads the worktree whose root is exactly this directory. */
  public static QuickStatus at(Path root, Environment environment, Cancellation cancellation) {
    // Without the ceiling, git would pass over a damaged repository and report the one around it.
    GitCommand command =
        Status.AS_CONFIGURED.variable(
            "GIT_CEILING_DIRECTORIES",
            Objects.requireNonNullElse(root.getParent(), root).toString());
    Program git = GitProcess.reading(command, root, environment);
    Exit<Status> exit =
        new Program(git.argv(), root, git.variables(), LIMIT, git.trace())
            .stream(null, Status::read, cancellation);
    if (!exit.ok()) {
      throw GitProcess.failed(command, exit.err(), "Run `git status` there to see more.");
    }
    Path gitDir = gitDir(root);
    Layout layout = new Layout(root, gitDir, gitDir, "", ObjectFormat.SHA1, null);
    return new QuickStatus(exit.out(), Repo.at(layout, environment, cancellation).operation());
  }

  /** In a linked worktree or a submodule, {@code .git} is a file that names the directory. */
  private static Path gitDir(Path root) {
    Path entry = root.resolve(".git");
    try {
      return Files.isRegularFile(entry)
          ? root.resolve(Files.readString(entry).substring(LINK.length()).stripTrailing())
          : entry;
    } catch (IOException e) {
      throw Failure.io("read " + entry, e);
    }
  }
}
