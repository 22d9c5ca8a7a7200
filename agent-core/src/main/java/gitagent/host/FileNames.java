package gitagent.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Turns git's names for files into the system's, and back. A raw name has one char for each byte.
 *
 * <p>A commit can hold names that Windows cannot, or that it would take for another file's, such as
 * "a:b", "..\x" and "a.". Their characters are moved to the private range where Cygwin and WSL keep
 * them, so that every name has a place of its own below the directory.
 */
public final class FileNames {
  private static final char PRIVATE_RANGE = 0xF000;
  private static final Pattern GIT_FOLDER = Pattern.compile("(?is)(\\.git|git~1)[. ]*(:.*)?");

  private FileNames() {}

  /** Apart, so that a start on another system compiles none of them. */
  private static final class Windows {
    static final Pattern IN_GIT_NAME =
        Pattern.compile("[<>:\"|?*\\\\\\x00-\\x1f]|(?<=[^/.]|[^/]\\.)\\.(?=/|\\z)| (?=/|\\z)");
    static final Pattern IN_TYPED_NAME = Pattern.compile("[<>\"|?*\\x01-\\x1f]|(?<!^[A-Za-z]):");
    static final Pattern MOVED = Pattern.compile("[\\uF001-\\uF07F]");
    static final Pattern DROPPED_END = Pattern.compile("(?:[^/\\\\.]\\.+|\\.{3}| )(?=[/\\\\]|\\z)");
  }

  static boolean areWindows(Path path) {
    return path.getFileSystem().getSeparator().equals("\\");
  }

  /** Where a raw path from git lies below a directory. */
  public static Path locate(Path directory, String raw) {
    if (areWindows(directory)) {
      String text = new String(raw.getBytes(ISO_8859_1), UTF_8);
      return directory.resolve(moved(Windows.IN_GIT_NAME, text));
    } else if (isAscii(raw)) {
      return directory.resolve(raw);
    }
    // A URI is the only way to hand Java a name's bytes.
    String escaped =
        HexFormat.of().withPrefix("%").formatHex(raw.getBytes(ISO_8859_1)).replace("%2f", "/");
    String base = directory.toUri().toASCIIString();
    return Path.of(URI.create(base + (base.endsWith("/") ? "" : "/") + escaped));
  }

  /** The raw name that git has for an entry of a directory. */
  public static String rawName(Path entry, Platform platform) {
    String name = String.valueOf(entry.getFileName());
    if (isAscii(name)) {
      return name;
    } else if (name.indexOf('\uFFFD') >= 0 && !areWindows(entry)) {
      String uri = entry.toUri().getRawPath().replaceFirst("/$", "");
      return URLDecoder.decode(
          uri.substring(uri.lastIndexOf('/') + 1).replace("+", "%2B"), ISO_8859_1);
    } else if (platform == Platform.MACOS) {
      // Finder writes "é" as two characters and git lists it as one. Most disks answer to both.
      String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
      if (!composed.equals(name)
          && Files.exists(entry.resolveSibling(composed), LinkOption.NOFOLLOW_LINKS)) {
        name = composed;
      }
    }
    return new String(name.getBytes(UTF_8), ISO_8859_1);
  }

  /**
   * Where text that someone gave leads from a directory. It may be absolute, and may be a pattern
   * or a revision, such as "*.c" or "HEAD:a".
   */
  public static Path typed(Path directory, String text) {
    return directory.resolve(areWindows(directory) ? moved(Windows.IN_TYPED_NAME, text) : text);
  }

  /** Fails if the system would open another file than the one named, as for ".env." on Windows. */
  public static void requireExact(Path directory, String text) {
    if (areWindows(directory) && Windows.DROPPED_END.matcher(text).find()) {
      throw new InvalidPathException(text, "Windows drops a dot or a space at the end of a name");
    }
  }

  /** Whether text names a place without the help of a working directory. */
  public static boolean isRooted(Path directory, String text) {
    return areWindows(directory) ? text.matches("(?s)([A-Za-z]:)?[/\\\\].*") : text.startsWith("/");
  }

  /** The way from a directory to a path, as git writes it. Empty if they are the same. */
  public static String between(Path directory, Path path) {
    return slashed(directory.relativize(path));
  }

  /** A path as git writes it. */
  public static String slashed(Path path) {
    if (!areWindows(path)) {
      return path.toString();
    }
    return Windows.MOVED
        .matcher(path.toString().replace('\\', '/'))
        .replaceAll(found -> "\\" + (char) (found.group().charAt(0) - PRIVATE_RANGE));
  }

  /** The same for all names that differ only in case or in Unicode form. */
  public static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** The path in a file URI, which has a slash before a drive letter. */
  public static String inUri(URI uri, Platform platform) {
    String path = uri.getPath();
    return platform == Platform.WINDOWS ? path.replaceFirst("^/(?=[A-Za-z]:)", "") : path;
  }

  /**
   * Whether some disk takes this name for ".git", and so git refuses to track it. Windows has short
   * names and drops a closing dot, and HFS+ passes over invisible characters.
   */
  public static boolean isGitFolder(String name) {
    return GIT_FOLDER.matcher(isAscii(name) ? name : name.replaceAll("\\p{Cf}", "")).matches();
  }

  private static String moved(Pattern characters, String text) {
    return characters
        .matcher(text)
        .replaceAll(found -> String.valueOf((char) (PRIVATE_RANGE + found.group().charAt(0))));
  }

  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }
}
