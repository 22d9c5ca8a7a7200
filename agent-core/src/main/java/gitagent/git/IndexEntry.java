package gitagent.git;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of the index. A path has one at stage 0 or, while it is in conflict, up to three: the
 * base at stage 1, ours at 2 and theirs at 3.
 *
 * @param tag the letter that {@code git ls-files -v} gives for its flags, or {@link #INTENDED}
 */
public record IndexEntry(char tag, String mode, ObjectId id, int stage) {
  /** An entry with no flag set. */
  public static final char PLAIN = 'H';

  public static final char SKIPPED = 'S';

  /** Our own tag for an entry made by {@code git add -N}, which git lists like any other. */
  public static final char INTENDED = 'N';

  /** From "TAG MODE ID STAGE", as git lists it and as a snapshot stores it. */
  public static IndexEntry parse(String line) {
    String[] fields = line.split(" ", 4);
    return new IndexEntry(
        fields[0].charAt(0), fields[1], ObjectId.of(fields[2]), Integer.parseInt(fields[3]));
  }

  /** A path's entries if it holds this blob with no flag; none if it is absent. */
  public static List<IndexEntry> plain(@Nullable Blob blob) {
    return blob == null || !blob.exists()
        ? List.of()
        : List.of(new IndexEntry(PLAIN, blob.mode(), blob.id(), 0));
  }

  public static @Nullable Blob blobOf(@Nullable IndexEntry entry) {
    return entry == null ? null : entry.blob();
  }

  public Blob blob() {
    return new Blob(mode, id);
  }

  /** The form that {@link #parse} reads. */
  public String line() {
    return tag + " " + mode + " " + id + " " + stage;
  }

  public boolean isIntended() {
    return tag == INTENDED;
  }

  public boolean skipsWorktree() {
    return Character.toUpperCase(tag) == SKIPPED;
  }

  public boolean assumesUnchanged() {
    return Character.isLowerCase(tag);
  }

  public boolean isSubmodule() {
    return blob().isSubmodule();
  }

  public boolean isConflicted() {
    return stage != 0;
  }
}
