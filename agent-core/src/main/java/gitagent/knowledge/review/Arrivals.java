package gitagent.knowledge.review;

import gitagent.error.Failure;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.disk.SyncLedger;
import gitagent.knowledge.item.Catalog;
import gitagent.knowledge.item.ItemFolder;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts what a sync brings up for review, and tells the next sync what was decided. */
public record Arrivals(StateStore store, ProjectState state) {
  /**
   * One change from another machine, as edits to main.
   *
   * @param time when it was made there, so that changes are reviewed in their own order
   */
  public record Arrival(
      List<ItemEdit> edits,
      List<String> conflicts,
      VersionNote note,
      Instant time,
      boolean doubtful) {}

  /** Why these files cannot be in force together, if there is a reason. */
  public Optional<Failure> fault(Map<String, String> user, Map<String, String> project) {
    try {
      new ItemValidator(state.registry()).checkTogether(user, project);
      return Optional.empty();
    } catch (Failure fault) {
      return Optional.of(fault);
    }
  }

  /** Why the files of one item cannot be stored at all, if there is a reason. */
  public static Optional<Failure> fault(Map<String, String> item) {
    try {
      item.forEach((path, text) -> ItemValidator.secrets(path, ItemFolder.clean(path, text)));
      Catalog.parse(item);
      return Optional.empty();
    } catch (Failure fault) {
      return Optional.of(fault);
    }
  }

  /**
   * Makes these the only arrivals that wait in a scope, and gives their candidates. One that waits
   * already keeps its id.
   *
   * @param ledger saved when no candidate is left that shows an older side than it records
   */
  public List<StateChange> offer(String scope, List<Arrival> arrivals, SyncLedger ledger)
      throws IOException {
    ProjectTransaction transaction = new ProjectTransaction(store, scope, state);
    List<VersionNote> notes = new ArrayList<>();
    for (Arrival arrival : arrivals) {
      StateChange.Level risk =
          arrival.doubtful
              ? StateChange.Level.HIGH
              : transaction.rate(transaction.main(), arrival.edits);
      notes.add(
          transaction.pending(
              arrival.note.with(Field.CONFLICTS, String.join(", ", arrival.conflicts)),
              arrival.edits,
              risk));
    }
    Map<Integer, Version> waiting = new HashMap<>();
    for (Version candidate : transaction.candidates()) {
      if (isArrival(candidate.note())
          && homeOf(transaction.edits(candidate), scope).equals(scope)) {
        Set<ItemEdit> edits = Set.copyOf(transaction.edits(candidate));
        int at =
            IntStream.range(0, arrivals.size())
                .filter(
                    i ->
                        notes.get(i).saysTheSameAs(candidate.note())
                            && edits.equals(Set.copyOf(arrivals.get(i).edits)))
                .findFirst()
                .orElse(-1);
        if (at < 0 || waiting.putIfAbsent(at, candidate) != null) {
          transaction.withdraw(candidate);
        }
      }
    }
    ledger.save();
    List<StateChange> candidates = new ArrayList<>();
    for (int at = 0; at < arrivals.size(); at++) {
      Version kept = waiting.get(at);
      candidates.add(
          transaction.describe(
              kept != null
                  ? kept
                  : transaction.nominate(
                      arrivals.get(at).edits, notes.get(at), arrivals.get(at).time),
              true));
    }
    return candidates;
  }

  static boolean isArrival(VersionNote note) {
    return !note.get(Field.MACHINE).isEmpty();
  }

  /**
   * The scope that a candidate arrived for. A project's may bring along what it needs of the
   * user's.
   */
  private static String homeOf(List<ItemEdit> edits, String otherwise) {
    return edits.stream()
        .map(ItemEdit::scope)
        .min(Comparator.comparing(StateHome.USER::equals))
        .orElse(otherwise);
  }

  /** Notes the verdict on a candidate, if a sync brought it. */
  static void decided(
      ProjectTransaction transaction, StateHome home, Version candidate, boolean accepted)
      throws IOException {
    if (isArrival(candidate.note())) {
      SyncLedger ledger = SyncLedger.read(home);
      List<ItemEdit> edits = transaction.edits(candidate);
      String scope = homeOf(edits, "");
      edits.stream()
          .filter(edit -> accepted || edit.scope().equals(scope))
          .forEach(edit -> ledger.decided(edit.scope(), edit.path(), accepted));
      ledger.save();
    }
  }
}
