package gitagent.journal;

import gitagent.git.Repo;
import gitagent.host.Background;
import gitagent.journal.checkpoint.Observer;
import gitagent.journal.checkpoint.RunningCommands;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.secret.RepoSecrets;
import gitagent.text.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Records what a shell command changes, by a look before and after it. The command is a coding
 * agent's, or one that a person typed in the REPL.
 */
public final class AgentCommands {
  /** The agent waits for its hook, so the hook does not wait long for another git-agent. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private static final int REDACTED_CHARS = 64_000;

  private final Repo repo;
  private final Checkpoints checkpoints;
  private final RunningCommands running;

  private AgentCommands(Repo repo) {
    this.repo = repo;
    checkpoints = new Checkpoints(repo, PATIENCE);
    running = new RunningCommands(new JournalPaths(repo.layout()));
  }

  public static AgentCommands of(Repo repo) {
    return new AgentCommands(repo);
  }

  public void begin(ShellCommand command) {
    // Learning the repository's secrets takes a while, as does the look.
    try (Background<String> text = new Background<>(() -> redacted(command.text()))) {
      checkpoints.withLock(
          observer -> {
            List<Snapshot> recorded = observer.catchUp().stream().toList();
            running.add(
                command.key(),
                new RunningCommands.Running(command.agent(), text.get(), Instant.now()));
            return recorded;
          });
    }
  }

  public boolean isRunning(ShellCommand command) {
    return running.has(command.key());
  }

  /**
   * Gives what the agent should be told, if its command dropped work.
   *
   * @param isHeard false if the agent will not hear it, so that it is kept for a repeat of this end
   */
  public Optional<String> end(ShellCommand command, boolean isHeard) {
    List<String> advice = new ArrayList<>();
    checkpoints.withLock(
        observer -> {
          List<Snapshot> parts = record(command, observer);
          running.takeAdvice(command.key()).ifPresent(advice::add);
          parts.stream()
              .filter(Snapshot::holdsWork)
              .map(AgentCommands::advice)
              .forEach(advice::add);
          if (!isHeard && !advice.isEmpty()) {
            running.keepAdvice(command.key(), String.join("\n", advice));
          }
          return parts;
        });
    return advice.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", advice));
  }

  /** Ends a person's own command, and gives the snapshots of what it changed, newest first. */
  public List<Snapshot> end(ShellCommand command) {
    return checkpoints.withLock(observer -> record(command, observer));
  }

  private List<Snapshot> record(ShellCommand command, Observer observer) throws IOException {
    Optional<RunningCommands.Running> begun = running.remove(command.key());
    // With no look just before it, what has changed need not be this command's doing.
    return begun.isPresent()
        ? observer.ended(begun.get())
        : observer.notice(SnapshotKind.OUTSIDE).stream().toList();
  }

  private static String advice(Snapshot snapshot) {
    return (snapshot.is(SnapshotKind.COMMAND)
            ? "git-agent: this command dropped"
            : "git-agent: this command or another change dropped")
        + " uncommitted work or commits: "
        + String.join(", ", snapshot.dropped())
        + ". git-agent has a copy"
        + (snapshot.dropped().stream().anyMatch(what -> what.endsWith("(not saved)"))
            ? " of all but what is marked"
            : "")
        + ". If that was not meant, tell the user, and "
        + (snapshot.is(SnapshotKind.TRACED)
                ? "copy it out with `git-agent undo ID --path . --to DIR`."
                : "restore it with `git-agent undo ID --yes`. To restore one file alone, use `git-agent rewind ID --yes -- PATH`.")
            .replace("ID", snapshot.id());
  }

  private String redacted(String text) {
    String start = text.length() <= REDACTED_CHARS ? text : text.substring(0, REDACTED_CHARS);
    return JournalEntry.cut(RepoSecrets.redactAtRoot(repo.root(), Json.of(start)).asText());
  }
}
