package gitagent.tools.commit;

import gitagent.git.Repo;
import gitagent.message.FileRole;
import gitagent.patch.FileChange;
import gitagent.patch.Hunk;
import gitagent.patch.Patch;
import gitagent.patch.PatchVisitor;
import java.util.ArrayList;
import java.util.List;

/** Cuts a change into pieces as its patch streams by. */
final class Pieces implements PatchVisitor {
  /** The most that a model is asked to group. */
  static final int MOST = 200;

  private static final int MOST_HUNKS = 30;
  private static final int LONGEST_FILE = 100_000;
  private static final int KEPT = 4_000;

  private final List<Piece> all = new ArrayList<>();
  private final List<Hunk> hunks = new ArrayList<>();
  private final List<StringBuilder> texts = new ArrayList<>();

  private Pieces() {}

  static List<Piece> of(Patch content, Repo repo) {
    Pieces pieces = new Pieces();
    content.read(repo, List.of("-U1", "--inter-hunk-context=0"), List.of(), pieces);
    return pieces.all;
  }

  @Override
  public void hunk(Hunk hunk) {
    if (hunks.size() <= MOST_HUNKS) {
      hunks.add(hunk);
      texts.add(new StringBuilder());
    }
  }

  @Override
  public void line(String path, char sign, long number, String text) {
    StringBuilder kept = texts.get(texts.size() - 1);
    if (all.size() <= MOST && kept.length() < KEPT && text.length() < KEPT) {
      kept.append(sign).append(text).append('\n');
    }
  }

  @Override
  public void file(FileChange file) {
    boolean handMade = !FileRole.of(file.path()).isMachineMade();
    if (handMade
        && file.kind() == FileChange.Kind.MODIFIED
        && hunks.size() > 1
        && hunks.size() <= MOST_HUNKS
        && hunks.get(hunks.size() - 1).newTo() <= LONGEST_FILE) {
      for (int i = 0; i < hunks.size(); i++) {
        all.add(new Piece(file, hunks.get(i), texts.get(i).toString()));
      }
    } else if (all.isEmpty() || !all.get(all.size() - 1).file().path().equals(file.path())) {
      // A file that becomes a link comes twice, as a deletion and an addition.
      all.add(new Piece(file, null, handMade ? String.join("", texts) : ""));
    }
    hunks.clear();
    texts.clear();
  }
}
