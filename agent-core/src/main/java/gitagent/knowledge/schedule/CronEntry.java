package gitagent.knowledge.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The crontab line that runs the due automations.
 *
 * @param variablesFile where the variables go if the line has no room for them
 */
record CronEntry(Map<String, String> variables, String launcher, Path log, Path variablesFile) {
  static final int MINUTES_APART = 5;

  /** Cron reads a command into 1,000 bytes, and some versions cut off the rest without a word. */
  private static final int MAX_BYTES = 990;

  String line() {
    String line = fits(whole()) ? whole() : lineAfter(". " + quote(variablesFile) + " &&");
    if (!fits(line)) {
      throw new Failure(
          ErrorCode.INVALID_SETTINGS,
          "The paths of git-agent and its state do not fit a crontab line, which holds at most "
              + MAX_BYTES
              + " bytes, no line break and no backslash before a %.",
          "Install git-agent at a shorter, plainer path, or set XDG_DATA_HOME to one.");
    }
    return line;
  }

  /** Writes the file of variables, if the line reads it. */
  void saveVariables() throws IOException {
    if (!fits(whole())) {
      PrivateFiles.replace(variablesFile, "export " + assignments() + "\n");
    }
  }

  private String whole() {
    return lineAfter(assignments());
  }

  private String lineAfter(String start) {
    String command =
        start + " " + GitCommand.quote(launcher) + " automations run-due >>" + quote(log) + " 2>&1";
    // To cron, a bare % ends the command.
    return "*/" + MINUTES_APART + " * * * * " + command.replace("%", "\\%");
  }

  private String assignments() {
    return variables.entrySet().stream()
        .map(variable -> variable.getKey() + "=" + GitCommand.quote(variable.getValue()))
        .collect(Collectors.joining(" "));
  }

  /** A path's own backslash before a % would undo the one that escapes it. */
  private static boolean fits(String line) {
    return line.getBytes(UTF_8).length <= MAX_BYTES
        && !line.contains("\n")
        && !line.contains("\\\\%");
  }

  private static String quote(Path path) {
    return GitCommand.quote(path.toString());
  }
}
