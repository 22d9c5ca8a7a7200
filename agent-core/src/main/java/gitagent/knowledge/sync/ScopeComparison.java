package gitagent.knowledge.sync;

import gitagent.knowledge.disk.SyncLedger;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.review.Arrivals;
import gitagent.knowledge.review.EditMerge;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One scope here beside its folder on the remote. Each file that differs is compared with what both
 * sides last held, which tells whose change it is.
 */
final class ScopeComparison {
  final String scope;
  final String folder;
  final Map<String, String> ours;

  /** The remote's files, where an item that cannot be stored counts as unchanged. */
  final Map<String, String> theirs;

  /** The remote's changes, merged with ours into edits to main. */
  final List<ItemEdit> incoming = new ArrayList<>();

  /** The paths whose change here the remote lacks. */
  final Set<String> outgoing = new TreeSet<>();

  /** The paths that must never leave this machine. */
  final Set<String> purged = new TreeSet<>();

  final List<String> warnings = new ArrayList<>();

  private final FileHistories remote;
  private final Map<String, String> base = new HashMap<>();
  private final Map<String, Integer> baseAt = new HashMap<>();
  private final Map<String, ItemEdit> cleanMerges = new HashMap<>();
  private final Map<String, String> declined = new TreeMap<>();

  /**
   * Compares, and notes in the ledger what it finds.
   *
   * @param again whether to offer what was rejected before
   */
  ScopeComparison(PurgeNotices purges, boolean again) throws IOException {
    scope = purges.scope();
    folder = purges.folder();
    remote = purges.remote();
    ours = purges.local().items(scope);
    theirs = remote.items(folder);
    SyncLedger ledger = purges.ledger();
    Set<String> paths = new TreeSet<>(ours.keySet());
    remote.paths(folder).stream().filter(path -> Item.find(path).isPresent()).forEach(paths::add);
    for (String path : paths) {
      // A file that main has never had was not removed here, whatever the ledger says.
      if (purges.local().last(scope, path) >= 0) {
        findBase(path, ledger.standing(scope, path));
      }
      if (!base.containsKey(path)
          && ours.containsKey(path)
          && theirs.containsKey(path)
          && purges.any()
          && SyncLedger.hash(ours.get(path)).equals(ledger.standing(scope, path).agreed())) {
        // A purge has rewritten the text that both sides held, and this machine has not changed it.
        base.put(path, ours.get(path));
      }
      if (purges.condemned(path).contains(ours.get(path))) {
        // Whatever the remote has now is simply offered in its place.
        purged.add(path);
        base.put(path, ours.get(path));
      }
    }
    setAsideFaulty();
    for (String path : paths) {
      sort(
          path,
          !again
              && SyncLedger.hash(theirs.get(path)).equals(ledger.standing(scope, path).declined()));
    }
    for (String path : List.copyOf(outgoing)) {
      if (purges.isNamedIn(path, ours.get(path))) {
        outgoing.remove(path);
        purged.add(path);
        warnings.add(
            path
                + " is not sent, since it supersedes a memory that was purged. Purge that here too, or take its name out.");
      }
    }
    ledger.reset(
        scope,
        paths.stream()
            .collect(Collectors.toMap(path -> path, path -> SyncLedger.hash(base.get(path)))),
        declined);
  }

  /**
   * The base must be in the remote's own history. So a remote that is new, emptied or wound back
   * never seems to have removed anything.
   */
  private void findBase(String path, SyncLedger.Standing standing) {
    int notice = PurgeNotices.last(remote, folder, Item.at(path));
    List<FileHistories.Touch> touches =
        remote.touches(folder, path).stream().filter(touch -> touch.at() > notice).toList();
    boolean landed =
        touches.stream()
            .anyMatch(
                touch ->
                    touch.at() == standing.sentAt()
                        && SyncLedger.hash(touch.text()).equals(standing.sent()));
    String agreed = landed ? standing.sent() : standing.agreed();
    baseAt.put(path, notice - 1);
    for (FileHistories.Touch touch : touches) {
      if (SyncLedger.hash(touch.text()).equals(agreed)) {
        base.compute(path, (same, old) -> touch.text());
        baseAt.put(path, touch.at());
      }
    }
  }

  private void setAsideFaulty() {
    Map<Item, List<ItemEdit>> changed =
        ItemEdit.between(scope, base, theirs).stream()
            .collect(Collectors.groupingBy(ItemEdit::item));
    Map<Item, Map<String, String>> items =
        theirs.entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    file -> Item.at(file.getKey()),
                    Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    changed.forEach(
        (item, edits) ->
            Arrivals.fault(items.getOrDefault(item, Map.of()))
                .ifPresent(
                    fault -> {
                      warnings.add("An item on the remote was left out. " + fault.getMessage());
                      edits.forEach(
                          edit ->
                              theirs.compute(
                                  edit.path(),
                                  (same, old) -> purged.contains(same) ? null : edit.before()));
                    }));
  }

  private void sort(String path, boolean rejected) throws IOException {
    String mine = ours.get(path);
    String other = theirs.get(path);
    String common = base.get(path);
    if (rejected && !Objects.equals(mine, other)) {
      declined.put(path, SyncLedger.hash(other));
      if (!Objects.equals(mine, common)) {
        outgoing.add(path);
      }
      return;
    }
    EditMerge merge = EditMerge.of(List.of(new ItemEdit(scope, path, common, other)), same -> ours);
    if (Objects.equals(other, common) || merge.edits().isEmpty()) {
      // This machine has taken account of the remote's side, so what still differs is its own.
      base.compute(path, (same, old) -> other);
      if (!Objects.equals(mine, other)) {
        outgoing.add(path);
      }
      return;
    }
    incoming.addAll(merge.edits());
    if (merge.conflicts().isEmpty()) {
      cleanMerges.put(path, merge.edits().get(0));
    }
  }

  /** The paths where the person rejected the remote's side. What is sent there overrules it. */
  Set<String> rejected() {
    return declined.keySet();
  }

  /**
   * Whether an edit to main would replace a change made here, or one that another machine rejected.
   */
  boolean replacesOurs(ItemEdit edit) {
    String path = edit.path();
    return (!edit.equals(cleanMerges.get(path)) && !Objects.equals(ours.get(path), base.get(path)))
        || (ours.containsKey(path)
            && authorsOf(path)
                .anyMatch(
                    at ->
                        List.of(
                                remote
                                    .versions()
                                    .get(at)
                                    .note()
                                    .get(Field.CONFLICTS)
                                    .split(", ", -1))
                            .contains(path)));
  }

  /** The places of the remote's versions that brought a file from the base to where it is. */
  IntStream authorsOf(String path) {
    return IntStream.concat(
            IntStream.of(PurgeNotices.last(remote, folder, Item.at(path))),
            remote.touches(folder, path).stream().mapToInt(FileHistories.Touch::at))
        .filter(at -> at > baseAt.getOrDefault(path, -1) && at >= 0);
  }
}
