package gitagent.journal;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.host.Program;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes files back in two stages: all of them aside and checked, then each into its place. */
final class FileRestore {
  private final Contents contents;
  private final Path root;
  private final List<Change> changes;
  private final Map<Change, Path> drafts;

  /** Does the first stage, which touches nothing of the user's. */
  FileRestore(Repo repo, Contents contents, Path root, List<Change> changes) throws IOException {
    this.contents = contents;
    this.root = root;
    this.changes = changes.stream().sorted(Comparator.comparing(Change::name)).toList();
    Vault vault = new Vault(repo.layout());
    Disk.directory(vault.scratch());
    drafts = new HashMap<>();
    Map<Path, Node> nodes = new LinkedHashMap<>();
    for (Change change : changes) {
      Node node = Node.parse(change.to());
      if (node.isLeaf()) {
        Path draft = vault.temporary();
        drafts.put(change, draft);
        nodes.put(draft, node);
      }
    }
    write(repo, contents, nodes);
  }

  void apply() throws IOException {
    Folder before = new Folder(root);
    for (Change change : changes) {
      boolean moved =
          !change.isDirectory()
              && !before
                  .read(change.name(), contents, Long.MAX_VALUE)
                  .value()
                  .equals(change.from());
      if (moved) {
        throw new Failure(
            ErrorCode.CHANGED_SINCE,
            change.key().words() + " was edited while it was being restored, and is left as it is.",
            "`git-agent undo` takes back the part that ran.");
      }
    }
    for (int i = changes.size() - 1; i >= 0; i--) {
      clear(changes.get(i));
    }
    for (Change change : changes) {
      Path path = Names.locate(root, change.name());
      Path draft = drafts.get(change);
      if (draft != null) {
        Files.createDirectories(path.getParent());
        move(draft, path);
      } else if (!change.to().isEmpty()) {
        Files.createDirectories(path);
      }
    }
    // Last, since a directory may be one that cannot be written to.
    for (Change change : changes) {
      if (Node.parse(change.to()).is(Node.Kind.DIRECTORY)) {
        Node.parse(change.to()).applyMode(Names.locate(root, change.name()));
      }
    }
  }

  /** Removes what a rename would not replace. A directory that holds anything stays. */
  private void clear(Change change) throws IOException {
    Path path = Names.locate(root, change.name());
    Node from = Node.parse(change.from());
    Node to = Node.parse(change.to());
    if (from.isLeaf() && !to.isLeaf()) {
      Files.deleteIfExists(path);
    } else if (from.is(Node.Kind.DIRECTORY)
        && !to.is(Node.Kind.DIRECTORY)
        && Disk.list(path).isEmpty()) {
      Files.deleteIfExists(path);
    }
  }

  private static void move(Path draft, Path path) throws IOException {
    try {
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException otherDisk) {
      Files.move(draft, path, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** Makes each file or link at its path, from the saved bytes or from git's equal blob. */
  static void write(Repo repo, Contents contents, Map<Path, Node> nodes) throws IOException {
    Map<Path, String> blobs = new LinkedHashMap<>();
    for (Map.Entry<Path, Node> entry : nodes.entrySet()) {
      Node node = entry.getValue();
      if (node.is(Node.Kind.LINK)) {
        link(repo, entry.getKey(), node.content());
      } else if (contents.has(node.content())) {
        Files.copy(contents.path(node.content()), entry.getKey());
      } else {
        blobs.put(entry.getKey(), node.content());
      }
    }
    if (!blobs.isEmpty()) {
      GitCommand read =
          GitCommand.of("cat-file", "--batch=%(objectsize)")
              .variable("GIT_NO_REPLACE_OBJECTS", "1")
              .input(Records.feed(blobs.values(), '\n'));
      repo.read(read, out -> unpack(new BufferedInputStream(out), blobs.keySet()));
    }
    for (Map.Entry<Path, Node> entry : nodes.entrySet()) {
      Node node = entry.getValue();
      if (node.is(Node.Kind.FILE)) {
        if (!Files.exists(entry.getKey())
            || !contents.hash(entry.getKey()).equals(node.content())) {
          Files.deleteIfExists(entry.getKey());
          throw new Failure(
              ErrorCode.SNAPSHOT_FAILED,
              "The saved content "
                  + node.content()
                  + " is missing or damaged, so nothing was changed.",
              "Other files can be copied out with `git-agent undo ID --path PATH --to DIR`.");
        }
        node.applyMode(entry.getKey());
      }
    }
  }

  private static boolean unpack(InputStream batch, Set<Path> files) throws IOException {
    byte[] buffer = new byte[64 * 1024];
    for (Path file : files) {
      StringBuilder header = new StringBuilder();
      for (int c = batch.read(); c >= 0 && c != '\n'; c = batch.read()) {
        header.append((char) c);
      }
      if (!header.toString().matches("\\d+")) {
        continue;
      }
      try (OutputStream out = Disk.create(file)) {
        for (long left = Long.parseLong(header.toString()); left > 0; left -= buffer.length) {
          out.write(buffer, 0, batch.readNBytes(buffer, 0, (int) Math.min(left, buffer.length)));
        }
      }
      batch.skipNBytes(1);
    }
    return true;
  }

  private static void link(Repo repo, Path path, String target) throws IOException {
    if (Path.of(target).toString().equals(target)) {
      Files.createSymbolicLink(path, Path.of(target));
      return;
    }
    // Java would tidy a target such as "dir/", and git would see another link.
    Exit<String> made =
        new Program(
                List.of("ln", "-s", "--", target, path.toString()),
                repo.root(),
                repo.environment().variables(),
                Duration.ofMinutes(1))
            .run(null, repo.cancellation());
    if (!made.ok()) {
      throw new IOException(made.err().strip());
    }
  }
}
