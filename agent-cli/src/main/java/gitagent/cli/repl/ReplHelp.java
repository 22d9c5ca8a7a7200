package gitagent.cli.repl;

import gitagent.GitAgent;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Spec;
import gitagent.interpret.SituationHelp;
import gitagent.text.Prompts;
import gitagent.text.wording.Language;
import gitagent.text.wording.Wording;
import java.util.Comparator;
import java.util.Properties;

/** {@code /help}: what fits now, then the commands, then the tools. */
final class ReplHelp {
  private ReplHelp() {}

  static void show(GitAgent agent, Wording wording, Printer out) {
    boolean chinese = wording.language() == Language.CHINESE;
    out.block(SituationHelp.of(agent.repo(), chinese));
    out.line(TextStyle.BOLD, wording.label("Commands"));
    for (SlashCommand slash : SlashCommand.values()) {
      row("/" + slash.word() + " " + slash.arguments, wording.statement(slash.help), out);
    }
    row("git ...", wording.statement("Run a git command, with a preview and undo."), out);
    row("!COMMAND", wording.statement("Run your own shell command, after a checkpoint."), out);
    out.line(TextStyle.BOLD, wording.label("Keys"));
    out.line(
        "  "
            + wording.statement(
                "Tab completes, Ctrl-R searches history, Alt-Enter adds a line, Ctrl-C stops."));
    out.line(TextStyle.BOLD, wording.label("Tools, and what to type for each"));
    Properties words = Prompts.properties("tool-words.properties");
    String language = chinese ? "zh." : "en.";
    agent.registry().listed().stream()
        .sorted(Comparator.comparing(spec -> !spec.has(Spec.Trait.EVERYDAY)))
        .forEach(
            spec ->
                out.line(
                    new Printer.Span(TextStyle.DIM, String.format("  %-26s", spec.name())),
                    words.containsKey(language + spec.name())
                        ? new Printer.Span(
                            TextStyle.CYAN, words.getProperty(language + spec.name()))
                        : new Printer.Span(TextStyle.DIM, wording.label("(used by a model)"))));
  }

  private static void row(String typed, String help, Printer out) {
    out.line(
        new Printer.Span(TextStyle.CYAN, String.format("  %-26s", typed)),
        new Printer.Span(TextStyle.PLAIN, help));
  }
}
