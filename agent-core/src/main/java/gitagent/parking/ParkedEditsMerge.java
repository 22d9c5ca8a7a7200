package gitagent.parking;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchIndex;
import gitagent.git.TreeListing;
import gitagent.git.TreeMerge;
import gitagent.host.FileModes;
import gitagent.text.Words;
import gitagent.worktree.ConvertedIds;
import gitagent.worktree.FileCopy;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Merges parked edits into files that the operation changed too: the staged version and the
 * work-tree version each on its own. If either conflicts they become a stash that is being popped,
 * which git and every other tool know how to finish.
 */
final class ParkedEditsMerge {
  /** Past this size a merged file keeps the line endings that git gave it. */
  private static final long MOST_TEXT_BYTES = 16 << 20;

  private final Parked parked;
  private final List<ParkedFile> files;
  private final GitWriter git;
  private final Repo repo;

  ParkedEditsMerge(Parked parked, List<ParkedFile> files, GitWriter git) {
    this.parked = parked;
    this.files = files;
    this.git = git;
    repo = git.repo();
  }

  /** Gives the failure to report, if the edits conflict. */
  Optional<Failure> run() throws IOException {
    String head = repo.require("HEAD");
    String base = base(head);
    String staged = tree(base, ParkedFile::staged);
    String edited = tree(base, ParkedFile::work);
    TreeMerge index = TreeMerge.make(repo, base, head, staged);
    TreeMerge work = staged.equals(edited) ? index : TreeMerge.make(repo, base, head, edited);
    git.attempt(GitCommand.of("update-index", "-q", "--refresh"));
    if (!index.conflicts().isEmpty() || !work.conflicts().isEmpty()) {
      return Optional.of(popAsStash(base, staged, edited));
    }
    git.run(GitCommand.of("read-tree", "-m", "-u", "--no-recurse-submodules", head, work.tree()));
    if (!work.tree().equals(index.tree())) {
      Map<RepoPath, Blob> asStaged = new HashMap<>();
      TreeListing.between(repo, work.tree(), index.tree())
          .forEach((path, change) -> asStaged.put(path, change.after()));
      git.run(IndexWriter.plain(repo, asStaged.keySet(), asStaged));
    }
    keepForm(TreeListing.blobs(repo, work.tree(), ParkedFile.paths(files)));
    return Optional.empty();
  }

  /** The commit that the work was made on or, if that is gone, one with the same files. */
  private String base(String head) {
    Optional<String> kept = Optional.ofNullable(parked.base()).flatMap(repo::resolve);
    return kept.isPresent()
        ? kept.get()
        : commit(tree(head, ParkedFile::head), "base of parked work");
  }

  private String tree(String start, Function<ParkedFile, @Nullable Blob> version) {
    try (ScratchIndex index = ScratchIndex.inside(repo)) {
      index.load(start);
      return index.treeAfter(List.of(ParkedFile.indexing(repo, files, version)));
    }
  }

  private String commit(String tree, String message, String... parents) {
    return repo.text(TreeMerge.helperCommit(tree, message, parents)).strip();
  }

  /** Git wrote the merged files afresh; this gives them back their permissions and line endings. */
  private void keepForm(Map<RepoPath, Blob> merged) throws IOException {
    WorkTree workTree = new WorkTree(repo.root());
    Map<RepoPath, FileCopy> unchanged = new HashMap<>();
    for (ParkedFile file : files) {
      Blob now = merged.get(file.path());
      if (file.copy() == null
          || file.work() == null
          || now == null
          || !workTree.hasFile(file.path())) {
        continue;
      }
      Path copy = parked.directory().resolve(file.copy());
      Path written = workTree.locate(file.path());
      if (now.equals(file.work())) {
        unchanged.put(file.path(), new FileCopy(copy, file.permissions()));
      } else if (!now.isLink() && now.mode().equals(file.work().mode())) {
        if (Math.max(Files.size(copy), Files.size(written)) < MOST_TEXT_BYTES) {
          matchUnlessContent(file.path(), copy, now);
        }
        FileModes.set(written, file.permissions());
      }
    }
    FileCopy.restore(repo, unchanged, List.of());
  }

  /** Line endings that git does not convert are content, and the merge has decided those. */
  private void matchUnlessContent(RepoPath path, Path model, Blob merged) throws IOException {
    Path file = path.in(repo.root());
    byte[] asMerged = Files.readAllBytes(file);
    LineEndings.match(model, file);
    if (!merged.id().equals(ConvertedIds.of(repo, List.of(path)).get(path))) {
      Files.write(file, asMerged);
    }
  }

  private Failure popAsStash(String base, String staged, String edited) throws IOException {
    String title = "uncommitted work carried across a " + parked.operation();
    String stash = commit(edited, title, base, commit(staged, "index", base));
    String before = repo.text(GitCommand.of("write-tree")).strip();
    git.run(GitCommand.of("stash", "store", "-m", title, stash));
    parked.without(files).write();
    git.attempt(GitCommand.of("-c", "stash.index=false", "stash", "apply", stash));
    List<RepoPath> conflicts = git.repo().status().conflicts();
    String done = "The " + parked.operation() + " has ended, but your uncommitted edits to ";
    if (conflicts.isEmpty()) {
      return new Failure(
          ErrorCode.CONFLICTS,
          done
              + Words.list(ParkedFile.paths(files), 10)
              + " could not come back as they were staged. They are kept in stash@{0}.",
          "Compare them with `git stash show -p`; the staged version is stash@{0}^2.");
    }
    PrivateFiles.write(repo.layout().stashPopMarker(), stash + "\n" + before + "\nv1\n");
    return new Failure(
        ErrorCode.CONFLICTS,
        done
            + Words.list(conflicts, 10)
            + " conflict with its result. They are kept in stash@{0} until that is resolved.",
        "show_conflicts explains them. Then resolve_conflict and continue_operation, or"
            + " abort_operation to leave them in the stash.");
  }
}
