package gitagent.tool;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The work-tree files that a step can write or remove, which the snapshot saves byte for byte.
 * Refs, stashes, the index, config, any operation under way and edited tracked files are always
 * saved, so a step that touches nothing else has {@link #NONE}.
 *
 * @param paths files or directories from the root, whether tracked, untracked or absent; "." is all
 * @param ignored whether ignored files below those directories can go too
 * @param trees commits whose files may be checked out: every path where one differs from HEAD
 */
public record Scope(List<String> paths, boolean ignored, List<String> trees) {
  public static final Scope NONE = new Scope(List.of(), false, List.of());

  public static Scope paths(Collection<String> paths) {
    return new Scope(List.copyOf(paths), false, List.of());
  }

  public static Scope trees(Collection<String> commits) {
    return new Scope(List.of(), false, List.copyOf(commits));
  }

  public Scope withIgnored() {
    return new Scope(paths, true, trees);
  }

  public Scope plus(Scope other) {
    return new Scope(
        union(paths, other.paths), ignored || other.ignored, union(trees, other.trees));
  }

  private static List<String> union(List<String> one, List<String> other) {
    return Stream.concat(one.stream(), other.stream()).distinct().toList();
  }
}
