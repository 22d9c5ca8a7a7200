package gitagent.journal.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what an undo or a redo would take. A change "stands" for as long as no undo has taken
 * it back, or that undo has itself been taken back.
 */
public final class UndoHistory {
  private final JournalPaths journal;
  private final List<Snapshot> newestFirst;
  private final Set<String> reverted = new HashSet<>();

  public UndoHistory(JournalPaths journal) throws IOException {
    this.journal = journal;
    newestFirst = Snapshot.all(journal);
    Collections.reverse(newestFirst);
    for (Snapshot snapshot : newestFirst) {
      if (snapshot.isReversal() && stands(snapshot)) {
        reverted.addAll(snapshot.origin().reverts());
      }
    }
  }

  public List<Snapshot> newestFirst() {
    return newestFirst;
  }

  public boolean stands(Snapshot snapshot) {
    return !reverted.contains(snapshot.id());
  }

  /** The last change or redo that stands in this worktree, by anyone if no actor is given. */
  public Optional<Snapshot> toUndo(@Nullable String actor) {
    return standing(actor).filter(s -> s.isReversal() ? isLiveRedo(s) : s.matters()).findFirst();
  }

  private boolean isLiveRedo(Snapshot reversal) {
    return reversal.origin().tool().equals("redo")
        && firstChanges(List.of(reversal)).stream().anyMatch(this::stands);
  }

  /** The changes that a chain of undos and redos began with, oldest first, as far as it is kept. */
  List<Snapshot> firstChanges(List<Snapshot> request) {
    Set<String> ids = new HashSet<>();
    request.stream().filter(Snapshot::isReversal).forEach(s -> ids.addAll(s.origin().reverts()));
    List<Snapshot> earlier = new ArrayList<>(newestFirst);
    earlier.removeIf(s -> !ids.contains(s.id()));
    Collections.reverse(earlier);
    return earlier.isEmpty() ? request : firstChanges(earlier);
  }

  /** The last undo, unless a change that stands has come after it. */
  public Optional<Snapshot> toRedo(@Nullable String actor) {
    return standing(actor)
        .filter(s -> s.isReversal() ? s.origin().tool().equals("undo") : s.matters())
        .findFirst()
        .filter(Snapshot::isReversal);
  }

  private Stream<Snapshot> standing(@Nullable String actor) {
    return newestFirst.stream()
        .filter(s -> stands(s) && s.origin().worktree().equals(journal.worktree()))
        .filter(s -> actor == null || s.origin().actor().equals(JournalEntry.brief(actor)));
  }

  /** The changes of the same request as this one that still stand, oldest first. */
  public List<Snapshot> request(Snapshot member) {
    List<Snapshot> request =
        standing(null)
            .filter(s -> s.origin().requestId().equals(member.origin().requestId()))
            .filter(s -> s.isReversal() == member.isReversal())
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(request);
    return request;
  }

  /** The changes that an id names, newest first: one, or all of a request's. */
  List<Snapshot> named(String given) {
    String id = given.strip().toLowerCase(Locale.ROOT);
    List<Snapshot> found =
        newestFirst.stream()
            .filter(
                s ->
                    !id.isEmpty()
                        && (s.id().startsWith(id) || s.origin().requestId().startsWith(id)))
            .toList();
    if (found.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No snapshot has the id "
              + given
              + ": that call changed nothing, has expired, or never was.",
          "`git-agent journal` shows what can be undone. To take back a commit, use"
              + " rollback_to_commit or revert_commit.");
    }
    if (found.stream().map(s -> s.origin().requestId()).distinct().count() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          given + " begins the ids of several requests.",
          "Give more of the id; `git-agent journal` shows them.");
    }
    return found;
  }
}
