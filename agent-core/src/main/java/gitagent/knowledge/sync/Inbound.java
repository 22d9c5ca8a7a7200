package gitagent.knowledge.sync;

import gitagent.error.Failure;
import gitagent.knowledge.review.Arrivals;
import gitagent.knowledge.review.Arrivals.Arrival;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Turns the remote's changes to one scope into arrivals, one for each version.
 *
 * @param user the user's scope, which a project's items may need; the same as {@code own} for that
 *     scope itself
 */
record Inbound(
    ScopeComparison own,
    ScopeComparison user,
    FileHistories remote,
    Signatures signatures,
    Arrivals review) {
  /** Past this many in one scope, the oldest arrive as one. */
  private static final int MOST = 50;

  List<Arrival> arrivals() {
    NavigableMap<Integer, List<ItemEdit>> groups =
        Bundles.byVersion(own.incoming, edit -> own.authorsOf(edit.path()).max().orElse(0));
    while (groups.size() > MOST) {
      List<ItemEdit> oldest = groups.pollFirstEntry().getValue();
      groups.firstEntry().getValue().addAll(oldest);
    }
    List<Arrival> all = new ArrayList<>();
    groups.forEach(
        (at, wanted) ->
            completed(wanted)
                .ifPresentOrElse(
                    edits -> all.add(arrival(remote.versions().get(at), edits)),
                    () ->
                        fault(wanted)
                            .ifPresent(
                                fault ->
                                    own.warnings.add(
                                        "An item on the remote was left out. "
                                            + fault.getMessage()))));
    // One that another brings along is not offered twice.
    for (Arrival arrival : List.copyOf(all)) {
      if (all.stream()
          .anyMatch(
              other -> !other.equals(arrival) && other.edits().containsAll(arrival.edits()))) {
        all.remove(arrival);
      }
    }
    return all;
  }

  /** Two valid changes can merge into an invalid one. The remote's own files are then offered. */
  private Optional<List<ItemEdit>> completed(List<ItemEdit> wanted) {
    Predicate<List<ItemEdit>> valid = edits -> fault(edits).isEmpty();
    if (valid.test(wanted)) {
      return Optional.of(wanted);
    }
    List<ItemEdit> unmerged =
        wanted.stream()
            .map(
                edit ->
                    new ItemEdit(
                        edit.scope(), edit.path(), edit.before(), own.theirs.get(edit.path())))
            .toList();
    return Bundles.completed(
            wanted,
            differences(side -> ItemEdit.apply(side.scope, side.theirs, side.incoming)),
            valid)
        .or(() -> Bundles.completed(unmerged, differences(side -> side.theirs), valid));
  }

  private List<ItemEdit> differences(Function<ScopeComparison, Map<String, String>> target) {
    return Stream.of(own, user)
        .distinct()
        .flatMap(side -> ItemEdit.between(side.scope, side.ours, target.apply(side)).stream())
        .toList();
  }

  private Optional<Failure> fault(List<ItemEdit> edits) {
    return review.fault(
        ItemEdit.apply(user.scope, user.ours, edits),
        own.equals(user) ? Map.of() : ItemEdit.apply(own.scope, own.ours, edits));
  }

  private Arrival arrival(Version last, List<ItemEdit> edits) {
    Signatures.Verdict verdict =
        signatures.worst(
            edits.stream()
                .flatMapToInt(edit -> sideOf(edit).authorsOf(edit.path()))
                .distinct()
                .mapToObj(remote.versions()::get)
                .toList());
    String machine = last.note().get(Field.MACHINE);
    VersionNote note =
        Outbound.portable(last.note())
            .with(Field.MACHINE, machine.isBlank() ? "(unnamed)" : machine)
            .with(Field.SIGNATURE, verdict.sentence());
    if (edits.stream()
        .allMatch(edit -> edit.after() == null && sideOf(edit).purged.contains(edit.path()))) {
      note = note.with(Field.REASON, "Remove what was purged on another machine");
    }
    List<String> conflicts =
        edits.stream().filter(edit -> sideOf(edit).replacesOurs(edit)).map(ItemEdit::path).toList();
    return new Arrival(edits, conflicts, note, last.time(), verdict.isDoubtful());
  }

  ScopeComparison sideOf(ItemEdit edit) {
    return edit.scope().equals(own.scope) ? own : user;
  }
}
