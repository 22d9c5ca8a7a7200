package gitagent.journal.snapshot;

import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.host.Disk;
import gitagent.journal.log.JournalPaths;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Listings of the index that are kept on disk, so that a change can be compared with what came
 * before it.
 */
public final class StoredListings {
  private StoredListings() {}

  /** A file that lists the index as it is now. It is reused for as long as the index stands. */
  static Path current(Repo repo) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    Path listing = journal.listings().resolve(stamp(repo));
    if (!Files.exists(listing)) {
      write(repo, listing);
    }
    return listing;
  }

  public static void write(Repo repo, Path listing) throws IOException {
    Path draft = new JournalPaths(repo.layout()).temporary();
    try (OutputStream file = PrivateFiles.create(draft)) {
      repo.read(IndexListing.COMMAND, out -> out.transferTo(file));
    }
    PrivateFiles.publish(draft, listing);
    Disk.sync(Objects.requireNonNull(listing.getParent()));
  }

  /** How the index differs between two listings, each with its intent-to-add paths. */
  public static List<PartChange> changes(
      Transition<Path> listings, Transition<Set<RepoPath>> intended) throws IOException {
    try (InputStream from = Files.newInputStream(listings.from());
        InputStream to = Files.newInputStream(listings.to())) {
      List<PartChange> changes = new ArrayList<>();
      new IndexListing(from, intended.from())
          .changesTo(new IndexListing(to, intended.to()))
          .forEach(
              (path, entries) ->
                  changes.add(
                      new PartChange(
                          PartKey.of(PartKind.INDEX, path),
                          lines(entries.from()),
                          lines(entries.to()))));
      return changes;
    }
  }

  /** The stored value of a path's entries. */
  public static String lines(List<IndexEntry> entries) {
    return entries.stream().map(IndexEntry::line).collect(Collectors.joining("\n"));
  }

  /** The index ends with its checksum, unless index.skipHash leaves only its time to go by. */
  public static String stamp(Repo repo) throws IOException {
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
