package gitagent.cli.repl;

import gitagent.GitAgent;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Spec;
import gitagent.interpret.SituationHelp;
import gitagent.text.Prompts;
import java.util.Comparator;
import java.util.Properties;

/** {@code /help}: what fits now, then the commands, then the tools. */
final class ReplHelp {
  private ReplHelp() {}

  static void show(GitAgent agent, boolean chinese, Printer out) {
    out.block(SituationHelp.of(agent.repo(), chinese));
    out.line(TextStyle.BOLD, "Commands");
    for (SlashCommand slash : SlashCommand.values()) {
      row("/" + slash.word() + " " + slash.arguments, slash.help, out);
    }
    row("git ...", "Run a git command, with a preview and undo.", out);
    row("!COMMAND", "Run your own shell command, after a checkpoint.", out);
    out.line(TextStyle.BOLD, "Keys");
    out.line("  Tab completes, Ctrl-R searches history, Alt-Enter adds a line, Ctrl-C stops.");
    out.line(TextStyle.BOLD, "Tools, and what to type for each");
    Properties words = Prompts.properties("tool-words.properties");
    agent.registry().listed().stream()
        .sorted(Comparator.comparing(spec -> !spec.has(Spec.Trait.EVERYDAY)))
        .forEach(
            spec ->
                out.line(
                    new Printer.Span(TextStyle.DIM, String.format("  %-26s", spec.name())),
                    words.containsKey(spec.name())
                        ? new Printer.Span(TextStyle.CYAN, words.getProperty(spec.name()))
                        : new Printer.Span(TextStyle.DIM, "(used by a model)")));
  }

  private static void row(String typed, String help, Printer out) {
    out.line(
        new Printer.Span(TextStyle.CYAN, String.format("  %-26s", typed)),
        new Printer.Span(TextStyle.PLAIN, help));
  }
}
