package gitagent.knowledge.store;

import gitagent.knowledge.disk.StateHome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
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

  private static Path marker(StateStore store) {
    return store.home.directory().resolve("sweep-due");
  }

  /**
   * Leaves a marker, so that the next transaction does the sweep if this one is killed before it.
   */
  static void markDue(StateStore store) throws IOException {
    StateHome.write(marker(store), "");
  }

  static void runIfDue(StateStore store) throws IOException {
    if (!Files.exists(marker(store))) {
      return;
    }
    Path objects = store.home.repository().resolve("objects");
    Path packs = objects.resolve("pack");
    String kept = pack(store, packs);
    for (Path old : StateHome.list(packs)) {
      if (!old.getFileName().toString().startsWith(kept)) {
        StateHome.remove(old);
      }
    }
    for (Path loose : StateHome.list(objects)) {
      if (!loose.equals(packs)) {
        StateHome.remove(loose);
      }
    }
    StateHome.remove(store.home.projections().resolve("versions"));
    StateHome.remove(store.home.projections());
    String active = store.ref(StateHome.ACTIVE);
    if (active != null) {
      store.project(active);
    }
    Files.delete(marker(store));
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
        try (FileChannel file =
            FileChannel.open(
                aside,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE)) {
          OutputStream out = new java.io.BufferedOutputStream(Channels.newOutputStream(file));
          if (ending.equals(".pack")) {
            writer.writePack(NullProgressMonitor.INSTANCE, NullProgressMonitor.INSTANCE, out);
          } else {
            writer.writeIndex(out);
          }
          out.flush();
          // The pack is forced to disk, because the other copies of its objects are about to be
          // deleted.
          file.force(true);
        }
        Files.move(aside, packs.resolve(name + ending), StandardCopyOption.ATOMIC_MOVE);
      }
      return name;
    }
  }
}
