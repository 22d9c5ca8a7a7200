package gitagent.git;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The index path by path, as git lists it, whatever its format on disk. It is never held whole. */
public final class IndexListing {
  public static final GitCommand COMMAND = GitCommand.of("ls-files", "-z", "--stage", "-v");

  /**
   * One path of the index. Its lines stay text until they are asked for, since most rows of a large
   * index are only compared.
   */
  public record Row(RepoPath path, String lines) {
    /** One for each stage. */
    public List<IndexEntry> entries() {
      return lines.lines().map(IndexEntry::parse).toList();
    }

    public char tag() {
      return lines.charAt(0);
    }

    public boolean isSubmodule() {
      return lines.startsWith("160000", 2);
    }
  }

  private final RawRecords records;
  private final Set<RepoPath> intended;
  private @Nullable String ahead;

  /**
   * Reads the output of {@link #COMMAND}.
   *
   * @param intended the paths to give the tag {@link IndexEntry#INTENDED}
   */
  public IndexListing(InputStream listing, Set<RepoPath> intended) throws IOException {
    records = new RawRecords(listing, '\0');
    this.intended = intended;
    ahead = records.next();
  }

  /** Goes through the index as it is now. */
  public static void scan(Repo repo, Set<RepoPath> intended, Consumer<Row> action) {
    repo.read(COMMAND, out -> new IndexListing(out, intended).forEach(action));
  }

  /** Goes through a listing that was kept in a file. */
  public static void scan(Path listing, Consumer<Row> action) throws IOException {
    try (InputStream in = Files.newInputStream(listing)) {
      new IndexListing(in, Set.of()).forEach(action);
    }
  }

  /** The wanted rows of {@link #COMMAND}, which may be narrowed or aimed at another index. */
  public static Map<RepoPath, Row> rows(Repo repo, GitCommand listing, Predicate<Row> wanted) {
    Map<RepoPath, Row> rows = new TreeMap<>();
    repo.read(
        listing,
        out ->
            new IndexListing(out, Set.of())
                .forEach(
                    row -> {
                      if (wanted.test(row)) {
                        rows.put(row.path, row);
                      }
                    }));
    return rows;
  }

  /** The entries that the index has at these paths, or the first of a conflict's. */
  public static Map<RepoPath, IndexEntry> at(Repo repo, GitCommand listing, Set<RepoPath> paths) {
    Map<RepoPath, IndexEntry> entries = new HashMap<>();
    if (!paths.isEmpty()) {
      rows(repo, listing, row -> paths.contains(row.path))
          .forEach((path, row) -> entries.put(path, row.entries().get(0)));
    }
    return entries;
  }

  /** Always gives true, so that it can serve as the reader of a program's output. */
  public boolean forEach(Consumer<Row> action) throws IOException {
    for (Row row = next(); row != null; row = next()) {
      action.accept(row);
    }
    return true;
  }

  /** The paths whose entries differ in a later index. A path that is absent has no entries. */
  public SortedMap<RepoPath, Transition<List<IndexEntry>>> changesTo(IndexListing later)
      throws IOException {
    SortedMap<RepoPath, Transition<List<IndexEntry>>> changes = new TreeMap<>();
    boolean sameIntents = intended.equals(later.intended);
    Row old = next();
    Row now = later.next();
    while (old != null || now != null) {
      int order = old == null ? 1 : now == null ? -1 : old.path.compareTo(now.path);
      Row from = order <= 0 ? old : null;
      Row to = order >= 0 ? now : null;
      if (from == null || to == null || !from.lines.equals(to.lines)) {
        changes.put(
            Objects.requireNonNull(from == null ? to : from).path,
            new Transition<>(entries(from), entries(to)));
      }
      if (order == 0 && sameIntents) {
        skipShared(later);
      }
      old = order <= 0 ? next() : old;
      now = order >= 0 ? later.next() : now;
    }
    return changes;
  }

  /** Passes over the lines that both have next, as most of a large index is the same in both. */
  private void skipShared(IndexListing other) throws IOException {
    while (ahead != null
        && ahead.equals(other.ahead)
        && ahead.charAt(ahead.indexOf('\t') - 1) == '0') {
      // A path in conflict has up to three lines, and may differ only in the last of them.
      records.skipShared(other.records, 2);
      ahead = records.next();
      other.ahead = other.records.next();
    }
  }

  private static List<IndexEntry> entries(@Nullable Row row) {
    return row == null ? List.of() : row.entries();
  }

  private @Nullable Row next() throws IOException {
    if (ahead == null) {
      return null;
    }
    int tab = ahead.indexOf('\t');
    String name = ahead.substring(tab + 1);
    String lines = ahead.substring(0, tab);
    for (ahead = records.next();
        ahead != null && ahead.length() == tab + 1 + name.length() && ahead.endsWith(name);
        ahead = records.next()) {
      lines = lines + "\n" + ahead.substring(0, tab);
    }
    RepoPath path = RepoPath.ofRaw(name);
    return new Row(
        path, intended.contains(path) ? IndexEntry.INTENDED + lines.substring(1) : lines);
  }
}
