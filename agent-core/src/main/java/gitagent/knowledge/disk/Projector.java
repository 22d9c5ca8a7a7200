package gitagent.knowledge.disk;

import gitagent.host.FileModes;
import gitagent.knowledge.item.Catalog;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemContent;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.item.Memory;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds projections aside and moves each into place whole. Call it under the lock. */
public final class Projector {
  private static final int VERSIONS_KEPT = 20;

  /** Reads the files of a scope. */
  public interface Source {
    Map<String, String> files(String scope) throws IOException;
  }

  private Projector() {}

  static Path manifest(StateHome home, String commit) {
    return home.projections().resolve("versions").resolve(commit);
  }

  static Path tree(StateHome home, String id) {
    return home.projections().resolve("trees").resolve(id);
  }

  /** Projects a version, given the tree of each of its scopes. */
  public static void build(StateHome home, String commit, Map<String, String> trees, Source source)
      throws IOException {
    StringBuilder manifest = new StringBuilder();
    for (Map.Entry<String, String> scope : trees.entrySet()) {
      Path target = tree(home, scope.getValue());
      if (!Files.exists(target.resolve(Projection.INDEX))) {
        Path aside = tree(home, "aside");
        PrivateFiles.erase(aside);
        write(Files.createDirectories(aside), source.files(scope.getKey()));
        PrivateFiles.erase(target);
        Files.move(aside, target, StandardCopyOption.ATOMIC_MOVE);
      }
      manifest.append(scope.getKey()).append(' ').append(scope.getValue()).append('\n');
    }
    PrivateFiles.replace(manifest(home, commit), manifest.toString());
  }

  private static void write(Path folder, Map<String, String> files) throws IOException {
    Catalog catalog = Catalog.parse(files);
    for (Map.Entry<String, String> file : files.entrySet()) {
      ItemKind kind = Item.at(file.getKey()).kind();
      Path path = folder.resolve(file.getKey());
      if (kind == ItemKind.SKILL || kind == ItemKind.SCRIPT) {
        try (OutputStream out = PrivateFiles.create(path)) {
          out.write(ItemContent.bytes(file.getValue()));
        }
      }
      if (kind == ItemKind.SCRIPT) {
        FileModes.makeExecutable(path);
      }
    }
    List<Memory> memories = catalog.standing();
    Files.write(
        folder.resolve(Projection.MEMORIES),
        memories.stream().map(m -> Json.write(Json.of(m))).toList());
    Projection.Index index =
        new Projection.Index(
            Instant.now().getEpochSecond(),
            memories.size(),
            catalog.skills(),
            catalog.workflows(),
            catalog.scripts(),
            catalog.automations(),
            catalog.policy());
    Files.writeString(folder.resolve(Projection.INDEX), Json.write(Json.of(index)));
  }

  /** Drops all but the newest versions. A conversation pinned to an older one builds it again. */
  public static void prune(StateHome home, String active) throws IOException {
    List<Path> versions =
        new ArrayList<>(PrivateFiles.list(home.projections().resolve("versions")));
    versions.sort(Comparator.comparingLong(version -> -version.toFile().lastModified()));
    Set<Path> used = new HashSet<>();
    for (int i = 0; i < versions.size(); i++) {
      String commit = versions.get(i).getFileName().toString();
      if (i < VERSIONS_KEPT || commit.equals(active)) {
        Projection.locate(home, commit).ifPresent(scopes -> used.addAll(scopes.values()));
      } else {
        Files.delete(versions.get(i));
      }
    }
    for (Path tree : PrivateFiles.list(home.projections().resolve("trees"))) {
      if (!used.contains(tree)) {
        // The index goes first, so that a half-removed folder never passes for a whole one.
        Files.deleteIfExists(tree.resolve(Projection.INDEX));
        PrivateFiles.erase(tree);
      }
    }
  }
}
