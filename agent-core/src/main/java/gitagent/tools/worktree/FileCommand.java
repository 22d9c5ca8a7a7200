package gitagent.tools.worktree;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An everyday git command on exactly these files, in time that grows only with their number.
 *
 * <p>Git tries every pathspec on every entry of the index. So most of a long list goes to plumbing,
 * which looks each name up. The command itself runs last, on the files that need its judgement and
 * on one more, so that its hook runs once and sees the whole result.
 *
 * @param command without its paths
 * @param job what the command does to an ordinary file
 * @param files a short list may name directories too
 */
public record FileCommand(GitCommand command, Job job, List<RepoPath> files) implements Action {
  /** Where a file's content comes from, and where it goes. */
  public enum Job {
    /** From the work tree to the index. */
    STAGE,
    /** From HEAD to the index. */
    UNSTAGE,
    /** From HEAD to the index and the work tree. */
    DISCARD
  }

  /** Makes the files as they are in a commit, which must be HEAD or, before that exists, empty. */
  public static FileCommand discard(String head, List<RepoPath> files) {
    return new FileCommand(
        GitCommand.of("restore", "--source=" + head, "--staged", "--worktree"), Job.DISCARD, files);
  }

  @Override
  public List<String> commands() {
    List<String> commands = new ArrayList<>();
    if (isLong()) {
      commands.addAll(
          switch (job) {
            case STAGE -> List.of("git update-index --add --remove --replace --stdin");
            case UNSTAGE -> List.of("git update-index --index-info");
            case DISCARD -> PutBack.COMMANDS;
          });
    }
    commands.add(on(files).display());
    return commands;
  }

  @Override
  public String apply(GitWriter git) {
    if (!isLong()) {
      return git.run(on(files));
    }
    Repo repo = git.repo();
    Set<RepoPath> bulk = ordinary(repo);
    Map<RepoPath, Blob> committed =
        job == Job.STAGE
            ? Map.of()
            : TreeListing.blobs(repo, repo.resolve("HEAD").orElse(null), bulk);
    // The command gets the last file, since an early one may be the attributes of the others. It
    // gets no removal, which on a disk that folds case could take a file that was just written.
    bulk.stream()
        .filter(file -> committed.isEmpty() || committed.containsKey(file))
        .max(Comparator.naturalOrder())
        .ifPresent(bulk::remove);
    String output = bulk.isEmpty() ? "" : inBulk(git, List.copyOf(bulk), committed);
    Set<RepoPath> rest = new LinkedHashSet<>(files);
    rest.removeAll(bulk);
    if (job == Job.STAGE) {
      // Git refuses a pathspec that leads through a link, and such a file is simply gone.
      WorkTree workTree = new WorkTree(repo.root());
      List<RepoPath> gone = rest.stream().filter(file -> isCutOff(file, workTree)).toList();
      IndexWriter.update(gone, "--force-remove").forEach(git::run);
      gone.forEach(rest::remove);
    }
    return rest.isEmpty() ? output : output + git.run(on(rest));
  }

  /** A name matches all that is below it, and git may reject a second pathspec for the same. */
  private GitCommand on(Collection<RepoPath> paths) {
    Set<RepoPath> named = new HashSet<>(paths);
    return command.files(
        paths.stream().filter(path -> path.parents().stream().noneMatch(named::contains)).toList());
  }

  /** Whether a file or a link stands where one of its folders would be. */
  private static boolean isCutOff(RepoPath file, WorkTree workTree) {
    try {
      return !workTree.isDirectory(file) && !workTree.inTheWayOf(file).isEmpty();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  private boolean isLong() {
    return files.size() > GitCommand.MOST_PATHS;
  }

  private String inBulk(GitWriter git, List<RepoPath> bulk, Map<RepoPath, Blob> committed) {
    return switch (job) {
      case STAGE -> git.run(IndexWriter.update(bulk, "--add", "--remove", "--replace").get(0));
      case UNSTAGE -> git.run(IndexWriter.plain(git.repo(), bulk, committed));
      case DISCARD -> new PutBack(bulk, committed).apply(git);
    };
  }

  /**
   * The files that plumbing treats as the command would. That leaves out conflicts, submodules,
   * entries with a flag, and any place where a file and a directory have the same name.
   */
  private Set<RepoPath> ordinary(Repo repo) {
    Set<RepoPath> named = new HashSet<>(files);
    Set<RepoPath> directories = new HashSet<>();
    files.forEach(file -> directories.addAll(file.parents()));
    Set<RepoPath> plain = new HashSet<>();
    Set<RepoPath> special = new HashSet<>();
    IndexListing.scan(
        repo,
        Set.of(),
        row -> {
          if (named.contains(row.path())) {
            (row.tag() == IndexEntry.PLAIN && !row.isSubmodule() ? plain : special).add(row.path());
          }
        });
    // Git decides whether a new entry is outside a sparse checkout, and how its folder is spelt.
    boolean judgesNew = repo.isOn(job == Job.STAGE ? "core.ignorecase" : "core.sparsecheckout");
    WorkTree workTree = new WorkTree(repo.root());
    Set<RepoPath> ordinary = new LinkedHashSet<>();
    for (RepoPath file : files) {
      try {
        if (!special.contains(file)
            && (!judgesNew || plain.contains(file))
            && !directories.contains(file)
            && !file.parent().isWithin(named)
            && !workTree.isDirectory(file)
            && !isCutOff(file, workTree)) {
          ordinary.add(file);
        }
      } catch (IOException e) {
        throw Failure.io("read " + file, e);
      }
    }
    return ordinary;
  }
}
