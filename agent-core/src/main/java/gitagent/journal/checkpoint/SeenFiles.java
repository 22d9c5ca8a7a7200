package gitagent.journal.checkpoint;

import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.RepoPath;
import gitagent.host.Disk;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.RowFile;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The work tree and the index as the last look found them. It has a record for every file, so it is
 * stored in a plain form that is quick to read: fields that each end with a NUL.
 */
public final class SeenFiles {
  /**
   * One path.
   *
   * @param token as {@link FileStamp} gives it
   * @param state a stored {@link FileState}
   * @param checkoutOf for an unedited file whose bytes were not copied though git converts them,
   *     the mode and id of its blob; otherwise empty
   */
  record Seen(String token, String state, String checkoutOf) {}

  /**
   * What a glance needs, which comes first in the file.
   *
   * @param listing the name of the index's listing, which lies beside this file
   */
  record Heading(String fingerprint, String listing, Set<RepoPath> flagged) {
    static final Heading NONE = new Heading("", "", Set.of());
  }

  private static final String VERSION = "seen-files 1";

  Heading heading = Heading.NONE;
  final Map<RepoPath, Seen> files = new LinkedHashMap<>();
  final Map<RepoPath, Omission> leftOut = new LinkedHashMap<>();
  final Set<RepoPath> unstaged = new HashSet<>();
  final Set<RepoPath> staged = new HashSet<>();
  final Set<RepoPath> intended = new HashSet<>();

  /** The blobs that only the index holds. */
  final Set<ObjectId> stagedBlobs = new HashSet<>();

  /** The ids of all the content that a worktree's last look rests on. */
  public static Set<ObjectId> contents(Path seen) throws IOException {
    SeenFiles all = read(seen);
    Set<ObjectId> ids = new HashSet<>(all.stagedBlobs);
    all.states().values().stream()
        .filter(file -> file.is(FileState.Kind.FILE))
        .forEach(file -> ids.add(file.id()));
    return ids;
  }

  /** What a worktree's last look found at each path. */
  public static Map<RepoPath, FileState> states(Path seen) throws IOException {
    return read(seen).states();
  }

  Map<RepoPath, FileState> states() {
    Map<RepoPath, FileState> states = new LinkedHashMap<>();
    files.forEach((path, file) -> states.put(path, FileState.parse(file.state())));
    return states;
  }

  public static Path file(Path seen) {
    return seen.resolve("files");
  }

  static Heading heading(Path seen) throws IOException {
    if (!Files.exists(file(seen))) {
      return Heading.NONE;
    }
    try (InputStream in = Files.newInputStream(file(seen))) {
      return new Fields(in, file(seen)).heading();
    }
  }

  static SeenFiles read(Path seen) throws IOException {
    SeenFiles all = new SeenFiles();
    if (!Files.exists(file(seen))) {
      return all;
    }
    try (InputStream in = Files.newInputStream(file(seen))) {
      Fields fields = new Fields(in, file(seen));
      all.heading = fields.heading();
      for (Set<RepoPath> paths : List.of(all.unstaged, all.staged, all.intended)) {
        paths.addAll(fields.paths());
      }
      for (String id = fields.next(); !id.isEmpty(); id = fields.next()) {
        all.stagedBlobs.add(ObjectId.of(id));
      }
      for (String path = fields.next(); !path.isEmpty(); path = fields.next()) {
        all.leftOut.put(RepoPath.ofRaw(path), Omission.valueOf(fields.next()));
      }
      for (String path = fields.next(); !path.isEmpty(); path = fields.next()) {
        all.files.put(
            RepoPath.ofRaw(path),
            new Seen(fields.next(), RawRecords.text(fields.next()), fields.next()));
      }
    } catch (IllegalArgumentException malformed) {
      throw RowFile.damaged(file(seen));
    }
    return all;
  }

  void write(JournalPaths journal) throws IOException {
    Path draft = journal.temporary();
    try (OutputStream out = PrivateFiles.create(draft)) {
      put(out, VERSION, heading.fingerprint(), heading.listing());
      for (Set<RepoPath> paths : List.of(heading.flagged(), unstaged, staged, intended)) {
        put(out, paths.stream().map(RepoPath::raw).toArray(String[]::new));
        put(out, "");
      }
      put(out, stagedBlobs.stream().map(ObjectId::hex).toArray(String[]::new));
      put(out, "");
      for (Map.Entry<RepoPath, Omission> path : leftOut.entrySet()) {
        put(out, path.getKey().raw(), path.getValue().name());
      }
      put(out, "");
      for (Map.Entry<RepoPath, Seen> file : files.entrySet()) {
        Seen seen = file.getValue();
        put(
            out,
            file.getKey().raw(),
            seen.token(),
            RawRecords.raw(seen.state()),
            seen.checkoutOf());
      }
      put(out, "");
    }
    PrivateFiles.publish(draft, file(journal.seen()));
    Disk.sync(journal.seen());
  }

  private static void put(OutputStream out, String... fields) throws IOException {
    for (String field : fields) {
      RawRecords.write(out, field, '\0');
    }
  }

  /** Each list ends with an empty field, so a file that ends early is known to be damaged. */
  private static final class Fields {
    private final RawRecords records;
    private final Path file;

    Fields(InputStream in, Path file) {
      records = new RawRecords(in, '\0');
      this.file = file;
    }

    String next() throws IOException {
      String field = records.next();
      if (field == null) {
        throw RowFile.damaged(file);
      }
      return field;
    }

    Set<RepoPath> paths() throws IOException {
      Set<RepoPath> paths = new HashSet<>();
      for (String path = next(); !path.isEmpty(); path = next()) {
        paths.add(RepoPath.ofRaw(path));
      }
      return paths;
    }

    Heading heading() throws IOException {
      if (!next().equals(VERSION)) {
        throw RowFile.damaged(file);
      }
      return new Heading(next(), next(), paths());
    }
  }
}
