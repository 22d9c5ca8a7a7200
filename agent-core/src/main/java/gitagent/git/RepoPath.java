package gitagent.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.host.FileNames;
import gitagent.host.Platform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A path from the root of a work tree, held as git holds it: as bytes. A name in any encoding
 * survives, and paths sort in the order of git's index.
 */
public final class RepoPath implements Comparable<RepoPath> {
  /** The root itself, which every path lies within. */
  public static final RepoPath ROOT = new RepoPath(".");

  private final String raw;

  private RepoPath(String raw) {
    this.raw = raw.endsWith("/") ? raw.substring(0, raw.length() - 1) : raw;
  }

  /** From text that a person or a program gave. A closing slash is dropped. */
  public static RepoPath of(String text) {
    return new RepoPath(new String(text.getBytes(UTF_8), ISO_8859_1));
  }

  /** From git's output or a stored record, where each char stands for one byte. */
  public static RepoPath ofRaw(String raw) {
    return new RepoPath(raw);
  }

  /** The paths as text. */
  public static List<String> names(Collection<RepoPath> paths) {
    return paths.stream().map(RepoPath::toString).toList();
  }

  /** One char for each byte. */
  public String raw() {
    return raw;
  }

  /** Raw, and in git's C-style quotes, for a command that takes no NUL-separated list. */
  public String quoted() {
    return '"' + raw.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  /** Where this path is below a directory. */
  public Path in(Path directory) {
    return equals(ROOT) ? directory : FileNames.locate(directory, raw);
  }

  /** The path of an entry that was found by listing this directory. */
  public RepoPath child(Path entry) {
    String name = FileNames.rawName(entry, Platform.CURRENT);
    return new RepoPath(equals(ROOT) ? name : raw + "/" + name);
  }

  public RepoPath child(String name) {
    return new RepoPath((equals(ROOT) ? "" : raw + "/") + of(name).raw);
  }

  public RepoPath parent() {
    int slash = raw.lastIndexOf('/');
    return slash < 0 ? ROOT : new RepoPath(raw.substring(0, slash));
  }

  /** The directories above this path, outermost first and without the root. */
  public List<RepoPath> parents() {
    List<RepoPath> parents = new ArrayList<>();
    for (int slash = raw.indexOf('/'); slash >= 0; slash = raw.indexOf('/', slash + 1)) {
      parents.add(new RepoPath(raw.substring(0, slash)));
    }
    return parents;
  }

  /** Whether its last part is this ASCII name. */
  public boolean isNamed(String name) {
    int start = raw.length() - name.length();
    return raw.endsWith(name) && (start == 0 || raw.charAt(start - 1) == '/');
  }

  /** Whether this is one of the others, or lies below one. */
  public boolean isWithin(Set<RepoPath> others) {
    return !others.isEmpty()
        && (others.contains(ROOT)
            || others.contains(this)
            || parents().stream().anyMatch(others::contains));
  }

  /** Whether {@link #toString} names it truly, as it does unless the name is not UTF-8. */
  public boolean isText() {
    return FileNames.isAscii(raw) || of(toString()).equals(this);
  }

  @Override
  public int compareTo(RepoPath other) {
    return raw.compareTo(other.raw);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RepoPath path && raw.equals(path.raw);
  }

  @Override
  public int hashCode() {
    return raw.hashCode();
  }

  /** For people and for JSON. */
  @Override
  public String toString() {
    return FileNames.isAscii(raw) ? raw : new String(raw.getBytes(ISO_8859_1), UTF_8);
  }
}
