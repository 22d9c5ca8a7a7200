package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.host.Disk;
import gitagent.host.FileModes;
import gitagent.patch.ConflictPart;
import gitagent.patch.FileDiff;
import gitagent.patch.MarkedFile;
import gitagent.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Replaces a conflicted file by a version with fewer conflicts, and stages it if none is left.
 *
 * @param stamp that of the file from which the new version was planned
 */
record Settlement(
    Conflict conflict, String stamp, Version version, PartNumbers left, boolean stages)
    implements Action {

  /** Writes the new version of a file. */
  interface Version {
    void write(Path source, Path target) throws IOException;
  }

  static Step step(String words, ConflictedFile file, Splice splice) {
    return step(words, file, splice::write, splice.numbers());
  }

  /**
   * Writes the version once to a temporary file, to see what is left in it and to show the diff.
   */
  static Step step(String words, ConflictedFile file, Version version, Set<Integer> settled) {
    try (Scratch scratch = new Scratch(file.repo())) {
      Path result = scratch.file("result");
      version.write(file.location(), result);
      MarkedFile after = file.reader().read(result);
      PartNumbers left = file.numbers().without(settled).following(after);
      String rest =
          after.isSettled()
              ? ", and stage the file"
              : after.parts().isEmpty()
                  ? ", leaving the stray marker on line " + after.stray()
                  : ", leaving " + Words.count(after.parts().size(), "conflict") + " there";
      Map<Integer, ConflictPart> parts = file.parts();
      parts.keySet().retainAll(settled);
      return Step.of(
              words + rest,
              new Settlement(file.conflict(), file.stamp(), version, left, after.isSettled()))
          .showing(parts.values().stream().map(part -> "conflict " + part.id()).toList())
          .detailed(FileDiff.of(file.repo(), file.path(), file.location(), result));
    } catch (IOException e) {
      throw Failure.io("write a temporary copy of " + file.path(), e);
    }
  }

  @Override
  public List<String> commands() {
    return stages ? List.of(ResolveConflict.stage(conflict.path()).display()) : List.of();
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    Path file = conflict.file().in(repo.root());
    git.awaitIndex();
    try (Scratch scratch = Scratch.inside(repo.layout())) {
      Path result = scratch.file("result");
      version.write(file, result);
      if (!ConflictedFile.stampOf(file).equals(stamp)) {
        throw new Failure(
            ErrorCode.CHANGED_SINCE,
            conflict.path() + " changed after the preview, so it was left as it is.",
            "Ask again for a new preview.");
      }
      replace(file, result);
      left.save(repo, conflict);
    } catch (IOException e) {
      throw Failure.io("write " + conflict.path(), e);
    }
    return stages ? git.run(ResolveConflict.stage(conflict.path())) : "";
  }

  private static void replace(Path file, Path result) throws IOException {
    FileModes.copy(file, result);
    Disk.replace(result, file);
  }
}
