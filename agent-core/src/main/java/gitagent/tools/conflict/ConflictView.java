package gitagent.tools.conflict;

import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.patch.FileDiff;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One conflicted file, for a person who settles it with buttons.
 *
 * @param version what to give the tool as {@code seen}
 * @param open how many parts it has, which can be more than are here
 * @param strayLine the line of a marker that belongs to no part, or 0
 * @param mine that side as a whole; null where the parts say more, or only one side has the file
 * @param change what the side that kept the file did to it, as a diff
 * @param ways the ways to settle the whole file, each with its arguments for the tool
 */
public record ConflictView(
    String path,
    String version,
    ConflictShape shape,
    int open,
    List<ShownPart> parts,
    int strayLine,
    @Nullable Whole mine,
    @Nullable Whole theirs,
    String change,
    Map<String, Map<String, String>> ways) {
  private static final long LARGEST_READ = 16 << 20;
  private static final int MOST_PARTS = 100;
  private static final int MOST_CHARS = 256 << 10;

  /** One of a link's target, a submodule's commit and a file's size in bytes. */
  record Whole(@Nullable String link, @Nullable String commit, @Nullable Long size) {
    static Whole of(Repo repo, Blob blob) {
      if (blob.isSubmodule()) {
        return new Whole(null, blob.id().hex(), null);
      } else if (blob.isLink()) {
        return new Whole(VersionText.of(repo, blob, 4096).text(), null, null);
      }
      return new Whole(
          null,
          null,
          Long.valueOf(repo.text(GitCommand.of("cat-file", "-s", blob.id().hex())).strip()));
    }
  }

  public static ConflictView of(Repo repo, String path) {
    Conflict conflict = Conflict.within(repo, path).get(0);
    // It is taken first, so that an edit made while the file is being read makes it stale.
    String version = conflict.version(repo);
    Sides sides = Sides.of(repo);
    boolean large = conflict.file().in(repo.root()).toFile().length() > LARGEST_READ;
    ConflictedFile file = large ? null : ConflictedFile.of(repo, conflict).orElse(null);
    ConflictShape shape = ConflictShape.of(repo, conflict, sides, file);
    Function<Take, Optional<Whole>> whole =
        take ->
            Optional.ofNullable(conflict.side(sides.isOurs(take)))
                .filter(side -> conflict.sides().size() == 2 && (file == null || !file.hadParts()))
                .map(side -> Whole.of(repo, side));
    return new ConflictView(
        conflict.path(),
        version,
        shape,
        file == null ? 0 : file.marked().parts().size(),
        file == null ? List.of() : parts(file, sides),
        file == null ? 0 : file.marked().stray(),
        whole.apply(Take.MINE).orElse(null),
        whole.apply(Take.THEIRS).orElse(null),
        change(repo, conflict),
        ways(repo, conflict, sides, shape));
  }

  /** Whether a file holds this text, whatever its line endings. A typed text is then safe. */
  public static boolean isWritten(Repo repo, String path, String text) {
    return VersionText.of(repo, path, (int) LARGEST_READ)
        .filter(file -> (file.text().replace("\r\n", "\n") + "\n").contains(text))
        .isPresent();
  }

  private static List<ShownPart> parts(ConflictedFile file, Sides sides) {
    List<ShownPart> parts = new ArrayList<>();
    int chars = 0;
    for (int number : file.numbers().open()) {
      if (parts.size() == MOST_PARTS || chars > MOST_CHARS) {
        break;
      }
      ShownPart part = ShownPart.of(file, number, sides);
      chars += part.both().length();
      parts.add(part);
    }
    return parts;
  }

  private static String change(Repo repo, Conflict conflict) {
    if (conflict.base() == null || conflict.sides().size() != 1) {
      return "";
    }
    VersionText before = VersionText.of(repo, conflict.base(), MOST_CHARS);
    VersionText after = VersionText.of(repo, conflict.sides().get(0), MOST_CHARS);
    return Stream.of(before, after).anyMatch(text -> text.binary() || text.cut())
        ? ""
        : FileDiff.of(repo, conflict.path(), before.text(), after.text());
  }

  private static Map<String, Map<String, String>> ways(
      Repo repo, Conflict conflict, Sides sides, ConflictShape shape) {
    Map<String, Map<String, String>> ways = new LinkedHashMap<>();
    boolean oneSided = conflict.sides().size() < 2;

    boolean byParts = shape == ConflictShape.LINES || shape == ConflictShape.TOO_LARGE;
    for (Take take : List.of(Take.MINE, Take.THEIRS)) {
      // A stray marker hides which lines are whose, so only a side's whole file can be taken.
      Map<String, String> args =
          shape == ConflictShape.STRAY_MARKER
              ? Map.of("side", sides.isOurs(take) ? "ours" : "theirs")
              : Map.of("take", take.id());
      Blob side = conflict.side(sides.isOurs(take));
      if (side == null) {
        ways.put("delete", args);
      } else if (!oneSided && shape != ConflictShape.MENDED) {
        ways.put(byParts ? "all_" + take.id() : take.id(), args);
      } else if (oneSided && !byParts) {
        // The file that is there may have been edited since, and is kept with those edits.
        boolean there =
            side.isFile()
                && Files.isRegularFile(conflict.file().in(repo.root()), LinkOption.NOFOLLOW_LINKS);
        ways.put("keep", there ? Map.of() : args);
      }
    }
    if (!oneSided && shape != ConflictShape.LINES && shape != ConflictShape.STRAY_MARKER) {
      ways.put("as_it_is", Map.of());
    }
    return ways;
  }
}
