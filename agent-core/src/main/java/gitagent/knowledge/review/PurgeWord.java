package gitagent.knowledge.review;

import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.disk.SyncLedger;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Purge;
import gitagent.knowledge.store.Version;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Leaves word of a purge for the next sync, so that the item does not come back. */
record PurgeWord(ProjectTransaction transaction, Item item) {
  /** Call it while the versions still hold the item. */
  void leave(StateHome home, List<String> scopes) throws IOException {
    SyncLedger ledger = SyncLedger.read(home);
    String name = SyncLedger.hash(item.label());
    List<Version> line = transaction.store.line(transaction.main());
    for (String scope : scopes) {
      List<ItemEdit> edits = Purge.editsOf(transaction.store, List.of(scope), item::owns);
      OptionalInt known =
          ledger.purges.stream()
              .filter(
                  purge ->
                      purge.scope().equals(scope)
                          && purge.item().equals(name)
                          && purge.unshared().isEmpty())
              .mapToInt(SyncLedger.Purged::versions)
              .max();
      // Following another machine's purge must not strike at what that machine has written since.
      if (edits.isEmpty() || (known.isPresent() && !isWrittenAnew(scope, line, known.getAsInt()))) {
        continue;
      }
      List<String> unshared =
          edits.stream().anyMatch(edit -> ledger.knows(scope, edit.path()))
              ? List.of()
              : edits.stream()
                  .flatMap(edit -> Stream.ofNullable(edit.after()))
                  .map(SyncLedger::gist)
                  .distinct()
                  .toList();
      String id = UUID.randomUUID().toString();
      // An earlier clone in this folder may never have been matched with the remote itself.
      Stream.of(scope, scope.equals(StateHome.USER) ? scope : transaction.project)
          .distinct()
          .forEach(
              each ->
                  ledger.purges.add(new SyncLedger.Purged(each, name, id, line.size(), unshared)));
    }
    ledger.save();
  }

  /**
   * Whether a version from this place on made the item afresh, or brought it from another machine.
   */
  private boolean isWrittenAnew(String scope, List<Version> line, int from) throws IOException {
    Set<String> seen = new HashSet<>();
    for (int at = 0; at < line.size(); at++) {
      Version version = line.get(at);
      for (ItemEdit edit :
          transaction.store.edits(version.parent(), version.id(), List.of(scope))) {
        boolean isNew = item.owns(edit.path()) && edit.after() != null && seen.add(edit.after());
        if (isNew && at >= from && (edit.before() == null || Arrivals.isArrival(version.note()))) {
          return true;
        }
      }
    }
    return false;
  }
}
