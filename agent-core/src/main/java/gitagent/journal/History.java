package gitagent.journal;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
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

/** Which of the kept changes stand, and so what an undo or a redo would take. */
final class History {
  private final Vault vault;
  private final List<Snapshot> newestFirst;
  private final Set<String> reverted = new HashSet<>();

  History(Vault vault) throws IOException {
    this.vault = vault;
    newestFirst = Snapshot.all(vault);
    Collections.reverse(newestFirst);
    for (Snapshot snapshot : newestFirst) {
      if (snapshot.isReversal() && stands(snapshot)) {
        reverted.addAll(snapshot.label().reverts());
      }
    }
  }

  List<Snapshot> newestFirst() {
    return newestFirst;
  }

  boolean stands(Snapshot snapshot) {
    return !reverted.contains(snapshot.id());
  }

  /** The last change or redo that stands in this worktree, by anyone if no actor is given. */
  Optional<Snapshot> toUndo(@Nullable String actor) {
    return standing(actor).filter(s -> s.isReversal() ? isLiveRedo(s) : s.matters()).findFirst();
  }

  private boolean isLiveRedo(Snapshot reversal) {
    return reversal.label().tool().equals("redo")
        && origin(List.of(reversal)).stream().anyMatch(this::stands);
  }

  /** The changes that a chain of undos and redos began with, oldest first, as far as it is kept. */
  List<Snapshot> origin(List<Snapshot> request) {
    Set<String> ids = new HashSet<>();
    request.stream().filter(Snapshot::isReversal).forEach(s -> ids.addAll(s.label().reverts()));
    List<Snapshot> earlier = new ArrayList<>(newestFirst);
    earlier.removeIf(s -> !ids.contains(s.id()));
    Collections.reverse(earlier);
    return earlier.isEmpty() ? request : origin(earlier);
  }

  /** The last undo, unless a change that stands has come after it. */
  Optional<Snapshot> toRedo(@Nullable String actor) {
    return standing(actor)
        .filter(s -> s.isReversal() ? s.label().tool().equals("undo") : s.matters())
        .findFirst()
        .filter(Snapshot::isReversal);
  }

  private Stream<Snapshot> standing(@Nullable String actor) {
    return newestFirst.stream()
        .filter(s -> stands(s) && s.label().worktree().equals(vault.worktree()))
        .filter(s -> actor == null || s.label().actor().equals(Entry.brief(actor)));
  }

  /** What stands of an operation's request, oldest first. */
  List<Snapshot> request(Snapshot member) {
    List<Snapshot> request =
        standing(null)
            .filter(s -> s.label().requestId().equals(member.label().requestId()))
            .filter(s -> s.isReversal() == member.isReversal())
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(request);
    return request;
  }

  /** The operations that an id names, newest first: one, or all of a request's. */
  List<Snapshot> named(String given) {
    String id = given.strip().toLowerCase(Locale.ROOT);
    List<Snapshot> found =
        newestFirst.stream()
            .filter(
                s ->
                    !id.isEmpty()
                        && (s.id().startsWith(id) || s.label().requestId().startsWith(id)))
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
    if (found.stream().map(s -> s.label().requestId()).distinct().count() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          given + " begins the ids of several requests.",
          "Give more of the id; `git-agent journal` shows them.");
    }
    return found;
  }
}
