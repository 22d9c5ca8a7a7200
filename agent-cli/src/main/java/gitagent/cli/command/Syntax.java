package gitagent.cli.command;

import java.util.List;

/**
 * How a command is typed, for the parser and for help.
 *
 * @param usage what follows {@code git-agent}, such as {@code undo [ID]}
 * @param summary one short sentence; further lines show only in the command's own help
 */
public record Syntax(String usage, String summary, List<Option> options) {
  public static Syntax of(String usage, String summary, Option... options) {
    return new Syntax(usage, summary, List.of(options));
  }
}
