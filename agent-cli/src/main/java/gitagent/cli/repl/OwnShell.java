package gitagent.cli.repl;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.ReportJson;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Request;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.PosixShell;
import gitagent.host.Program;
import gitagent.interpret.TypedGitLine;
import gitagent.journal.AgentCommands;
import gitagent.journal.ShellCommand;
import gitagent.journal.snapshot.Snapshot;
import gitagent.knowledge.Script;
import gitagent.loop.RequestReport;
import gitagent.secret.Redactor;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tools.raw.RunGit;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Runs a line in the person's own shell, outside the guard and between two checkpoints. It is no
 * tool and only the REPL can reach it, so that nothing but a typed line ever runs this way.
 */
final class OwnShell {
  private static final Duration LIMIT = Duration.ofDays(7);

  private final Invocation in;

  OwnShell(Invocation in) {
    this.in = in;
  }

  /**
   * Whether a git line was refused for its form alone. What a policy or a gate refuses is not
   * offered, nor is a loss that undo could not take back.
   */
  boolean couldRun(String line, RequestReport ending) {
    Failure error = ending.error();
    return error != null
        && RunGit.isBeyondIt(error)
        && !ending.changed()
        && !in.dryRun()
        && TypedGitLine.of(line, in.agent().repo()).filter(TypedGitLine::isComplete).isPresent();
  }

  /** Shows the refusal and asks. No flag, setting or earlier answer stands in for this one. */
  int offer(String line, RequestReport refusal) {
    in.renderer().ended(refusal);
    Printer screen = in.console().questions();
    screen.line(TextStyle.BOLD, worded("It can run in your own shell, with your own git:"));
    screen.block("  $ ", Redactor.redact(line));
    screen.line(
        "  "
            + worded(
                "There is no preview, and no check for secrets, large files or your team's policy."));
    screen.line("  " + worded("Those rules still hold, so keep to them yourself."));
    screen.line(
        "  "
            + worded(
                "A checkpoint is taken first. /undo takes back what changes here, but not a push, build output or a nested repository."));
    if (in.confirm("Run it unguarded?")) {
      return run(line);
    }
    if (in.json()) {
      in.out().json(ReportJson.of(refusal, in.wording()));
    }
    return refusal.exitCode();
  }

  int run(String line) {
    if (line.isBlank()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS, "! needs a shell command.", "For example: !ls");
    }
    if (in.dryRun()) {
      in.text().block("$ ", Redactor.redact(line));
      in.text().line(TextStyle.DIM, worded("Dry run: nothing was changed."));
      return json(Json.object("ok", true, "exit_code", 0, "dry_run", true), 0);
    }
    // Once the command has begun, Ctrl-C must not keep its changes out of the journal.
    AgentCommands journal = AgentCommands.of(in.agent().repo().fresh(new Cancellation()));
    ShellCommand command = new ShellCommand(in.agent().actor(), Request.newId(), line);
    journal.begin(command);
    int status;
    List<Snapshot> changes;
    try {
      status = execute(line);
    } finally {
      changes = journal.end(command);
    }
    return report(status, changes);
  }

  private int execute(String line) {
    Environment environment = in.environment();
    List<String> argv = PosixShell.own(line, environment);
    Map<String, String> variables = Script.variables(in.agent().repo());
    if (in.console().stdio().interactive()) {
      List<String> start = in.json() ? PosixShell.command("exec \"$@\" >&2", argv) : argv;
      // Ctrl-C reaches the program from the terminal, and an editor or a pager must outlive it.
      return new Program(start, environment.directory(), variables, LIMIT)
          .attended(null, new Cancellation())
          .code();
    }
    // Standard input holds the requests that follow, so the command gets none of it.
    Exit<String> exit =
        new Program(argv, environment.directory(), variables, LIMIT).run(null, in.cancellation());
    in.text().block(exit.out());
    in.err().block(exit.err());
    return exit.code();
  }

  private int report(int status, List<Snapshot> changes) {
    if (status != 0) {
      in.renderer()
          .failure(
              new Failure(ErrorCode.SCRIPT_FAILED, "The command exited with " + status + ".", ""));
    }
    List<String> dropped = changes.stream().flatMap(change -> change.dropped().stream()).toList();
    if (!dropped.isEmpty()) {
      in.renderer().warning("That dropped " + Words.list(dropped, 10) + ".");
    }
    if (changes.stream().anyMatch(Snapshot::changed)) {
      in.text().line(TextStyle.DIM, worded("To take this back: /undo."));
    }
    int exit = status == 0 ? 0 : ErrorCode.SCRIPT_FAILED.exit();
    String operation = changes.isEmpty() ? null : changes.get(0).id();
    return json(
        Json.object(
            "ok", exit == 0, "exit_code", exit, "shell_status", status, "operation", operation),
        exit);
  }

  private int json(ObjectNode result, int exit) {
    if (in.json()) {
      in.out().json(result);
    }
    return exit;
  }

  private String worded(String sentence) {
    return in.wording().statement(sentence);
  }
}
