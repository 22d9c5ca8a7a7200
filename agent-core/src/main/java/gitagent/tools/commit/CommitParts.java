package gitagent.tools.commit;

import gitagent.contract.Action;
import gitagent.contract.TypedForm;
import gitagent.git.GitCommand;
import gitagent.git.GitHooks;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.SetVersions;
import gitagent.worktree.EditedTree;
import gitagent.worktree.IndexWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Commits some lines. Other staged work stays staged, and no file is written. */
public record CommitParts(EditedTree tree, SetVersions staging, GitCommand commit)
    implements Action {
  public static CommitParts of(ChosenParts parts, GitCommand commit) {
    return new CommitParts(parts.committed(), parts.staging(), commit);
  }

  @Override
  public List<String> commands() {
    return Stream.concat(staging.commands().stream(), Stream.of(MakeCommit.display(commit)))
        .toList();
  }

  @Override
  public List<String> typed() {
    return Stream.concat(
            staging.typed().stream(), Stream.of(TypedForm.of(MakeCommit.display(commit))))
        .toList();
  }

  @Override
  public String apply(GitWriter git) {
    String output =
        IndexRollback.around(
            git,
            () -> {
              staging.apply(git);
              return MakeCommit.ofTree(tree, commit, git);
            });
    if (GitHooks.areSetUp(git.repo())) {
      followHooks(git.uninterruptible());
    }
    return output;
  }

  /**
   * Where a hook changed what went in, the index would otherwise hold the reverse of that change.
   */
  private void followHooks(GitWriter git) {
    Repo repo = git.repo();
    Map<RepoPath, TreeListing.BlobChange> changed =
        TreeListing.between(repo, tree.store(repo), "HEAD");
    Map<RepoPath, IndexEntry> staged =
        IndexListing.at(repo, IndexListing.COMMAND, changed.keySet());
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    changed.forEach(
        (path, change) -> {
          if (IndexEntry.plain(IndexEntry.blobOf(staged.get(path)))
              .equals(IndexEntry.plain(change.before()))) {
            entries.put(path, IndexEntry.plain(change.after()));
          }
        });
    IndexWriter.set(git, entries);
  }
}
