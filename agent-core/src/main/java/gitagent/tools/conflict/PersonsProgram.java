package gitagent.tools.conflict;

import gitagent.error.Failure;
import gitagent.git.ChosenProgram;
import gitagent.git.GitHooks;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.host.Exit;
import gitagent.knowledge.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The editor or the merge tool that a person has told git to use. It sees only a copy. */
record PersonsProgram(Repo repo, String name, boolean merges) {

  private static final Pattern TAKES_A_LINE =
      Pattern.compile("(.*/)?(n?vim?|nano|emacs|micro|kak)");

  static Optional<PersonsProgram> editor(Repo repo) {
    return ChosenProgram.editor(
            repo.environment().in(repo.root()).withVariables(Script.variables(repo)))
        .map(editor -> new PersonsProgram(repo, editor.command(), false));
  }

  static Optional<PersonsProgram> mergeTool(Repo repo) {
    return repo.config("merge.tool")
        .or(() -> repo.config("merge.guitool"))
        .filter(name -> !name.isBlank())
        .map(name -> new PersonsProgram(repo, name, true));
  }

  /** Waits until the person closes it. An editor that is known to be able to starts at the line. */
  Exit<String> open(EditedCopy copy, int line) {
    if (merges) {
      return merge(copy);
    }
    List<String> args =
        new ArrayList<>(TAKES_A_LINE.matcher(name).matches() ? List.of("+" + line) : List.of());
    args.add(copy.location().toString());
    // As for git, the setting is shell text and the file is an argument.
    return run(name, args, repo.root(), Script.variables(repo));
  }

  /** Git knows how to start each tool. It gets a work tree, an index and objects of its own. */
  private Exit<String> merge(EditedCopy copy) {
    try (Scratch scratch = new Scratch(repo)) {
      Layout layout = repo.layout();
      Path objects = scratch.file("objects");
      Files.writeString(
          Files.createDirectories(objects.resolve("info")).resolve("alternates"),
          layout.commonDir().resolve("objects") + "\n");
      Path index = Files.copy(layout.gitDir().resolve("index"), scratch.file("index"));
      Map<String, String> variables = Script.variables(repo);
      variables.put("GIT_DIR", layout.gitDir().toString());
      variables.put("GIT_WORK_TREE", copy.folder().toString());
      variables.put("GIT_INDEX_FILE", index.toString());
      variables.put("GIT_OBJECT_DIRECTORY", objects.toString());
      variables.merge(
          "GIT_CONFIG_PARAMETERS",
          GitHooks.turnedOffParameters(repo),
          (own, ours) -> (own + " " + ours).strip());
      return run(
          "git -c core.fsmonitor=false -c core.splitIndex=false mergetool --no-prompt",
          List.of("--tool=" + name, "--", ":(literal)" + copy.file().path()),
          copy.folder(),
          variables);
    } catch (IOException e) {
      throw Failure.io("prepare the files for " + name, e);
    }
  }

  private Exit<String> run(
      String shell, List<String> args, Path directory, Map<String, String> variables) {
    return new ChosenProgram(shell)
        .open(args, repo.environment().in(directory).withVariables(variables), repo.cancellation());
  }
}
