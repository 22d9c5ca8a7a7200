package gitagent.git;

import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index that is thrown away, for working out trees and commits without staging. */
public final class ScratchIndex implements AutoCloseable {
  private static final String SETTINGS = "GIT_CONFIG_PARAMETERS";
  private static final String QUIET =
      "'core.splitIndex=false' 'index.sparse=false' 'core.fsmonitor=' ";

  private final Repo repo;
  private final Scratch scratch;

  /** An empty one. Closing it removes the directory. */
  public ScratchIndex(Repo repo, Scratch scratch) {
    this.repo = repo;
    this.scratch = scratch;
  }

  /** A copy of the worktree's index, in the temporary directory. */
  public static ScratchIndex copyOf(Repo repo) {
    return copyOf(repo, new Scratch(repo));
  }

  public static ScratchIndex copyOf(Repo repo, Scratch scratch) {
    ScratchIndex copy = new ScratchIndex(repo, scratch);
    Path index = repo.layout().gitDir().resolve("index");
    try {
      if (Files.exists(index)) {
        // Git compares the index's own time with each file's, to spot edits in the same instant.
        FileTime written = Files.getLastModifiedTime(index);
        Files.setLastModifiedTime(Files.copy(index, copy.file()), written);
      }
      return copy;
    } catch (IOException e) {
      copy.close();
      throw Failure.io("copy the index to a temporary folder", e);
    }
  }

  /** An empty one in the git directory, for a change. */
  public static ScratchIndex inside(Repo repo) {
    return new ScratchIndex(repo, Scratch.inside(repo.layout()));
  }

  public Path file() {
    return scratch.file("index");
  }

  /** The command, run on this index. */
  public GitCommand on(GitCommand command) {
    return command.variable("GIT_INDEX_FILE", file().toString());
  }

  /**
   * As {@link #on}, for a read of a few entries. No hook or file monitor hears of it, and nothing
   * is left in the git directory, as the shared half of a split index would be.
   */
  public GitCommand unnoticed(GitCommand command) {
    String given = repo.environment().get(SETTINGS).map(own -> own + " ").orElse("");
    return on(command).variable(SETTINGS, given + QUIET + GitHooks.turnedOffParameters(repo));
  }

  /** Makes it hold the files of a commit or tree. A null one is empty. */
  public void load(@Nullable String tree) {
    repo.text(on(GitCommand.of("read-tree", tree == null ? "--empty" : tree)));
  }

  /** Runs commands on it, and gives the id of the tree that it then holds. */
  public String treeAfter(List<GitCommand> commands) {
    commands.forEach(command -> repo.text(on(command)));
    return repo.text(on(GitCommand.of("write-tree"))).strip();
  }

  @Override
  public void close() {
    scratch.close();
  }
}
