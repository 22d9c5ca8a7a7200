package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.host.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Scanner;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads of what trees, the index and the work tree hold, path by path. */
public final class Blobs {
  private Blobs() {}

  /** An index entry, with the letter that {@code ls-files -v} gives for its flags. */
  public record Entry(Blob blob, char tag) {}

  /** The entries of a tree at these paths. A null tree is empty. */
  public static Map<String, Blob> inTree(Repo repo, @Nullable String tree, Set<String> paths) {
    Map<String, Blob> found = new HashMap<>();
    if (tree != null) {
      GitCommand list = GitCommand.of("ls-tree", "-r", "-z", tree);
      each(repo, list, paths, (path, f) -> found.put(path, new Blob(f[0], f[2])));
    }
    return found;
  }

  /**
   * The index's entries at these paths.
   *
   * @param where adds the variables that choose another index
   */
  public static Map<String, Entry> inIndex(
      Repo repo, UnaryOperator<GitCommand> where, Set<String> paths) {
    Map<String, Entry> found = new HashMap<>();
    GitCommand list = where.apply(GitCommand.of("ls-files", "-z", "--stage", "-v"));
    each(
        repo,
        list,
        paths,
        (path, f) -> found.put(path, new Entry(new Blob(f[1], f[2]), f[0].charAt(0))));
    return found;
  }

  /** The id that each of these work-tree files would get. Directories and absent ones have none. */
  public static Map<String, String> inWorkTree(Repo repo, Collection<String> paths) {
    Map<String, String> ids = new HashMap<>();
    List<String> regular = new ArrayList<>();
    for (String path : paths) {
      Path file = repo.root().resolve(path);
      if (Files.isSymbolicLink(file)) {
        GitCommand hash = GitCommand.of("hash-object", "--stdin").input(linkText(file));
        ids.put(path, repo.text(hash).strip());
      } else if (Files.isRegularFile(file)) {
        regular.add(path);
      }
    }
    if (!regular.isEmpty()) {
      String names = regular.stream().map(p -> quoted(p) + "\n").collect(Collectors.joining());
      Iterator<String> hashes =
          repo.text(GitCommand.of("hash-object", "--stdin-paths").input(names)).lines().iterator();
      regular.forEach(path -> ids.put(path, hashes.next()));
    }
    return ids;
  }

  /** The paths at which two trees differ. A null tree is empty. */
  public static List<String> differing(Repo repo, @Nullable String from, String to) {
    return repo.records(differing(from, to));
  }

  static GitCommand differing(@Nullable String from, String to) {
    return from == null
        ? GitCommand.of("ls-tree", "-r", "-z", "--name-only", to)
        : GitCommand.of("diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to, "--");
  }

  /** The command that gives paths these entries in the index; a path with none is removed. */
  public static GitCommand setInIndex(
      Repo repo, Collection<String> paths, Function<String, @Nullable Blob> entry) {
    String none =
        "0"
            .repeat(
                Objects.requireNonNullElseGet(repo.status().head(), () -> emptyTree(repo))
                    .length());
    StringBuilder removed = new StringBuilder();
    StringBuilder added = new StringBuilder();
    for (String path : paths) {
      removed.append("0 ").append(none).append('\t').append(path).append('\0');
      Blob blob = entry.apply(path);
      if (blob != null) {
        added
            .append(blob.mode())
            .append(' ')
            .append(blob.id())
            .append('\t')
            .append(path)
            .append('\0');
      }
    }
    return GitCommand.of("update-index", "-z", "--index-info")
        .input(removed.append(added).toString());
  }

  /** The id of the empty tree, which depends on the repository's hash function. */
  public static String emptyTree(Repo repo) {
    return repo.text(GitCommand.of("hash-object", "-t", "tree", "--stdin")).strip();
  }

  /** Paths as the input of a command that has {@code -z --stdin}. */
  public static String separated(Collection<String> paths) {
    return paths.stream().map(path -> path + '\0').collect(Collectors.joining());
  }

  public static String linkText(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException e) {
      throw Failure.io("read the link " + link, e);
    }
  }

  /** In git's C-style quotes, for where it takes no NUL-separated list. */
  static String quoted(String path) {
    return '"' + path.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  /** Streams records of the form "fields, tab, path", since a listing can be huge. */
  private static void each(
      Repo repo, GitCommand command, Set<String> paths, BiConsumer<String, String[]> take) {
    records(
        repo,
        command,
        record -> {
          String[] parts = record.split("\t", 2);
          if (paths.contains(parts[1])) {
            take.accept(parts[1], parts[0].split(" ", -1));
          }
        });
  }

  private static void records(Repo repo, GitCommand command, Consumer<String> take) {
    Exit<Boolean> exit =
        repo.stream(
            command,
            out -> {
              Scanner records = new Scanner(out, UTF_8).useDelimiter("\0");
              records.forEachRemaining(take);
              return true;
            });
    if (!exit.ok()) {
      throw GitProcess.failed(command, exit.err(), "Check `git status` and `git fsck`.");
    }
  }
}
