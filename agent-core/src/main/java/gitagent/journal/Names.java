package gitagent.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/**
 * Names as git has them, which is as bytes. Inside this package a name holds one char for each
 * byte, so that a name in any encoding survives and names sort as git sorts them.
 */
final class Names {
  private Names() {}

  static String raw(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** For people. */
  static String text(String raw) {
    return new String(bytes(raw), UTF_8);
  }

  static byte[] bytes(String raw) {
    return raw.getBytes(ISO_8859_1);
  }

  /** Whether text was decoded from bytes that are not UTF-8, and so names nothing. */
  static boolean isLossy(String text) {
    return text.indexOf('\uFFFD') >= 0;
  }

  /** A URI is the only way to hand Java the bytes of a path. */
  static Path locate(Path directory, String raw) {
    if (raw.chars().allMatch(c -> c < 0x80)) {
      return directory.resolve(raw);
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(bytes(raw)).replace("%2f", "/");
    String base = directory.toUri().toASCIIString();
    return Path.of(URI.create(base + (base.endsWith("/") ? "" : "/") + escaped));
  }

  /** The last part of a path. */
  static String leaf(Path file) {
    String text = file.getFileName().toString();
    if (!isLossy(text)) {
      return raw(text);
    }
    String uri = file.toUri().getRawPath().replaceFirst("/$", "");
    return java.net.URLDecoder.decode(
        uri.substring(uri.lastIndexOf('/') + 1).replace("+", "%2B"), ISO_8859_1);
  }

  /** The directories above a path, outermost first. */
  static List<String> parents(String path) {
    List<String> parents = new ArrayList<>();
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      parents.add(path.substring(0, slash));
    }
    return parents;
  }

  /** Whether a path is one of these or lies below one. */
  static boolean isWithin(String path, Set<String> others) {
    return !others.isEmpty()
        && (others.contains(".")
            || others.contains(path)
            || parents(path).stream().anyMatch(others::contains));
  }

  static String withoutSlash(String path) {
    return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
  }
}
