package gitagent.cli;

import gitagent.cli.command.Command;
import gitagent.cli.command.CommandLine;
import gitagent.cli.command.Console;
import gitagent.cli.command.Interrupts;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Session;
import gitagent.cli.command.Stdio;
import gitagent.cli.command.VerboseTrace;
import gitagent.cli.hook.HookCall;
import gitagent.cli.repl.Repl;
import gitagent.error.Failure;
import gitagent.git.InstalledGit;
import gitagent.host.Environment;
import java.util.List;

/** One run of the command line, with everything that it takes from the process handed in. */
public final class Cli {
  private Cli() {}

  /** Runs the command that the arguments name and gives its exit code. It never throws. */
  public static int run(
      List<String> args, Environment environment, Stdio stdio, Interrupts interrupts) {
    if (ParsedCommand.isHookCall(args)) {
      return HookCall.run(args, environment, stdio);
    }
    ParsedCommand route;
    Session session;
    try {
      route = ParsedCommand.of(args);
      session = Session.of(route.line(), environment);
    } catch (RuntimeException e) {
      boolean json = args.contains("--json") || ParsedCommand.commandWord(args).equals("tool");
      CommandLine line = CommandLine.parse(json ? List.of("--json") : List.of(), List.of());
      Console console = new Console(stdio, environment, interrupts, json);
      return new Invocation(line, Session.of(line, environment), console).fail(Failure.from(e));
    }
    boolean json = route.line().has("--json") || route.name().equals("mcp");
    Console console = new Console(stdio, environment, interrupts, json);
    if (route.line().has("--verbose")) {
      Environment here = session.environment();
      session =
          new Session(
              here.tracedBy(new VerboseTrace(console.err(), here.directory())), session.flags());
    }
    return new Invocation(route.line(), session, console).run(in -> dispatch(route.name(), in));
  }

  private static int dispatch(String name, Invocation in) {
    if (in.has("--help")) {
      return Help.show(name, in);
    }
    if (in.has("--version")) {
      return Help.version(in);
    }
    Command command = Commands.named(name);
    if (command == null || !command.startsWithOldGit(in.words())) {
      new InstalledGit(in.environment()).requireNewEnough();
    }
    return command == null ? new Repl(in, Commands::named).run() : command.run(in);
  }
}
