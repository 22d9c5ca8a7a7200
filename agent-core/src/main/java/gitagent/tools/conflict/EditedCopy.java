package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.Layout;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;

/**
 * A copy of a conflicted file for the person's editor or merge tool. It stays until it has been
 * applied, so that saying no to the preview does not lose the work in it.
 */
record EditedCopy(ConflictedFile file) {

  /** The step that puts the copy in the file's place. */
  static Step step(Context context, Conflict conflict, boolean wanted) {
    EditedCopy copy =
        ConflictedFile.of(context.repo(), conflict)
            .filter(file -> wanted && context.caller().kind() == Caller.Kind.PERSON)
            .map(EditedCopy::new)
            .filter(EditedCopy::exists)
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_ALLOWED,
                        "Only a person at a terminal can be asked, or can use an editor or a merge tool.",
                        "Take mine, theirs or both, or give content. A person can run `git-agent resolve the conflicts`."));
    Path edited = copy.location();
    Step step =
        Settlement.step(
            "Replace " + conflict.path() + " by your edited copy",
            copy.file,
            (source, target) -> Files.copy(edited, target),
            Set.of());
    return step.wrapped("", new ThenRemove(step.action(), copy.folder()));
  }

  /**
   * One for each worktree, path and content, so that a copy never meets a file that has changed.
   */
  Path folder() {
    Layout layout = file.repo().original().layout();
    String key = layout.root() + "\0" + file.path() + "\0" + file.stamp();
    return layout.agentDir().resolve("edited-copies").resolve(layout.format().blobOf(key).brief());
  }

  Path location() {
    return file.conflict().file().in(folder());
  }

  boolean exists() {
    return Files.isRegularFile(location());
  }

  /** Starts it afresh, with the choices made so far. */
  void write(Splice chosen) {
    try {
      PrivateFiles.directory(folder());
      Files.createDirectories(Objects.requireNonNull(location().getParent()));
      chosen.write(file.location(), location());
    } catch (IOException e) {
      throw Failure.io("copy " + file.path(), e);
    }
  }

  String stamp() {
    return exists() ? ConflictedFile.stampOf(location()) : "";
  }

  /** Removes a copy that holds no work. An editor that crashed may have left some beside it. */
  void discard(boolean withItsFolder) {
    remove(withItsFolder ? folder() : location());
  }

  private static void remove(Path path) {
    try {
      PrivateFiles.erase(path);
    } catch (IOException e) {
      throw Failure.io("remove " + path, e);
    }
  }

  private record ThenRemove(Action action, Path folder) implements Action.Around {
    @Override
    public String apply(GitWriter git) {
      String output = action.apply(git);
      if (git.repo().layout().original() == null) {
        remove(folder);
      }
      return output;
    }
  }
}
