package gitagent.knowledge.item;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads a folder of items: a team's {@code .git-agent/}, or one that a person proposes. */
public final class ItemFolder {
  public static final String TEAM = ".git-agent";
  public static final int MAX_FILE_BYTES = ItemContent.MAX_TEXT;
  private static final int MAX_FILES = 10_000;
  private static final int MAX_TOTAL_CHARS = 16 * 1024 * 1024;

  private final Path top;
  private final Map<String, String> files = new TreeMap<>();
  private long total;

  private ItemFolder(Path top) {
    this.top = top;
  }

  /** Each file's path and text. Hidden files, editors' backups and a README are passed over. */
  public static Map<String, String> read(Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          directory + " is not a folder.",
          "Name a folder that holds memory/, skills/, workflows/, scripts/, automations/ or policy.yaml.");
    }
    try {
      ItemFolder folder = new ItemFolder(directory.toRealPath());
      folder.walk(folder.top, "");
      return folder.files;
    } catch (IOException e) {
      throw Failure.io("read " + directory, e);
    }
  }

  /** The team's folder in a work tree, if it has one. */
  public static Optional<Path> team(Path root) {
    Path folder = root.resolve(TEAM);
    if (Files.isSymbolicLink(folder)) {
      throw Item.invalid(TEAM, "it is a link, and must be a folder of the project itself.");
    }
    return Optional.of(folder).filter(Files::isDirectory);
  }

  /** One file of a folder, under the same rules. */
  public static String text(Path directory, String path) {
    Path file = directory.resolve(path);
    try {
      if (Files.isSymbolicLink(file)
          && !(Files.exists(file) && file.toRealPath().startsWith(directory.toRealPath()))) {
        throw Item.invalid(path, "it is a link that leaves the folder.");
      }
      if (!Files.isRegularFile(file)) {
        throw Item.invalid(path, "it is not a plain file.");
      }
      requireRoom(path, Files.size(file));
      return clean(path, ItemContent.of(Files.readAllBytes(file)));
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  /** Content as it is stored. Only a skill's attachment may be anything but text. */
  public static String clean(String path, String given) {
    byte[] bytes = ItemContent.bytes(given);
    String content = ItemContent.of(bytes);
    if (!ItemContent.isOpaque(content)) {
      return ItemContent.tidy(path, content);
    }
    requireRoom(path, bytes.length);
    if (!isAttachment(path)) {
      throw Item.invalid(
          path, "it is not UTF-8 text, so nobody could review it. Save it as UTF-8.");
    }
    return content;
  }

  private static boolean isAttachment(String path) {
    return ItemKind.SKILL.match(path).matches() && !path.matches("skills/[^/]+/SKILL\\.md");
  }

  private static void requireRoom(String path, long bytes) {
    if (!isAttachment(path) && bytes > MAX_FILE_BYTES) {
      throw Item.invalid(path, "a file holds at most 256 KB.");
    }
    if (bytes > ItemContent.MAX_ATTACHMENT_BYTES) {
      throw Item.invalid(path, "a file beside a skill holds at most 8 MB.");
    }
  }

  private void walk(Path directory, String prefix) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        String path = prefix + name;
        if (name.startsWith(".") || name.endsWith("~") || path.equalsIgnoreCase("README.md")) {
          continue;
        }
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          walk(entry, path + "/");
          continue;
        }
        String text = text(top, path);
        Item.at(path);
        files.put(path, text);
        total += text.length();
        if (files.size() > MAX_FILES || total > MAX_TOTAL_CHARS) {
          throw Item.invalid(top.toString(), "a folder holds at most 10,000 files and 16 MB.");
        }
      }
    }
  }
}
