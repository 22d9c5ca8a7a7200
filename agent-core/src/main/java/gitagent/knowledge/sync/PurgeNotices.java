package gitagent.knowledge.sync;

import gitagent.knowledge.disk.SyncLedger;
import gitagent.knowledge.item.Catalog;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.store.ItemEdit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The purges of one scope. Each leaves a notice on the remote for good: a file named with the hash
 * of the item's label. No machine sends what it had of that item before it saw the notice.
 *
 * @param folder the scope's name on the remote
 */
record PurgeNotices(
    String scope, String folder, FileHistories local, FileHistories remote, SyncLedger ledger) {
  private static final String PREFIX = ".purged/";

  /** The place of the remote's last notice about an item, or -1. Nothing before it counts. */
  static int last(FileHistories remote, String folder, Item item) {
    return remote.last(folder, PREFIX + SyncLedger.hash(item.label()));
  }

  /** What gives the remote the notices that it never had, and removes their items. */
  List<List<ItemEdit>> unsent() {
    List<List<ItemEdit>> versions = new ArrayList<>();
    for (SyncLedger.Purged purge : known().toList()) {
      String notice = PREFIX + purge.item();
      if (remote.touches(folder, notice).stream()
              .noneMatch(touch -> purge.id().equals(touch.text()))
          && reachesTheRemote(purge)) {
        List<ItemEdit> edits =
            new ArrayList<>(List.of(new ItemEdit(folder, notice, null, purge.id())));
        remote
            .items(folder)
            .forEach(
                (path, text) -> {
                  if (concerns(purge, path)) {
                    edits.add(new ItemEdit(folder, path, text, null));
                  }
                });
        versions.add(edits);
      }
    }
    return versions;
  }

  /** An item that was never in a sync may share only its name with one on the remote. */
  private boolean reachesTheRemote(SyncLedger.Purged purge) {
    return purge.unshared().isEmpty()
        || remote.paths(folder).stream()
            .filter(path -> Item.find(path).isPresent() && concerns(purge, path))
            .flatMap(path -> remote.touches(folder, path).stream())
            .flatMap(touch -> Stream.ofNullable(touch.text()))
            .anyMatch(text -> purge.unshared().contains(SyncLedger.gist(text)));
  }

  /** Whether a purge may have rewritten the folder's other memories, which named its item. */
  boolean any() {
    return remote.paths(folder).stream().anyMatch(path -> path.startsWith(PREFIX));
  }

  /** Whether a memory here would give the remote back the name of one that was purged. */
  boolean isNamedIn(String path, @Nullable String text) {
    return text != null
        && Item.at(path).kind() == ItemKind.MEMORY
        && Catalog.parse(Map.of(path, text)).memories().get(0).supersedes().stream()
            .map(name -> "memory/" + name + ".md")
            .filter(old -> Item.find(old).isPresent())
            .anyMatch(
                old ->
                    last(remote, folder, Item.at(old)) >= 0
                        && last(remote, folder, Item.at(old)) >= remote.last(folder, old));
  }

  /** Takes in the remote's notices that are new to this machine. */
  void learn() {
    for (String path : remote.paths(folder)) {
      for (FileHistories.Touch notice :
          path.startsWith(PREFIX) ? remote.touches(folder, path) : List.<FileHistories.Touch>of()) {
        String id = notice.text();
        if (id != null && known().noneMatch(purge -> purge.id().equals(id))) {
          ledger.purges.add(
              new SyncLedger.Purged(
                  scope, path.substring(PREFIX.length()), id, local.versions().size(), List.of()));
        }
      }
    }
  }

  /**
   * The texts of a file here that a purge was meant for: those from before its notice was seen, and
   * edits of them. A file that was written anew since, here or elsewhere, is free of it.
   */
  Set<String> condemned(String path) {
    int before =
        known()
            .filter(purge -> concerns(purge, path))
            .mapToInt(SyncLedger.Purged::versions)
            .max()
            .orElse(0);
    Set<String> condemned = new HashSet<>();
    if (before == 0) {
      return condemned;
    }
    int notice = last(remote, folder, Item.at(path));
    List<@Nullable String> renewed =
        remote.touches(folder, path).stream()
            .filter(touch -> touch.at() > notice)
            .map(FileHistories.Touch::text)
            .toList();
    String previous = null;
    for (FileHistories.Touch touch : local.touches(scope, path)) {
      String text = touch.text();
      if (text != null
          && !renewed.contains(text)
          && (touch.at() < before || condemned.contains(previous))) {
        condemned.add(text);
      }
      previous = text;
    }
    return condemned;
  }

  private Stream<SyncLedger.Purged> known() {
    return ledger.purges.stream().filter(purge -> purge.scope().equals(scope));
  }

  private static boolean concerns(SyncLedger.Purged purge, String path) {
    return purge.item().equals(SyncLedger.hash(Item.at(path).label()));
  }
}
