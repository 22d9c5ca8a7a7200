package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A git operation that has stopped part-way. */
public enum Operation {
  MERGE,
  REBASE,
  CHERRY_PICK,
  REVERT,
  STASH_POP,
  BISECT;

  private static final List<String> PICK_HEADS = List.of("CHERRY_PICK_HEAD", "REVERT_HEAD");

  /** The name in JSON and in sentences. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static Optional<Operation> underWay(Repo repo) {
    Path dir = repo.layout().gitDir();
    if (Files.exists(dir.resolve("rebase-merge")) || Files.exists(dir.resolve("rebase-apply"))) {
      return Optional.of(REBASE);
    } else if (Files.exists(dir.resolve("MERGE_HEAD"))) {
      return Optional.of(MERGE);
    }
    Set<String> heads = WorktreeRefs.read(repo, PICK_HEADS).keySet();
    if (heads.contains("CHERRY_PICK_HEAD")) {
      return Optional.of(CHERRY_PICK);
    } else if (heads.contains("REVERT_HEAD")) {
      return Optional.of(REVERT);
    } else if (Files.exists(dir.resolve("sequencer/todo"))) {
      // A series of picks or reverts, between two of its commits.
      return Optional.of(
          read(dir.resolve("sequencer/todo")).startsWith("revert") ? REVERT : CHERRY_PICK);
    } else if (isPopping(repo)) {
      return Optional.of(STASH_POP);
    }
    return Files.exists(dir.resolve("BISECT_LOG")) ? Optional.of(BISECT) : Optional.empty();
  }

  /** How far whatever is under way has come. It differs once git has begun or gone on with it. */
  public static List<String> progress(Repo repo) {
    return Stream.concat(
            Stream.of(WorktreeRefs.read(repo, PICK_HEADS).toString()),
            Stream.of(
                    "MERGE_HEAD",
                    "sequencer/todo",
                    "rebase-merge/done",
                    "rebase-apply/next",
                    "BISECT_LOG")
                .map(name -> read(repo.layout().gitDir().resolve(name))))
        .toList();
  }

  /** Dropping the stash by hand ends the pop, as it does without us. */
  private static boolean isPopping(Repo repo) {
    Optional<String> popped = read(repo.layout().stashPopMarker()).lines().findFirst();
    return popped.isPresent()
        && repo.fresh().stashes().stream().anyMatch(stash -> stash.hash().equals(popped.get()));
  }

  static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }
}
