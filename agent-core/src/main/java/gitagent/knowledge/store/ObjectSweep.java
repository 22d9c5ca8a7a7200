package gitagent.knowledge.store;

import gitagent.knowledge.disk.StateHome;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;

/** Deletes every object that no ref reaches, and every projection but the active one. */
final class ObjectSweep {
  private ObjectSweep() {}

  private static Path marker(StateHome home) {
    return home.directory().resolve("sweep-due");
  }

  /** Asks for a sweep at the end of this transaction or, if that is killed, before the next. */
  static void markDue(StateHome home) throws IOException {
    PrivateFiles.replace(marker(home), "");
  }

  /** No store may be open, since it would go on looking for the packs that are deleted here. */
  static void runIfDue(StateHome home) throws IOException {
    if (!Files.exists(marker(home))) {
      return;
    }
    Path objects = home.repository().resolve("objects");
    Path packs = objects.resolve("pack");
    String kept = StateStore.open(home, store -> pack(store, packs));
    for (Path old : PrivateFiles.list(packs)) {
      if (!old.getFileName().toString().startsWith(kept)) {
        PrivateFiles.erase(old);
      }
    }
    for (Path loose : PrivateFiles.list(objects)) {
      if (!loose.equals(packs)) {
        PrivateFiles.erase(loose);
      }
    }
    PrivateFiles.erase(home.projections().resolve("versions"));
    PrivateFiles.erase(home.projections());
    String active = home.active().orElse(null);
    if (active != null) {
      StateStore.open(
          home,
          store -> {
            store.project(active);
            return active;
          });
    }
    Files.delete(marker(home));
  }

  /** Copies all that the refs reach into one new pack, and gives its name. */
  private static String pack(StateStore store, Path packs) throws IOException {
    Set<ObjectId> tips =
        store.refs("refs/").values().stream().map(ObjectId::fromString).collect(Collectors.toSet());
    Path aside = packs.resolve("aside");
    try (PackWriter writer = new PackWriter(store.git)) {
      writer.preparePack(NullProgressMonitor.INSTANCE, tips, PackWriter.NONE);
      // A fresh name, so that no pack in use is overwritten by one with other offsets.
      String name = "pack-" + UUID.randomUUID();
      for (String ending : List.of(".pack", ".idx")) {
        try (OutputStream out = PrivateFiles.create(aside)) {
          if (ending.equals(".pack")) {
            writer.writePack(NullProgressMonitor.INSTANCE, NullProgressMonitor.INSTANCE, out);
          } else {
            writer.writeIndex(out);
          }
        }
        // The pack must be on disk before the other copies of its objects are deleted.
        PrivateFiles.publish(aside, packs.resolve(name + ending));
      }
      return name;
    }
  }
}
