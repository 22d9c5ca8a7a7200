package gitagent.worktree;

import gitagent.error.Failure;
import gitagent.git.BareRepository;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.Layout;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import gitagent.host.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sets single entries of the index, and leaves the others as they are. */
public final class IndexWriter {
  private static final GitCommand UPDATE = GitCommand.of("update-index", "-z");

  private IndexWriter() {}

  /**
   * Gives each path exactly these entries, with their stages and flags. A path with none is
   * removed. It touches no file of the work tree.
   */
  public static void set(GitWriter git, Map<RepoPath, List<IndexEntry>> entries) {
    if (entries.isEmpty()) {
      return;
    }
    Map<RepoPath, String> intended = new TreeMap<>();
    List<RepoPath> assumed = new ArrayList<>();
    List<RepoPath> skipped = new ArrayList<>();
    entries.forEach(
        (path, stages) -> {
          for (IndexEntry entry : stages) {
            if (entry.isIntended()) {
              intended.put(path, entry.mode());
            }
            if (entry.assumesUnchanged() && !entry.isConflicted()) {
              assumed.add(path);
            }
            if (entry.skipsWorktree()) {
              skipped.add(path);
            }
          }
        });
    git.run(withoutFlags(git.repo(), entries));
    addIntents(git, intended);
    update(assumed, "--assume-unchanged").forEach(git::run);
    update(skipped, "--skip-worktree").forEach(git::run);
    // The new entries have no file times, and plumbing would take them all for edited.
    git.attempt(GitCommand.of("update-index", "-q", "--unmerged", "--refresh"));
  }

  /** The one command that gives each path its blob, with no flag. A path with none is removed. */
  public static GitCommand plain(
      Repo repo, Collection<RepoPath> paths, Map<RepoPath, Blob> blobs, String... options) {
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    paths.forEach(path -> entries.put(path, IndexEntry.plain(blobs.get(path))));
    return withoutFlags(repo, entries, options);
  }

  /**
   * Stores the tree that is another, or the empty one for null, with these paths set as in {@link
   * #plain}.
   */
  public static String tree(
      Repo repo, @Nullable String start, Collection<RepoPath> paths, Map<RepoPath, Blob> blobs) {
    try (ScratchIndex index = ScratchIndex.inside(repo)) {
      index.load(start);
      return index.treeAfter(List.of(plain(repo, paths, blobs)));
    }
  }

  /** The command that applies options of {@code update-index} to paths; none, given no paths. */
  public static List<GitCommand> update(Collection<RepoPath> paths, String... options) {
    return paths.isEmpty()
        ? List.of()
        : List.of(UPDATE.with(options).with("--stdin").input(RawRecords.feed(paths)));
  }

  /** The command that marks files of the work tree as intent-to-add; none, given no paths. */
  public static List<GitCommand> intend(Collection<RepoPath> paths) {
    List<String> pathspecs = paths.stream().map(path -> ":(top,literal)" + path.raw()).toList();
    GitCommand add =
        GitCommand.of(
            "add", "-N", "-f", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul");
    return paths.isEmpty() ? List.of() : List.of(add.input(RawRecords.feed(pathspecs, '\0')));
  }

  /** Sets the entries' modes and objects, and leaves intent-to-add entries out. */
  private static GitCommand withoutFlags(
      Repo repo, Map<RepoPath, List<IndexEntry>> entries, String... options) {
    List<String> removals = new ArrayList<>();
    List<String> additions = new ArrayList<>();
    new TreeMap<>(entries)
        .forEach(
            (path, stages) -> {
              // Setting stage 0 replaces every stage, and a needless removal shifts the index.
              if (stages.isEmpty() || stages.get(0).isIntended() || stages.get(0).isConflicted()) {
                removals.add("0 " + ObjectFormat.of(repo).zero() + "\t" + path.raw());
              }
              for (IndexEntry entry : stages) {
                if (!entry.isIntended()) {
                  additions.add(
                      entry.mode() + " " + entry.id() + " " + entry.stage() + "\t" + path.raw());
                }
              }
            });
    // From the end, since each removal shifts all the entries after it.
    Collections.reverse(removals);
    removals.addAll(additions);
    return UPDATE.with(options).with("--index-info").input(RawRecords.feed(removals, '\0'));
  }

  /**
   * The present entries of files that were rewritten behind git's back, to be set again. Git calls
   * a file edited if its size is not the one in the index, even when only its line endings differ,
   * and setting the entry drops that size.
   */
  public static Map<RepoPath, List<IndexEntry>> toRenew(Repo repo, Set<RepoPath> rewritten) {
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    if (!rewritten.isEmpty()) {
      // An intent-to-add entry is listed as an empty file, and would lose its flag if set again.
      ObjectId empty = ObjectFormat.of(repo).emptyBlob();
      IndexListing.scan(
          repo,
          Set.of(),
          row -> {
            if (rewritten.contains(row.path())
                && row.tag() == IndexEntry.PLAIN
                && !row.entries().get(0).id().equals(empty)) {
              entries.put(row.path(), row.entries());
            }
          });
    }
    return entries;
  }

  /**
   * Only {@code git add -N} makes such an entry, and it takes the mode from a file. The real one
   * may be gone or different, so git is shown a work tree of stand-ins.
   */
  private static void addIntents(GitWriter git, Map<RepoPath, String> modes) {
    if (modes.isEmpty()) {
      return;
    }
    Layout layout = git.repo().layout();
    try (Scratch scratch = Scratch.inside(layout)) {
      Path standIns = scratch.file("tree");
      for (Map.Entry<RepoPath, String> entry : modes.entrySet()) {
        Path file = entry.getKey().in(standIns);
        PrivateFiles.open(file).close();
        if (entry.getValue().equals("120000")) {
          Files.delete(file);
          Disk.link(file, "nowhere", git.repo().environment(), git.repo().cancellation());

        } else if (entry.getValue().equals("160000")) {
          Files.delete(file);
          ObjectFormat format = ObjectFormat.of(git.repo());
          BareRepository.create(file.resolve(".git"), format, format.emptyTree().hex());
        }
      }
      // Git may be ignoring modes on disk, so it is told which files are executable.
      List<RepoPath> executable =
          modes.keySet().stream().filter(path -> "100755".equals(modes.get(path))).toList();
      List<GitCommand> commands = new ArrayList<>(intend(modes.keySet()));
      intend(executable).forEach(add -> commands.add(add.with("--chmod=+x")));
      for (GitCommand add : commands) {
        git.run(
            add.variable("GIT_DIR", layout.gitDir().toString())
                .variable("GIT_WORK_TREE", standIns.toString()));
      }
    } catch (IOException e) {
      throw Failure.io("mark files as intent-to-add", e);
    }
  }
}
