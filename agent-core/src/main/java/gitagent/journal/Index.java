package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The index entry by entry, as git lists it, whatever its format on disk. A path's value is one
 * line for each stage: a tag, the mode, the object and the stage.
 */
final class Index {
  private static final GitCommand LIST = GitCommand.of("ls-files", "-z", "--stage", "-v");

  /** The tag that we give an entry made by {@code git add -N}. */
  private static final char INTENDED = 'N';

  /** A path and its lines. */
  record Entry(String path, String value) {
    Line first() {
      return lines(value).get(0);
    }
  }

  record Line(char tag, String mode, String id, String stage) {
    boolean isIntended() {
      return tag == INTENDED;
    }

    boolean skipsWorktree() {
      return tag == 'S' || tag == 's';
    }

    boolean assumesUnchanged() {
      return Character.isLowerCase(tag);
    }

    boolean isSubmodule() {
      return mode.equals("160000");
    }
  }

  private final Records records;
  private final Set<String> intended;
  private @Nullable String ahead;

  /** Reads a listing in path order. */
  Index(InputStream listing, Set<String> intended) throws IOException {
    records = new Records(listing, '\0');
    this.intended = intended;
    ahead = records.next();
  }

  @Nullable Entry next() throws IOException {
    if (ahead == null) {
      return null;
    }
    int tab = ahead.indexOf('\t');
    String path = ahead.substring(tab + 1);
    String value = ahead.substring(0, tab);
    for (ahead = records.next();
        ahead != null && ahead.length() == tab + 1 + path.length() && ahead.endsWith(path);
        ahead = records.next()) {
      value = value + "\n" + ahead.substring(0, tab);
    }
    return new Entry(path, intended.contains(path) ? INTENDED + value.substring(1) : value);
  }

  void forEach(Consumer<Entry> action) throws IOException {
    for (Entry entry = next(); entry != null; entry = next()) {
      action.accept(entry);
    }
  }

  /** The entries that differ in a later index. */
  List<Change> changesTo(Index later) throws IOException {
    List<Change> changes = new ArrayList<>();
    Entry old = next();
    Entry now = later.next();
    while (old != null || now != null) {
      int order = old == null ? 1 : now == null ? -1 : old.path.compareTo(now.path);
      String path = Objects.requireNonNull(order <= 0 ? old : now).path;
      String from = old != null && order <= 0 ? old.value : "";
      String to = now != null && order >= 0 ? now.value : "";
      if (!from.equals(to)) {
        changes.add(new Change(new Key(Part.INDEX, path), from, to));
      }
      old = order <= 0 ? next() : old;
      now = order >= 0 ? later.next() : now;
    }
    return changes;
  }

  static List<Line> lines(String value) {
    return value
        .lines()
        .map(line -> line.split(" ", 4))
        .map(f -> new Line(f[0].charAt(0), f[1], f[2], f[3]))
        .toList();
  }

  /** Goes through the index as it is now, and writes nothing. */
  static void scan(Repo repo, Set<String> intended, Consumer<Entry> action) {
    repo.read(
        LIST,
        out -> {
          new Index(out, intended).forEach(action);
          return true;
        });
  }

  /** A file that lists the index as it is now. It is reused for as long as the index stands. */
  static Path listing(Repo repo) throws IOException {
    Vault vault = new Vault(repo.layout());
    Path listing = vault.listings().resolve(stamp(repo));
    if (!Files.exists(listing)) {
      Path draft = vault.temporary();
      try (OutputStream file = Disk.create(draft)) {
        repo.read(LIST, out -> out.transferTo(file));
      }
      Disk.publish(draft, listing);
      Disk.sync(vault.listings());
    }
    return listing;
  }

  /** The index ends with its checksum, unless index.skipHash leaves only its time to go by. */
  private static String stamp(Repo repo) throws IOException {
    Path index = repo.layout().gitDir().resolve("index");
    if (!Files.exists(index)) {
      return "none";
    }
    BasicFileAttributes stat = Files.readAttributes(index, BasicFileAttributes.class);
    try (InputStream in = Files.newInputStream(index)) {
      in.skipNBytes(Math.max(0, stat.size() - 20));
      return HexFormat.of().formatHex(in.readNBytes(20))
          + "-"
          + stat.lastModifiedTime().to(TimeUnit.NANOSECONDS)
          + "-"
          + Integer.toHexString(Objects.hashCode(stat.fileKey()));
    }
  }

  /** The paths added with {@code git add -N}. Status shows one whose file is gone as deleted. */
  static Set<String> intended(Repo repo, Dirt dirt, Contents contents) {
    Set<String> intended = new HashSet<>(dirt.intended());
    if (repo.status().changes().stream().anyMatch(c -> c.worktree() == 'D')) {
      String base = Objects.requireNonNullElse(repo.status().head(), contents.emptyId("tree"));
      GitCommand added =
          GitCommand.of("diff-index", "--cached", "-z", "--name-only", "--diff-filter=A");
      Set<String> unseen =
          new HashSet<>(Records.of(repo, added.with("--ita-visible-in-index", base, "--")));
      if (!unseen.isEmpty()) {
        Records.of(repo, added.with("--ita-invisible-in-index", base, "--"))
            .forEach(unseen::remove);
      }
      intended.addAll(unseen);
    }
    return intended;
  }
}
