package gitagent.cli;

import gitagent.cli.bisect.BisectCommand;
import gitagent.cli.command.Command;
import gitagent.cli.commit.CommitCommand;
import gitagent.cli.doctor.DoctorCommand;
import gitagent.cli.hook.HookCommand;
import gitagent.cli.journal.CheckpointCommand;
import gitagent.cli.journal.JournalCommand;
import gitagent.cli.journal.RedoCommand;
import gitagent.cli.journal.RewindCommand;
import gitagent.cli.journal.UndoCommand;
import gitagent.cli.journal.WatchCommand;
import gitagent.cli.json.ToolCommand;
import gitagent.cli.json.ToolsCommand;
import gitagent.cli.mcp.McpCommand;
import gitagent.cli.oneshot.AskCommand;
import gitagent.cli.repos.ReposCommand;
import gitagent.cli.state.AutomationsCommand;
import gitagent.cli.state.RunCommand;
import gitagent.cli.state.StateCommand;
import gitagent.cli.web.ServeCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of commands. It is a switch and not a map, so that only the class of the command that
 * was typed gets loaded.
 */
final class Commands {
  /** The names, in the order in which the help lists them. */
  static final List<String> NAMES =
      List.of(
          "ask",
          "commit",
          "undo",
          "redo",
          "checkpoint",
          "rewind",
          "bisect",
          "watch",
          "journal",
          "hook",
          "tool",
          "tools",
          "repos",
          "run",
          "state",
          "automations",
          "mcp",
          "serve",
          "doctor");

  private Commands() {}

  static @Nullable Command named(String name) {
    return switch (name) {
      case "ask" -> new AskCommand();
      case "commit" -> new CommitCommand();
      case "undo" -> new UndoCommand();
      case "redo" -> new RedoCommand();
      case "checkpoint" -> new CheckpointCommand();
      case "rewind" -> new RewindCommand();
      case "bisect" -> new BisectCommand();
      case "watch" -> new WatchCommand();
      case "journal" -> new JournalCommand();
      case "hook" -> new HookCommand();
      case "tool" -> new ToolCommand();
      case "tools" -> new ToolsCommand();
      case "repos" -> new ReposCommand();
      case "run" -> new RunCommand();
      case "state" -> new StateCommand();
      case "automations" -> new AutomationsCommand();
      case "mcp" -> new McpCommand();
      case "serve" -> new ServeCommand();
      case "doctor" -> new DoctorCommand();
      default -> null;
    };
  }
}
