package gitagent.git;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Exit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;

/** The right to change a repository. Only the guard and the journal make one. */
public final class GitWriter {
  private static final int LOCK_LOOKS = 60;
  private static final Duration LOCK_PAUSE = Duration.ofMillis(50);
  private static final Set<String> REMOTE = Set.of("fetch", "pull", "push");
  private static final Set<String> WITHOUT_INDEX =
      Set.of("fetch", "push", "branch", "tag", "config", "remote", "update-ref");

  private final Repo repo;

  public GitWriter(Repo repo) {
    this.repo = repo;
  }

  /** For a rehearsal, which may write to its shadow and to nothing else. */
  public static GitWriter onShadow(Repo shadow) {
    Objects.requireNonNull(shadow.layout().original(), "not a shadow");
    return new GitWriter(shadow);
  }

  /** The repository as it is now. */
  public Repo repo() {
    return repo.fresh();
  }

  /** For putting things back after Ctrl-C, which must not be cut short in its turn. */
  public GitWriter uninterruptible() {
    return new GitWriter(repo.fresh(new Cancellation()));
  }

  /** Runs a command that must succeed, and gives all that it printed. */
  public String run(GitCommand command) {
    return outputOf(command, attempt(command));
  }

  /** All that a command printed, if it succeeded. */
  public String outputOf(GitCommand command, Exit<String> exit) {
    String output = exit.out() + exit.err();
    if (!exit.ok()) {
      Failure failure = GitProcess.failed(command, output, hint(command, exit));
      failure.initCause(new Complaint(command, exit.err()));
      throw failure;
    }
    return output;
  }

  /** Runs a command whose exit code the caller judges. */
  public Exit<String> attempt(GitCommand command) {
    if (!WITHOUT_INDEX.contains(command.args().get(0))) {
      awaitIndex();
    }
    return CommitEncoding.run(repo.prepared(command), repo(), this::start);
  }

  private Exit<String> start(GitCommand command) {
    return GitProcess.writing(command, repo.root(), repo.environment())
        .run(command.feed(), repo.cancellation());
  }

  /** An editor's git may hold the index for a moment. Its lock is never ours to delete. */
  public void awaitIndex() {
    Path lock = repo.layout().gitDir().resolve("index.lock");
    for (int look = 0; Files.exists(lock); look++) {
      if (look == LOCK_LOOKS) {
        throw new Failure(
            ErrorCode.GIT_FAILED,
            "Another git process holds " + lock + ".",
            "Wait for it to end. If no git is running, delete that file and try again.");
      }
      repo.cancellation().pause(LOCK_PAUSE);
    }
  }

  private String hint(GitCommand command, Exit<String> exit) {
    String verb = command.args().get(0);

    // A push exits with 1 once it has reached the remote, as when a hook refuses it.
    boolean connected = verb.equals("push") && exit.code() == 1;
    if (REMOTE.contains(verb) && !connected && !repo.environment().terminal()) {
      return "If it needs a password or passphrase, set up a credential helper or ssh-agent, or"
          + " run `"
          + command.display()
          + "` in a terminal.";
    }
    return "Mend what git reports, then try again.";
  }
}
