package gitagent.contract;

import gitagent.git.RepoPath;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a step is rehearsed.
 *
 * @param standIn what runs on the shadow in place of an action that would reach beyond it
 * @param paths for a step that is rehearsed, the unchanged files that it needs to find, since the
 *     shadow leaves those out; for any other, the files that it writes
 */
public record Trial(Kind kind, @Nullable Action standIn, List<RepoPath> paths) {
  public enum Kind {
    /** It runs on the shadow, and the difference says what it does and loses. */
    WHOLE,
    /** The same for a step that reads neither the index nor a file, which are then not copied. */
    REFS_ONLY,
    /** The step says itself what it does. It runs on the shadow only for the steps after it. */
    DESCRIBED,
    /** Nothing can tell what it does, so a later step that fails in rehearsal may yet succeed. */
    IMPOSSIBLE
  }

  public static final Trial WHOLE = new Trial(Kind.WHOLE, null, List.of());
  public static final Trial REFS_ONLY = new Trial(Kind.REFS_ONLY, null, List.of());
  public static final Trial IMPOSSIBLE = new Trial(Kind.IMPOSSIBLE, null, List.of());
  public static final Trial DESCRIBED = new Trial(Kind.DESCRIBED, null, List.of());

  public Trial by(Action other) {
    return new Trial(kind, other, paths);
  }

  public Trial with(Collection<RepoPath> others) {
    return new Trial(kind, standIn, List.copyOf(others));
  }

  public boolean hasEffect() {
    return kind == Kind.WHOLE || kind == Kind.REFS_ONLY;
  }
}
