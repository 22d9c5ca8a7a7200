package gitagent.tools.conflict;

import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.List;

/** Plans the taking of mine, theirs or both: part by part where git merged lines, else whole. */
record TakenSide(Repo repo, Sides sides, Take take) {

  Step ofPart(ConflictedFile file, int number) {
    return settle(file, List.of(number), "conflict " + number);
  }

  Step ofFile(Conflict conflict) {
    boolean absent =
        take == Take.BOTH ? conflict.sides().isEmpty() : conflict.side(sides.isOurs(take)) == null;
    ConflictedFile file = absent ? null : ConflictedFile.of(repo, conflict).orElse(null);
    if (file != null && file.hadParts()) {
      refuseMended(file);
      List<Integer> open = file.numbers().open();
      return settle(
          file, open, (open.size() == 1 ? "conflict " : "conflicts ") + Words.list(open, 10));
    } else if (take != Take.BOTH) {
      return WholeSide.step(repo, conflict, sides.isOurs(take), sides.words(take));
    } else if (!canKeepBoth(conflict)) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          conflict.path()
              + " ("
              + conflict.kind(sides)
              + ") has no lines to join, so both cannot be kept.",
          "Take mine or theirs.");
    }
    Take only = (conflict.ours() != null) == sides.mineIsOurs() ? Take.MINE : Take.THEIRS;
    return WholeSide.step(repo, conflict, sides.isOurs(only), sides.words(only));
  }

  /** After two renames, keeping both means keeping each new name and dropping the old one. */
  private static boolean canKeepBoth(Conflict conflict) {
    return conflict.sides().isEmpty() || (conflict.base() == null && conflict.sides().size() == 1);
  }

  private static void refuseMended(ConflictedFile file) {
    if (file.marked().stray() > 0) {
      throw new Failure(
          ErrorCode.CONFLICT_MARKERS,
          "The conflict marker on line "
              + file.marked().stray()
              + " of "
              + file.path()
              + " has lost its fellows, so its sides cannot be told apart.",
          "Mend the file in an editor, or take a whole file with side.");
    } else if (file.marked().parts().isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          file.path() + " has been mended, and has no conflicting part left.",
          "Call resolve_conflict with only the path to stage it as it is, or with side to replace it.");
    }
  }

  private Step settle(ConflictedFile file, List<Integer> numbers, String which) {
    Splice splice = new Splice(file);
    numbers.forEach(number -> splice.take(number, take, sides));
    return Settlement.step(
        "Settle " + which + " of " + file.path() + " by taking " + sides.words(take), file, splice);
  }
}
