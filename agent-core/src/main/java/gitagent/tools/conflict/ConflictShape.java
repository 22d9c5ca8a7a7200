package gitagent.tools.conflict;

import gitagent.git.Blob;
import gitagent.git.Repo;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** What kind of conflict a file is in, as far as that decides what a person can do about it. */
enum ConflictShape {
  /** It has parts between markers. */
  LINES,
  MENDED,
  STRAY_MARKER,
  TOO_LARGE,
  BINARY,
  LINK,
  SUBMODULE,
  /** Both sides have text, but git was told not to merge it by line. */
  UNMERGEABLE,
  /** Both sides have it, but the work tree does not. */
  MISSING,
  DELETED_BY_MINE,
  DELETED_BY_THEIRS,
  /** One side deleted it, and the other only renamed it. */
  RENAMED_BY_MINE,
  RENAMED_BY_THEIRS,
  /** Only one side has this name, and the base does not, as after two different renames. */
  ONLY_MINE,
  ONLY_THEIRS,
  /** Only the base has this name. */
  GONE;

  /** Takes the file only if it has been read, which a large one is not. */
  static ConflictShape of(
      Repo repo, Conflict conflict, Sides sides, @Nullable ConflictedFile file) {
    if (file != null && !file.marked().parts().isEmpty()) {
      return LINES;
    } else if (conflict.sides().size() < 2) {
      return oneSided(conflict, conflict.side(sides.isOurs(Take.MINE)) != null);
    } else if (conflict.isSpecial()) {
      return conflict.sides().stream().anyMatch(Blob::isSubmodule) ? SUBMODULE : LINK;
    } else if (file != null && file.hadParts()) {
      return file.marked().stray() > 0 ? STRAY_MARKER : MENDED;
    } else if (conflict.sides().stream()
        .anyMatch(side -> VersionText.of(repo, side, 8000).binary())) {
      return BINARY;
    } else if (file != null) {
      return UNMERGEABLE;
    }
    return Files.isRegularFile(conflict.file().in(repo.root())) ? TOO_LARGE : MISSING;
  }

  private static ConflictShape oneSided(Conflict conflict, boolean mineHasIt) {
    if (conflict.sides().isEmpty()) {
      return GONE;
    } else if (conflict.base() == null) {
      return mineHasIt ? ONLY_MINE : ONLY_THEIRS;
    } else if (conflict.sides().contains(conflict.base())) {
      return mineHasIt ? RENAMED_BY_MINE : RENAMED_BY_THEIRS;
    }
    return mineHasIt ? DELETED_BY_THEIRS : DELETED_BY_MINE;
  }
}
