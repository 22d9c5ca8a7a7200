package gitagent.git;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** A git operation that has stopped part-way. */
public enum Operation {
  MERGE,
  REBASE,
  CHERRY_PICK,
  REVERT,
  STASH_POP,
  BISECT;

  /** The name in JSON and in sentences. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static Optional<Operation> underWay(Layout layout) {
    Path dir = layout.gitDir();
    if (Files.exists(dir.resolve("rebase-merge")) || Files.exists(dir.resolve("rebase-apply"))) {
      return Optional.of(REBASE);
    } else if (Files.exists(dir.resolve("MERGE_HEAD"))) {
      return Optional.of(MERGE);
    } else if (Files.exists(dir.resolve("CHERRY_PICK_HEAD"))) {
      return Optional.of(CHERRY_PICK);
    } else if (Files.exists(dir.resolve("REVERT_HEAD"))) {
      return Optional.of(REVERT);
    } else if (Files.exists(layout.stashPopMarker())) {
      return Optional.of(STASH_POP);
    }
    return Files.exists(dir.resolve("BISECT_LOG")) ? Optional.of(BISECT) : Optional.empty();
  }
}
