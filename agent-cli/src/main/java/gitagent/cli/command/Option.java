package gitagent.cli.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command-line option.
 *
 * @param letter its short form, such as {@code -y}
 * @param label names its value in help; null for an option that takes none
 */
public record Option(String name, @Nullable String letter, @Nullable String label, String help) {
  /** Valid before or after any command. */
  public static final List<Option> GLOBAL =
      List.of(
          value("--repo", "PATH", "Work in the repository that holds PATH.").or("-C"),
          flag("--dry-run", "Show the plan and change nothing."),
          flag("--yes", "Agree to writes, but not to destructive steps.").or("-y"),
          flag("--force-destructive", "Agree to destructive steps too."),
          value("--allow", "ID", "Overrule a commit gate's finding. May be repeated."),
          flag("--json", "Print only JSON on standard output."),
          value("--model", "NAME", "Use this model."),
          flag("--offline", "Use no model: the phrasebook and the reader answer."),
          value("--max-turns", "N", "Allow N model calls per request (default 10)."),
          flag("--verbose", "Show each git command with its time, on standard error."),
          flag("--help", "Show help, for the command if one is named.").or("-h"),
          flag("--version", "Show the version.").or("-V"));

  public static Option flag(String name, String help) {
    return new Option(name, null, null, help);
  }

  public static Option value(String name, String label, String help) {
    return new Option(name, null, label, help);
  }

  /** The same, with a short form. */
  public Option or(String shortForm) {
    return new Option(name, shortForm, label, help);
  }

  public boolean isCalled(String word) {
    return word.equals(name) || word.equals(letter);
  }
}
