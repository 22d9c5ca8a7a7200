package gitagent.worktree;

import gitagent.error.Failure;
import gitagent.git.BareRepository;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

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
    git.run(withoutFlags(ObjectFormat.of(git.repo()), entries));
    addIntents(git, intended);
    flag(git, "--assume-unchanged", assumed);
    flag(git, "--skip-worktree", skipped);
    // The new entries have no file times, and plumbing would take them all for edited.
    git.attempt(GitCommand.of("update-index", "-q", "--unmerged", "--refresh"));
  }

  /**
   * The one command that sets the entries' modes and objects. It leaves intent-to-add entries out.
   */
  public static GitCommand withoutFlags(
      ObjectFormat format, Map<RepoPath, List<IndexEntry>> entries, String... options) {
    List<String> removals = new ArrayList<>();
    List<String> additions = new ArrayList<>();
    new TreeMap<>(entries)
        .forEach(
            (path, stages) -> {
              // Setting stage 0 replaces every stage, and a needless removal shifts the index.
              if (stages.isEmpty() || stages.get(0).isIntended() || stages.get(0).isConflicted()) {
                removals.add("0 " + format.zero() + "\t" + path.raw());
              }
              for (IndexEntry entry : stages) {
                if (!entry.isIntended()) {
                  additions.add(
                      entry.mode() + " " + entry.id() + " " + entry.stage() + "\t" + path.raw());
                }
              }
            });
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

  private static void flag(GitWriter git, String option, List<RepoPath> paths) {
    if (!paths.isEmpty()) {
      git.run(UPDATE.with(option, "--stdin").input(RawRecords.feed(paths)));
    }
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
          Files.createSymbolicLink(file, Path.of("nowhere"));
        } else if (entry.getValue().equals("100755")) {
          FileState.setMode(file, "rwx------");
        } else if (entry.getValue().equals("160000")) {
          Files.delete(file);
          ObjectFormat format = ObjectFormat.of(git.repo());
          BareRepository.create(file.resolve(".git"), format, format.emptyTree().hex());
        }
      }
      List<String> pathspecs =
          modes.keySet().stream().map(path -> ":(top,literal)" + path.raw()).toList();
      git.run(
          GitCommand.of(
                  "add", "-N", "-f", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul")
              .variable("GIT_DIR", layout.gitDir().toString())
              .variable("GIT_WORK_TREE", standIns.toString())
              .input(RawRecords.feed(pathspecs, '\0')));
    } catch (IOException e) {
      throw Failure.io("mark files as intent-to-add", e);
    }
  }
}
