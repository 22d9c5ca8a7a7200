package gitagent.patch;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.host.FileModes;
import gitagent.worktree.BuildOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the uncommitted work as a person thinks of it: a row for each file of a new folder, and one
 * for a rename. Conflicts are left out. Keep one for repeated use, since it remembers renames.
 */
public final class ChangeList {
  private static final Duration FOLDER_LIMIT = Duration.ofSeconds(2);
  private static final int MOST_FOLDERS = 200;

  /**
   * A folder is a row only where its files are not listed, and a repository is an untracked one.
   */
  public enum Kind {
    ADDED,
    DELETED,
    MODIFIED,
    RENAMED,
    RETYPED,
    SUBMODULE,
    FOLDER,
    REPOSITORY
  }

  /**
   * A changed file.
   *
   * @param stamp differs whenever its diff may have changed
   */
  public record Row(
      PatchText.Side side, String path, @Nullable String from, Kind kind, String stamp) {}

  /** How many rows a group has, and the first of them. */
  public record Group(int count, List<Row> rows) {}

  /** Untracked files count as unstaged, and come after the tracked ones. */
  public record Groups(Group staged, Group unstaged) {}

  /** A row before renames are paired. */
  record Entry(PatchText.Side side, RepoPath path, Kind kind) {
    String stamp(Repo repo) {
      return lastWrite(repo.layout().gitDir().resolve("index"))
          + " "
          + (side == PatchText.Side.STAGED
              ? repo.status().head()
              : lastWrite(path.in(repo.root())));
    }
  }

  private final RenameFinder stagedRenames = new RenameFinder();
  private final RenameFinder unstagedRenames = new RenameFinder();

  /** The work as it is now, with at most so many rows in each group. */
  public Groups read(Repo repo, int most) {
    List<Entry> staged = new ArrayList<>();
    List<Entry> unstaged = new ArrayList<>();
    for (Status.Change change : repo.status().changes()) {
      if (change.index() != '.') {
        staged.add(new Entry(PatchText.Side.STAGED, change.path(), kind(change, change.index())));
      }
      if (change.worktree() != '.') {
        unstaged.add(
            new Entry(PatchText.Side.UNSTAGED, change.path(), kind(change, change.worktree())));
      }
    }
    unstaged.addAll(untracked(repo));
    return new Groups(
        group(staged, stagedRenames.among(staged, repo), repo, most),
        group(unstaged, unstagedRenames.among(unstaged, repo), repo, most));
  }

  private static Kind kind(Status.Change change, char letter) {
    return change.submodule()
        ? Kind.SUBMODULE
        : switch (letter) {
          case 'A' -> Kind.ADDED;
          case 'D' -> Kind.DELETED;
          case 'T' -> Kind.RETYPED;
          default -> Kind.MODIFIED;
        };
  }

  private static List<Entry> untracked(Repo repo) {
    Status status = repo.shownStatus();
    Map<RepoPath, Kind> found = new TreeMap<>();
    status
        .untracked()
        .forEach(
            path ->
                found.put(path, status.directories().contains(path) ? Kind.FOLDER : Kind.ADDED));
    // The status does not list a folder that stands in a tracked file's place.
    List<RepoPath> replacing =
        status.changed(change -> change.worktree() == 'D').stream()
            .limit(MOST_FOLDERS)
            .filter(path -> Files.isDirectory(path.in(repo.root()), LinkOption.NOFOLLOW_LINKS))
            .toList();
    // Installed dependencies would bury the person's own files.
    List<RepoPath> folders =
        Stream.concat(replacing.stream(), status.directories().stream().sorted())
            .filter(
                path ->
                    path.isText() && !BuildOutput.isAlways(path.raw().replaceFirst("(?s).*/", "")))
            .limit(MOST_FOLDERS)
            .toList();
    GitCommand listing =
        GitCommand.of("ls-files", "-z", "--others", "--exclude-standard")
            .paths(RepoPath.names(folders));
    Optional<String> names =
        folders.isEmpty() ? Optional.empty() : repo.within(FOLDER_LIMIT, listing);
    if (names.isPresent()) {
      folders.forEach(found::remove);
      Stream.of(names.get().split("\0"))
          .filter(name -> !name.isEmpty())
          .forEach(
              name ->
                  found.put(RepoPath.of(name), name.endsWith("/") ? Kind.REPOSITORY : Kind.ADDED));
    }
    return found.entrySet().stream()
        .map(file -> new Entry(PatchText.Side.UNTRACKED, file.getKey(), file.getValue()))
        .toList();
  }

  private static Group group(
      List<Entry> entries, Map<String, String> sources, Repo repo, int most) {
    Set<String> moved = Set.copyOf(sources.values());
    List<Entry> listed =
        entries.stream()
            .filter(entry -> entry.kind != Kind.DELETED || !moved.contains(entry.path.toString()))
            .toList();
    return new Group(
        listed.size(),
        listed.stream()
            .limit(most)
            .map(entry -> row(entry, sources.get(entry.path.toString()), repo))
            .toList());
  }

  private static Row row(Entry entry, @Nullable String from, Repo repo) {
    boolean movedOnDisk = from != null && entry.side == PatchText.Side.UNTRACKED;
    return new Row(
        movedOnDisk ? PatchText.Side.UNSTAGED : entry.side,
        entry.path.toString(),
        from,
        from == null ? entry.kind : Kind.RENAMED,
        Integer.toHexString(entry.stamp(repo).hashCode()));
  }

  private static String lastWrite(Path file) {
    try {
      BasicFileAttributes stat = FileModes.stat(file);
      return stat.size() + FileModes.of(stat) + stat.lastModifiedTime() + stat.fileKey();
    } catch (IOException absent) {
      return "";
    }
  }
}
