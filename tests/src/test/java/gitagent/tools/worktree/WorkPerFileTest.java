package gitagent.tools.worktree;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.git.GitCommand;
import gitagent.host.Program;
import gitagent.host.Trace;
import gitagent.settings.Settings;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change to many files costs neither a git process nor a pathspec for each of them. */
@Tag("slow")
class WorkPerFileTest implements Trace {
  private static final int FILES = 150;

  @TempDir Path directory;
  private final List<Program> programs = new CopyOnWriteArrayList<>();

  @Override
  public void ran(Program program, Duration time, OptionalInt exitCode) {
    programs.add(program);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everydayChangesAndTheirUndoTakeFilesTogether(boolean crlf) {
    Sandbox box = Sandbox.empty(directory);
    box.git("config", "core.autocrlf", String.valueOf(crlf));
    String end = crlf ? "\r\n" : "\n";
    write(box, "a", "first" + end);
    write(box, "b", "first" + end);
    box.sh("git add .; git commit -qm Start; git branch start");
    write(box, "a", "staged" + end);
    box.git("add", "a");
    write(box, "a", "edited" + end);
    write(box, "b", "edited" + end);
    write(box, "c", "new" + end);
    GitAgent agent = GitAgent.open(box.environment().tracedBy(this), Settings.Flags.NONE);
    Driver driver = new Driver(agent, "user", Caller.Kind.PERSON);
    String before = box.state();
    List<String> named = IntStream.range(0, FILES).mapToObj(i -> "a/" + i).toList();

    andUndo(driver, "discard_changes", "path", "a");
    andUndo(driver, "stage_files", "paths", named);
    andUndo(driver, "unstage_files", "paths", named);
    andUndo(driver, "clean_untracked");
    andUndo(driver, "commit_changes", "message", "Renumber the files", "all", true);
    assertThat(box.state()).isEqualTo(before);
    call(driver, "stash_push", "paths", List.of("a", "c"));
    andUndo(driver, "stash_pop");
    call(driver, "commit_changes", "message", "Renumber the files");
    andUndo(driver, "switch_branch", "name", "start");
  }

  private static void write(Sandbox box, String folder, String line) {
    for (int i = 0; i < FILES; i++) {
      box.write(folder + "/" + i, folder + i + " " + line);
    }
  }

  private void andUndo(Driver driver, String tool, Object... args) {
    call(driver, tool, args);
    call(driver, "undo");
  }

  private void call(Driver driver, String tool, Object... args) {
    programs.clear();
    driver.ok(tool, args);
    assertThat(programs.stream().map(Program::argv))
        .as(tool)
        .hasSizeLessThan(FILES)
        .allMatch(argv -> argv.size() < GitCommand.MOST_PATHS)
        .noneMatch(argv -> argv.contains("--pathspec-from-file=-"));
  }
}
