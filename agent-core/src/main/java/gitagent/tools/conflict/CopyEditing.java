package gitagent.tools.conflict;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Dialogue;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Exit;
import gitagent.patch.ConflictPart;
import gitagent.patch.MarkedFile;
import gitagent.text.Json;
import org.jspecify.annotations.Nullable;

/** Lets a person work on a copy of a conflicted file in a program of theirs. */
record CopyEditing(Dialogue person, PersonsProgram program) {

  /**
   * Gives the call that applies the result, or fails if there is none.
   *
   * @param chosen the parts that the person has settled already
   * @param at the part to start at, if not the first
   */
  ObjectNode edit(ConflictedFile file, Splice chosen, @Nullable ConflictPart at) {
    EditedCopy copy = new EditedCopy(file);
    boolean resumed =
        copy.exists()
            && !person
                .ask("You edited a copy of " + file.path() + " before. Go on with that one? [Y/n]")
                .orElse("")
                .matches("no?");
    if (!resumed) {
      copy.write(chosen);
    }
    String before = copy.stamp();
    person.show(
        "Waiting for " + program.name() + " to close. Until it is applied, your edit stays in",
        copy.location().toString());
    Exit<String> exit = program.open(copy, lineOf(at, file.reader().read(copy.location())));
    boolean untouched = !copy.exists() || (!resumed && copy.stamp().equals(before));
    // A merge tool may rightly settle a binary file by leaving it as it is.
    if (exit.ok() && copy.exists() && (!untouched || (program.merges() && !file.hadParts()))) {
      if (!ConflictedFile.stampOf(file.location()).equals(file.stamp())) {
        throw new Failure(
            ErrorCode.CHANGED_SINCE,
            file.path() + " changed while you were editing its copy.",
            "Your edit is in " + copy.location() + ".");
      }
      return Json.object(
          "path",
          ":/" + file.path(),
          "take",
          program.merges() ? "tool" : "editor",
          "conflict",
          null);
    } else if (untouched) {
      copy.discard(exit.ok());
    }
    String kept =
        untouched ? "" : " Your edit is in " + copy.location() + "; ask again to go on with it.";
    throw exit.ok()
        ? new Failure(
            ErrorCode.APPROVAL_REQUIRED,
            "The copy was not changed, so " + file.path() + " stays as it is.",
            "Save before you close the editor. One that returns at once needs its option to wait, as in `code --wait`.")
        : new Failure(
            ErrorCode.SCRIPT_FAILED,
            (program.name()
                    + " exited with "
                    + exit.code()
                    + ", so "
                    + file.path()
                    + " stays as it is.\n"
                    + exit.err())
                .strip(),
            "Check `git config " + (program.merges() ? "merge.tool" : "core.editor") + "`." + kept);
  }

  private static int lineOf(@Nullable ConflictPart wanted, MarkedFile copy) {
    return copy.parts().stream()
        .filter(part -> wanted == null || part.id().equals(wanted.id()))
        .map(part -> part.whole().from() + 1)
        .findFirst()
        .orElse(Math.max(1, copy.stray()));
  }
}
