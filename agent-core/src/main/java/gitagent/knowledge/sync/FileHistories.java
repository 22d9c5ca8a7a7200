package gitagent.knowledge.sync;

import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemContent;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One line of versions, indexed by the files that each changed. */
final class FileHistories {
  /**
   * What one version made of one file.
   *
   * @param at the version's place in the line, from 0
   */
  record Touch(int at, @Nullable String text) {}

  private final List<Version> versions = new ArrayList<>();
  private final Map<String, Map<String, List<Touch>>> scopes = new HashMap<>();

  private FileHistories() {}

  static FileHistories read(StateStore store, @Nullable String tip) throws IOException {
    FileHistories all = new FileHistories();
    for (Version version : store.line(tip)) {
      all.add(version, store.edits(version));
    }
    return all;
  }

  /** Writes one more version. No ref moves. */
  void append(StateStore store, List<ItemEdit> edits, VersionNote note, Instant time)
      throws IOException {
    add(store.version(store.commit(tip(), edits, note, time)), edits);
  }

  private void add(Version version, List<ItemEdit> edits) {
    for (ItemEdit edit : edits) {
      String text = edit.after();
      scopes
          .computeIfAbsent(edit.scope(), scope -> new TreeMap<>())
          .computeIfAbsent(edit.path(), path -> new ArrayList<>())
          .add(
              new Touch(
                  versions.size(), text == null ? null : ItemContent.tidy(edit.path(), text)));
    }
    versions.add(version);
  }

  List<Version> versions() {
    return Collections.unmodifiableList(versions);
  }

  @Nullable String tip() {
    return versions.isEmpty() ? null : versions.get(versions.size() - 1).id();
  }

  Set<String> scopes() {
    return scopes.keySet();
  }

  /** Every path that a scope has ever had. */
  Set<String> paths(String scope) {
    return scopes.getOrDefault(scope, Map.of()).keySet();
  }

  /** Oldest first. */
  List<Touch> touches(String scope, String path) {
    return scopes.getOrDefault(scope, Map.of()).getOrDefault(path, List.of());
  }

  /** The place of the last version that changed a file, or -1. */
  int last(String scope, String path) {
    List<Touch> touches = touches(scope, path);
    return touches.isEmpty() ? -1 : touches.get(touches.size() - 1).at();
  }

  /** The files of a scope's items in the last version. */
  Map<String, String> items(String scope) {
    Map<String, String> files = new TreeMap<>();
    for (String path : paths(scope)) {
      if (Item.find(path).isPresent()) {
        touches(scope, path).forEach(touch -> files.compute(path, (same, old) -> touch.text()));
      }
    }
    return files;
  }
}
