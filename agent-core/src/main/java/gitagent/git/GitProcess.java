package gitagent.git;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Environment;
import gitagent.host.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a command into a process that cannot page, edit, colour or stray to another repository. */
final class GitProcess {
  private static final Duration READ_LIMIT = Duration.ofMinutes(5);
  private static final Duration WRITE_LIMIT = Duration.ofMinutes(30);
  private static final Set<String> DIFFING = Set.of("diff", "log", "show");

  private static final Map<String, String> OWN_COLOURS =
      Map.of(
          "branch",
          "branch",
          "status",
          "status",
          "grep",
          "grep",
          "show-branch",
          "showBranch",
          "reflog",
          "diff",
          "stash",
          "diff",
          "range-diff",
          "diff");

  /** Set when we are run from a hook or an alias, and they would choose the repository. */
  private static final List<String> UNSET =
      List.of(
          "GIT_DIR",
          "GIT_WORK_TREE",
          "GIT_INDEX_FILE",
          "GIT_COMMON_DIR",
          "GIT_OBJECT_DIRECTORY",
          "GIT_NAMESPACE",
          "GIT_PREFIX",
          "GIT_EXTERNAL_DIFF",
          "GIT_DIFF_OPTS",
          "GIT_LITERAL_PATHSPECS",
          "GIT_GLOB_PATHSPECS",
          "GIT_NOGLOB_PATHSPECS",
          "GIT_ICASE_PATHSPECS");

  private static final List<String> READ_CONFIG =
      List.of(
          "core.quotePath=false",
          "color.ui=false",
          "diff.noprefix=false",
          "diff.mnemonicPrefix=false",
          "diff.srcPrefix=a/",
          "diff.dstPrefix=b/",
          "diff.suppressBlankEmpty=false",
          "log.showSignature=false",
          // Otherwise a search passes over the first commit.
          "log.showRoot=true",
          "i18n.logOutputEncoding=UTF-8",
          // Otherwise `git diff` takes the index lock, whatever GIT_OPTIONAL_LOCKS says.
          "diff.autoRefreshIndex=false");

  private GitProcess() {}

  static Program reading(GitCommand command, Path directory, Environment environment) {
    List<String> argv = new ArrayList<>(List.of("git", "--no-pager"));
    READ_CONFIG.forEach(setting -> argv.addAll(List.of("-c", setting)));
    List<String> args = command.args();
    if (args.get(0).equals("diff-index") && args.contains("--")) {
      // Threads that walk the whole index cost more than the few paths that are asked for.
      argv.addAll(List.of("-c", "core.preloadIndex=false"));
    }
    // The setting for one command outranks color.ui.
    String colours = OWN_COLOURS.get(args.get(0));
    if (colours != null) {
      argv.addAll(List.of("-c", "color." + colours + "=false"));
    }
    argv.add(args.get(0));
    if (DIFFING.contains(args.get(0))) {
      argv.addAll(List.of("--no-color", "--no-ext-diff", "--no-textconv"));
    }
    argv.addAll(args.subList(1, args.size()));
    Map<String, String> variables = variables(command, environment);
    variables.put("GIT_OPTIONAL_LOCKS", "0");
    return new Program(argv, directory, variables, READ_LIMIT, environment.trace());
  }

  static Program writing(GitCommand command, Path directory, Environment environment) {
    List<String> argv = new ArrayList<>(List.of("git", "--no-pager", "-c", "color.ui=false"));
    // No snapshot holds the files of a submodule, so git enters one only in a step that says so.
    argv.addAll(List.of("-c", "submodule.recurse=false"));
    argv.addAll(command.args());
    return new Program(
        argv, directory, variables(command, environment), WRITE_LIMIT, environment.trace());
  }

  private static Map<String, String> variables(GitCommand command, Environment environment) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    UNSET.forEach(variables::remove);
    variables.put("GIT_EDITOR", "true");
    variables.put("GIT_SEQUENCE_EDITOR", "true");
    if (!environment.terminal()) {
      variables.put("GIT_TERMINAL_PROMPT", "0");
      variables.put("SSH_ASKPASS_REQUIRE", "force");
      variables.putIfAbsent("SSH_ASKPASS", "false");
    }
    variables.putAll(command.variables());
    return variables;
  }

  static Failure failed(GitCommand command, String output, String hint) {
    return new Failure(
        ErrorCode.GIT_FAILED, "git " + command.args().get(0) + " failed: " + output.strip(), hint);
  }
}
