package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.git.Blob;
import gitagent.git.IndexEntry;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.patch.MarkerReader;
import gitagent.worktree.FileState;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a step that only settles conflicting parts of a file. That loses nothing, whatever
 * else has been settled or edited there, since all of it stays.
 */
final class SettledParts {
  private final Difference difference;
  private final Effect effect;
  private final UncommittedWork work;
  private final Map<RepoPath, Boolean> known = new HashMap<>();

  SettledParts(Difference difference, Effect effect, UncommittedWork work) {
    this.difference = difference;
    this.effect = effect;
    this.work = work;
  }

  boolean isAllThatChanges(RepoPath path) {
    return known.computeIfAbsent(path, this::compare);
  }

  private boolean compare(RepoPath path) {
    Transition<FileState> file = effect.files().get(path);
    if (file == null
        || !file.from().is(FileState.Kind.FILE)
        || !file.to().is(FileState.Kind.FILE)
        || work.at(path).stream().noneMatch(IndexEntry::isConflicted)
        || effect.head().changes()
        || !difference.before.operation().equals(difference.after.operation())) {
      return false;
    }
    MarkerReader reader =
        new MarkerReader(difference.repo, path, stage(path, 1), stage(path, 2), stage(path, 3));
    return reader
        .read(difference.earlier.locate(path))
        .isKeptIn(reader.read(path.in(difference.repo.root())));
  }

  private @Nullable Blob stage(RepoPath path, int stage) {
    return IndexEntry.blobOf(
        work.at(path).stream().filter(entry -> entry.stage() == stage).findFirst().orElse(null));
  }
}
