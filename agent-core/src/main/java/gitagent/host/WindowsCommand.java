package gitagent.host;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An argument list as Windows needs it. Left alone, Windows would prefer a git.exe in the working
 * directory to the one on PATH, could not start a script, and would drop the quotes in a message.
 */
final class WindowsCommand {
  private static final Pattern PLAIN = Pattern.compile("[\\w./:=,+-]+");

  /** No quoting keeps cmd.exe, which runs every batch file, from acting on these. */
  private static final Pattern READ_BY_CMD = Pattern.compile("[\"%!\\r\\n]");

  private final SearchPath path;

  WindowsCommand(Path directory, Map<String, String> variables) {
    path = new SearchPath(Platform.WINDOWS, directory, variables);
  }

  List<String> of(List<String> argv) throws IOException {
    String name = argv.get(0);
    Path program =
        name.equals(PosixShell.NAME)
            ? shell()
            : path.find(name).orElseThrow(() -> new IOException("it was not found"));
    String file = String.valueOf(program.getFileName()).toLowerCase(Locale.ROOT);
    List<String> args = argv.subList(1, argv.size());
    boolean batch = file.endsWith(".bat") || file.endsWith(".cmd");
    if (!batch && !file.endsWith(".exe") && !file.endsWith(".com")) {
      // The shell reads a script's first line, and passes the arguments on untouched.
      List<String> script = new ArrayList<>(List.of(FileNames.slashed(program)));
      script.addAll(args);
      return of(PosixShell.command("exec \"$@\"", script));
    }
    boolean shell = file.equals("sh.exe") || file.equals("bash.exe");
    List<String> line = new ArrayList<>(List.of(program.toString()));
    for (String arg : args) {
      if (PLAIN.matcher(arg).matches()) {
        line.add(arg);
      } else {
        line.add('"' + (batch ? forBatch(name, arg) : shell ? forShell(arg) : forC(arg)) + '"');
      }
    }
    return line;
  }

  /** Git for Windows puts only its cmd folder on PATH, and keeps the shell in one nearby. */
  private Path shell() {
    Path folder = path.find("git").map(Path::getParent).orElse(null);
    for (int up = 0; up < 3 && folder != null && folder.getParent() != null; up++) {
      // The first of these puts the shell's own tools on PATH before it starts the second.
      for (String place : List.of("bin/sh.exe", "usr/bin/sh.exe")) {
        if (Files.isRegularFile(folder.resolve(place))) {
          return folder.resolve(place);
        }
      }
      folder = folder.getParent();
    }
    Optional<Path> onPath = path.find("sh.exe");
    return onPath.orElseThrow(
        () ->
            new Failure(
                ErrorCode.IO_FAILED,
                "There is no sh.exe beside git or on PATH.",
                "Install Git for Windows, which has one."));
  }

  /** To the C runtime, backslashes are special only before a quote. */
  private static String forC(String arg) {
    return arg.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\\\"");
  }

  /** Git's shell has a runtime of its own, to which every backslash is special. */
  private static String forShell(String arg) {
    return arg.replace("\\", "\\\\").replace("\"", "\\\"");
  }

  private static String forBatch(String name, String arg) {
    if (READ_BY_CMD.matcher(arg).find()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          name + " is a batch file, so Windows would read part of this argument as code: " + arg,
          "Leave out double quotes, %, ! and line breaks, or put the command in a script.");
    }
    return forC(arg);
  }
}
