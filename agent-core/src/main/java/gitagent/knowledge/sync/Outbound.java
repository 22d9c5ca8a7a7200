package gitagent.knowledge.sync;

import gitagent.error.Failure;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.review.Arrivals;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Turns this machine's changes to one scope into versions for the remote, which stays valid.
 *
 * @param waiting the paths that a candidate would change; they are not sent before it is decided
 */
record Outbound(ScopeComparison own, Set<String> waiting, FileHistories local, Arrivals review) {
  /** One version to send. Its edits are in the local scope. */
  record Parcel(List<ItemEdit> edits, VersionNote note, Instant time) {}

  /** What a note says of the change itself. Risk and approval are each machine's own. */
  static VersionNote portable(VersionNote note) {
    return VersionNote.of(
        note.get(Field.ACTOR),
        note.get(Field.REASON),
        note.get(Field.EVIDENCE),
        note.get(Field.CONFIDENCE));
  }

  List<Parcel> parcels(Map<String, String> remoteUser) {
    Map<String, String> theirs = new TreeMap<>(own.theirs);
    List<ItemEdit> wanted =
        differences(theirs).stream().filter(edit -> own.outgoing.contains(edit.path())).toList();
    // A remote that someone has left invalid must not block every change, the mending one included.
    boolean unchecked =
        wanted.isEmpty()
            || fault(remoteUser, theirs, wanted).isEmpty()
            || fault(remoteUser, theirs, List.of()).isPresent();
    List<Parcel> parcels = new ArrayList<>();
    for (var group :
        Bundles.byVersion(wanted, edit -> local.last(own.scope, edit.path())).entrySet()) {
      List<ItemEdit> left =
          group.getValue().stream()
              .filter(edit -> !Objects.equals(theirs.get(edit.path()), edit.after()))
              .toList();
      Optional<List<ItemEdit>> whole =
          unchecked
              ? Optional.of(left)
              : Bundles.completed(
                  left, differences(theirs), edits -> fault(remoteUser, theirs, edits).isEmpty());
      if (whole.isEmpty()) {
        fault(remoteUser, theirs, left)
            .ifPresent(
                fault ->
                    own.warnings.add(
                        "A change was not sent, since it does not fit what the remote has. "
                            + fault.getMessage()));
      } else if (!left.isEmpty()) {
        whole.get().forEach(edit -> theirs.compute(edit.path(), (same, old) -> edit.after()));
        String overruled =
            whole.get().stream()
                .map(ItemEdit::path)
                .filter(own.rejected()::contains)
                .collect(Collectors.joining(", "));
        Version made = local.versions().get(group.getKey());
        parcels.add(
            new Parcel(
                whole.get(), portable(made.note()).with(Field.CONFLICTS, overruled), made.time()));
      }
    }
    return parcels;
  }

  private List<ItemEdit> differences(Map<String, String> theirs) {
    return ItemEdit.between(own.scope, theirs, own.ours).stream()
        .filter(edit -> !waiting.contains(edit.path()) && !own.purged.contains(edit.path()))
        .toList();
  }

  private Optional<Failure> fault(
      Map<String, String> remoteUser, Map<String, String> theirs, List<ItemEdit> edits) {
    Map<String, String> after = ItemEdit.apply(own.scope, theirs, edits);
    return own.scope.equals(StateHome.USER)
        ? review.fault(after, Map.of())
        : review.fault(remoteUser, after);
  }
}
