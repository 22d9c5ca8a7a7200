package gitagent.journal.snapshot;

import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.journal.log.JournalPaths;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Listings of the index that are kept on disk, so that a change can be compared with what came
 * before it.
 */
final class StoredListings {
  private StoredListings() {}

  /** A file that lists the index as it is now. It is reused for as long as the index stands. */
  static Path current(Repo repo) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    Path listing = journal.listings().resolve(stamp(repo));
    if (!Files.exists(listing)) {
      Path draft = journal.temporary();
      try (OutputStream file = PrivateFiles.create(draft)) {
        repo.read(IndexListing.COMMAND, out -> out.transferTo(file));
      }
      PrivateFiles.publish(draft, listing);
      PrivateFiles.sync(journal.listings());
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
}
