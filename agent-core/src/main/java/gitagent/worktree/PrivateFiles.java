package gitagent.worktree;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.Disk;
import gitagent.host.FileModes;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Our own files: for the owner only, and whole or absent after a crash. */
public final class PrivateFiles {

  private PrivateFiles() {}

  public static Path directory(Path directory) throws IOException {
    return Files.isDirectory(directory)
        ? directory
        : Files.createDirectories(directory, FileModes.atCreation(directory, "rwx------"));
  }

  /** Opens a file for writing, and makes it and its directory if they are missing. */
  public static FileChannel open(Path file, OpenOption... more) throws IOException {
    directory(Objects.requireNonNull(file.getParent()));
    Set<OpenOption> options = new HashSet<>(List.of(more));
    options.addAll(List.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    return FileChannel.open(file, options, FileModes.atCreation(file, "rw-------"));
  }

  public static OutputStream create(Path file) throws IOException {
    return new BufferedOutputStream(
        Channels.newOutputStream(open(file, StandardOpenOption.TRUNCATE_EXISTING)));
  }

  public static void write(Path file, String text) throws IOException {
    try (OutputStream out = create(file)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Replaces a file in one step. Writers to one directory must take turns. */
  public static void replace(Path file, String text) throws IOException {
    Path aside = file.resolveSibling(".aside");
    write(aside, text);
    publish(aside, file);
  }

  /** Gives a finished file its name, once its bytes are safe. */
  public static void publish(Path finished, Path name) throws IOException {
    try (FileChannel channel = FileChannel.open(finished, StandardOpenOption.WRITE)) {
      channel.force(false);
    }
    directory(Objects.requireNonNull(name.getParent()));
    Files.move(finished, name, StandardCopyOption.ATOMIC_MOVE);
  }

  /** What a directory holds, in name order; nothing if it is not a directory. */
  public static List<Path> list(Path directory) throws IOException {
    List<Path> all = new ArrayList<>();
    if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
        entries.forEach(all::add);
      }
    }
    Collections.sort(all);
    return all;
  }

  /** Deletes a file, or a directory with all that it holds. */
  public static void erase(Path path) throws IOException {
    for (Path inner : list(path)) {
      erase(inner);
    }
    Disk.delete(path);
  }
}
