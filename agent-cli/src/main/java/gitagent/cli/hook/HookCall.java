package gitagent.cli.hook;

import gitagent.cli.command.CommandLine;
import gitagent.cli.command.Session;
import gitagent.cli.command.Stdio;
import gitagent.cli.command.VerboseTrace;
import gitagent.cli.render.Printer;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.InstalledGit;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.journal.AgentCommands;
import gitagent.journal.ShellCommand;
import gitagent.text.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * {@code git-agent hook HOST}, which a coding agent calls before and after each shell command. A
 * host takes an exit code above 1 as an order to block the command, so this stays apart from the
 * other commands and their exit codes. The agent waits for it, so it opens only the repository.
 */
public final class HookCall {
  private static final int LONGEST_COMPLAINT = 300;

  private HookCall() {}

  /** Gives 1 for a wrong command line, and 0 whatever else happens. */
  public static int run(List<String> args, Environment process, Stdio stdio) {
    Printer err = new Printer(stdio.err(), false);
    CommandLine line;
    AgentHost host;
    Environment environment;
    try {
      line = CommandLine.parse(args, List.of());
      host = host(line.words());
      environment = Session.of(line, process).environment();
    } catch (RuntimeException e) {
      complain(Failure.from(e), err);
      return 1;
    }
    if (stdio.inIsTerminal()) {
      err.line(
          "A coding agent calls this with an event on standard input. To set that up, run:"
              + " git-agent hook install "
              + host.id());
      return 0;
    }
    if (line.has("--verbose")) {
      environment = environment.tracedBy(new VerboseTrace(err, environment.directory()));
    }
    try {
      HookEvent event = HookEvent.read(stdio.in());
      if (event.isAboutAShellCommand() && !line.has("--dry-run")) {
        new InstalledGit(environment).requireNewEnough();
        record(event, host, environment)
            .ifPresent(advice -> new Printer(stdio.out(), false).json(event.answer(advice)));
      }
    } catch (RuntimeException | Error e) {
      Failure failure = failure(e);
      environment.trace().failed(failure);
      complain(failure, err);
    }
    return 0;
  }

  private static AgentHost host(List<String> words) {
    if (words.size() != 2) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "Use `hook install HOST`, `hook uninstall HOST` or `hook HOST`.",
          "HOST is " + AgentHost.CHOICES + ".");
    }
    return AgentHost.named(words.get(1));
  }

  /** Tells the journal of the event, and gives its advice for the agent. */
  private static Optional<String> record(HookEvent event, AgentHost host, Environment environment) {
    ShellCommand command = event.command(host);
    Environment there = environment.in(event.directory(environment.directory()));
    Optional<AgentCommands> commands = commandsIn(there);
    if (event.begins()) {
      commands.ifPresent(found -> found.begin(command));
      return Optional.empty();
    }
    return commands
        .filter(found -> found.isRunning(command))
        .or(() -> whereItBegan(command, event, environment))
        .or(() -> commands)
        .flatMap(found -> found.end(command, event.isHeard()));
  }

  /** A command that changes directory may end outside the repository in which it began. */
  private static Optional<AgentCommands> whereItBegan(
      ShellCommand command, HookEvent event, Environment environment) {
    Set<Path> places = new LinkedHashSet<>(List.of(environment.directory()));
    environment.get("CLAUDE_PROJECT_DIR").ifPresent(project -> places.add(Path.of(project)));
    event.workspaceRoots().forEach(root -> places.add(Path.of(root)));
    places.remove(event.directory(environment.directory()));
    for (Path place : places) {
      Optional<AgentCommands> commands = commandsIn(environment.in(place));
      if (commands.isPresent() && commands.get().isRunning(command)) {
        return commands;
      }
    }
    return Optional.empty();
  }

  private static Optional<AgentCommands> commandsIn(Environment place) {
    try {
      return Optional.of(AgentCommands.of(Repo.open(place.withoutTerminal())));
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.NOT_A_REPOSITORY) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private static Failure failure(Throwable thrown) {
    if (thrown instanceof InvalidPathException path) {
      return new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "The event names a directory that cannot exist: " + path.getReason() + ".",
          "Nothing was recorded for it.");
    }
    return Failure.from(
        thrown instanceof RuntimeException runtime ? runtime : new IllegalStateException(thrown));
  }

  private static void complain(Failure failure, Printer err) {
    String words =
        (failure.getMessage().replaceFirst("\\.?$", ". ") + failure.hint()).replaceAll("\\s+", " ");
    err.line("git-agent hook: " + Words.cut(words, LONGEST_COMPLAINT));
  }
}
