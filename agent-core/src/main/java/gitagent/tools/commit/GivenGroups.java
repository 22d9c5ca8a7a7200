package gitagent.tools.commit;

import gitagent.contract.Arg;
import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.patch.FileChange;
import gitagent.patch.Hunk;
import gitagent.patch.HunkReader;
import gitagent.patch.NamedHunk;
import gitagent.patch.Patch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A commit's pieces, sorted into the groups that a call spells out. */
final class GivenGroups {
  /** One commit of the split. An id among its paths counts as a hunk. */
  record Given(
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Nullable List<String> hunks,
      @Nullable String message) {
    List<String> names() {
      return Stream.of(paths, hunks).filter(Objects::nonNull).flatMap(List::stream).toList();
    }
  }

  final List<Piece> pieces = new ArrayList<>();

  /** The hunk that each piece is in; none for a whole file. */
  private final Map<Integer, NamedHunk> hunks = new HashMap<>();

  /** Only the files of which a hunk is named are taken apart. */
  GivenGroups(Patch patch, Repo repo, List<Given> given) {
    List<String> names = given.stream().flatMap(group -> group.names().stream()).toList();
    patch.read(
        repo, List.of(), List.of(), new HunkReader((file, found) -> add(file, found, names)));
  }

  private void add(FileChange file, List<NamedHunk> found, List<String> names) {
    boolean divisible =
        file.kind() == FileChange.Kind.MODIFIED || file.kind() == FileChange.Kind.RENAMED;
    if (found.stream()
        .anyMatch(hunk -> names.stream().anyMatch(name -> !hunk.runsNamed(name).isEmpty()))) {
      for (NamedHunk hunk : found) {
        for (Hunk run : hunk.runs()) {
          hunks.put(pieces.size(), hunk);
          pieces.add(new Piece(file, divisible ? List.of(run) : List.of(), ""));
        }
      }
    } else if (pieces.isEmpty()
        || !pieces.get(pieces.size() - 1).file().path().equals(file.path())) {
      pieces.add(new Piece(file, List.of(), ""));
    }
  }

  /**
   * The groups, and a last one for the rest. A hunk that is named goes with its own group,
   * whichever names its file. A group with no message has an empty one.
   */
  List<Grouping.Group> sort(List<Given> given) {
    Map<Integer, Integer> owners = new HashMap<>();
    for (boolean byHunk : List.of(true, false)) {
      Map<Integer, Integer> claims = new HashMap<>();
      for (int group = 0; group < given.size(); group++) {
        for (String name : given.get(group).names()) {
          for (int piece : named(name, byHunk)) {
            Integer other = claims.put(piece, group);
            if (other != null && other != group && !owners.containsKey(piece)) {
              throw invalid(name + " is in two groups.");
            }
          }
        }
      }
      claims.forEach(owners::putIfAbsent);
    }
    List<Grouping.Group> groups = new ArrayList<>();
    for (int group = 0; group <= given.size(); group++) {
      int number = group;
      List<Integer> taken =
          IntStream.range(0, pieces.size())
              .filter(piece -> owners.getOrDefault(piece, given.size()) == number)
              .boxed()
              .toList();
      if (taken.isEmpty() && group < given.size()) {
        throw invalid("Group " + (group + 1) + " takes nothing.");
      } else if (!taken.isEmpty()) {
        groups.add(
            new Grouping.Group(
                group < given.size()
                    ? Objects.requireNonNullElse(given.get(group).message(), "")
                    : "",
                taken));
      }
    }
    return groups;
  }

  private List<Integer> named(String name, boolean byHunk) {
    List<Integer> asHunk =
        IntStream.range(0, pieces.size()).filter(piece -> isHunk(piece, name)).boxed().toList();
    List<Integer> asPath =
        IntStream.range(0, pieces.size())
            .filter(
                at ->
                    Stream.of(pieces.get(at).file().path(), pieces.get(at).file().from())
                        .anyMatch(path -> WorkPath.isWithin(path, name)))
            .boxed()
            .toList();
    if (asHunk.isEmpty() && asPath.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "The commit changes no file or hunk called " + name + ".",
          "show_commit lists its files and the ids of its hunks.");
    }
    return byHunk ? asHunk : asPath;
  }

  private boolean isHunk(int piece, String name) {
    NamedHunk hunk = hunks.get(piece);
    List<Hunk> runs = hunk == null ? List.of() : hunk.runsNamed(name);
    return !runs.isEmpty() && runs.containsAll(pieces.get(piece).runs());
  }

  private static Failure invalid(String cause) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENTS,
        cause,
        "Give each file or hunk to one group; what no group takes comes last.");
  }
}
