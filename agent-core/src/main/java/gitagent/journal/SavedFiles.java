package gitagent.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Single files in snapshots: finds those that are gone, and copies any of them out. */
public final class SavedFiles {
  private static final int SEARCHED_BYTES = 1 << 20;

  /** Something that a request removed, which its snapshot still holds. */
  public record Find(String operation, Instant time, String tool, String kind, String name) {}

  private SavedFiles() {}

  /**
   * Uncommitted files, branches, tags and stashes that requests removed or overwrote, newest first.
   *
   * @param search lower-case text in the name or the content; empty for all
   */
  public static List<Find> search(Repo repo, String search, int limit) {
    Contents contents = new Contents(repo);
    List<Find> found = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    try {
      History history = new History(new Vault(repo.layout()));
      for (Snapshot snapshot : history.newestFirst()) {
        if (!snapshot.holdsWork() || !history.stands(snapshot)) {
          continue;
        }
        for (Change change : snapshot.body().changes()) {
          String kind = kind(change, contents);
          String name =
              change.is(Part.STASH)
                  ? change.from().replaceFirst("^\\S+ ", "")
                  : change.key().words();
          if (!kind.isEmpty()
              && seen.add(List.of(change.key(), change.from()))
              && (name.toLowerCase(Locale.ROOT).contains(search)
                  || holds(change, contents, search))) {
            found.add(
                new Find(
                    snapshot.id(), snapshot.label().time(), snapshot.label().tool(), kind, name));
          }
          if (found.size() == limit) {
            return found;
          }
        }
      }
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
    return found;
  }

  private static String kind(Change change, Contents contents) {
    if (change.is(Part.FILE)) {
      Node was = Node.parse(change.from());
      return was.is(Node.Kind.FILE) && contents.has(was.content()) ? "file" : "";
    }
    if (!change.to().isEmpty() || change.key().isIncidental()) {
      return "";
    }
    return change.is(Part.STASH) ? "stash" : change.is(Part.REF) ? "ref" : "";
  }

  private static boolean holds(Change change, Contents contents, String search) throws IOException {
    if (!change.is(Part.FILE)) {
      return false;
    }
    try (InputStream in =
        Files.newInputStream(contents.path(Node.parse(change.from()).content()))) {
      return new String(in.readNBytes(SEARCHED_BYTES), UTF_8)
          .toLowerCase(Locale.ROOT)
          .contains(search);
    }
  }

  /**
   * Copies a file, or the files below a directory, as they were before an operation. It overwrites
   * nothing.
   *
   * @param path from the root; the copy is at the same path below the directory
   * @return the copies
   */
  public static List<Path> copy(Repo repo, String id, String path, Path directory, boolean dryRun) {
    try {
      List<Snapshot> named = Reversal.settled(repo).named(id);
      Set<String> wanted = Set.of(Names.raw(path));
      Map<String, Node> saved = new TreeMap<>();
      String commit = "";
      // Newest first, so that the state before the whole request wins.
      for (Snapshot snapshot : named) {
        Snapshot.Body body = snapshot.body();
        commit = body.head().commit();
        body.files()
            .forEach(
                (name, node) -> {
                  if (Names.isWithin(name, wanted) && (node.isLeaf() || !saved.containsKey(name))) {
                    saved.put(name, node);
                  }
                });
      }
      Map<String, String> committed = committed(repo, commit, path);
      committed.keySet().removeAll(saved.keySet());
      saved.values().removeIf(node -> !node.is(Node.Kind.FILE) && !node.is(Node.Kind.LINK));
      List<Path> copies =
          free(
              directory,
              Stream.concat(saved.keySet().stream(), committed.keySet().stream())
                  .sorted()
                  .toList());
      if (copies.isEmpty()) {
        throw new Failure(
            ErrorCode.NOT_FOUND,
            "The snapshot of " + id + " does not hold " + path + ".",
            "It holds tracked files, and the untracked ones that the change could touch. find_lost_work lists saved files.");
      }
      if (!dryRun) {
        write(repo, directory, saved, committed);
      }
      return copies;
    } catch (IOException e) {
      throw Failure.io("copy " + path + " to " + directory, e);
    }
  }

  /** What was not saved was unedited, so the commit of that time has it. Gives index lines. */
  private static Map<String, String> committed(Repo repo, String commit, String path) {
    Map<String, String> files = new TreeMap<>();
    if (!commit.isEmpty() && repo.resolve(commit).isPresent()) {
      for (String line :
          Records.of(repo, GitCommand.of("ls-tree", "-r", "-z", commit).paths(List.of(path)))) {
        if (!line.startsWith("160000")) {
          files.put(line.substring(line.indexOf('\t') + 1), line);
        }
      }
    }
    return files;
  }

  private static List<Path> free(Path directory, List<String> names) {
    List<Path> copies = names.stream().map(name -> Names.locate(directory, name)).toList();
    for (Path copy : copies) {
      if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
        throw new Failure(
            ErrorCode.ALREADY_EXISTS,
            copy + " exists already, and is left as it is.",
            "Give another directory with --to.");
      }
    }
    return copies;
  }

  private static void write(
      Repo repo, Path directory, Map<String, Node> saved, Map<String, String> committed)
      throws IOException {
    Map<Path, Node> nodes = new LinkedHashMap<>();
    for (Map.Entry<String, Node> file : saved.entrySet()) {
      Path copy = Names.locate(directory, file.getKey());
      Files.createDirectories(copy.getParent());
      nodes.put(copy, file.getValue());
    }
    FileRestore.write(repo, new Contents(repo), nodes);
    FileChanges.checkOut(repo, committed.values(), directory);
  }
}
