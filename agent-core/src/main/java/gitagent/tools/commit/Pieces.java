package gitagent.tools.commit;

import gitagent.git.Repo;
import gitagent.message.FileRole;
import gitagent.patch.FileChange;
import gitagent.patch.HunkReader;
import gitagent.patch.NamedHunk;
import gitagent.patch.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Cuts a change into pieces as its patch streams by. */
final class Pieces {
  /** The most that a model is asked to group. */
  static final int MOST = 200;

  private static final int MOST_HUNKS = 30;
  private static final int LONGEST_FILE = 100_000;

  private Pieces() {}

  static List<Piece> of(Patch content, Repo repo) {
    List<Piece> all = new ArrayList<>();
    content.read(
        repo,
        List.of("-U1", "--inter-hunk-context=0"),
        List.of(),
        new HunkReader((file, hunks) -> add(file, hunks, all)));
    return all;
  }

  private static void add(FileChange file, List<NamedHunk> hunks, List<Piece> all) {
    boolean handMade = !FileRole.of(file.path()).isMachineMade();
    boolean shown = handMade && all.size() <= MOST;
    if (handMade
        && file.kind() == FileChange.Kind.MODIFIED
        && hunks.size() > 1
        && hunks.size() <= MOST_HUNKS
        && hunks.get(hunks.size() - 1).range().newTo() <= LONGEST_FILE) {
      hunks.forEach(hunk -> all.add(new Piece(file, hunk.runs(), shown ? hunk.text() : "")));
    } else if (all.isEmpty() || !all.get(all.size() - 1).file().path().equals(file.path())) {
      // A file that becomes a link comes twice, as a deletion and an addition.
      String text =
          hunks.stream()
              .limit(shown ? MOST_HUNKS : 0)
              .map(NamedHunk::text)
              .collect(Collectors.joining());
      all.add(new Piece(file, List.of(), text));
    }
  }
}
