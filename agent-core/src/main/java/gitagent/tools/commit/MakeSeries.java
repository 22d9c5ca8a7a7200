package gitagent.tools.commit;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.NewBlobs;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchIndex;
import gitagent.git.TreeListing;
import gitagent.worktree.EditedTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes every commit of a series or none. The work tree is never written. */
record MakeSeries(@Nullable GitCommand staging, List<String> messages, List<List<Piece>> parts)
    implements Action {
  @Override
  public List<String> commands() {
    return Stream.concat(Stream.ofNullable(staging), messages.stream().map(MakeCommit::command))
        .map(MakeCommit::display)
        .toList();
  }

  @Override
  public String apply(GitWriter git) {
    Optional<String> start = git.repo().resolve("HEAD");
    StringBuilder output = new StringBuilder();
    try (ScratchIndex index = ScratchIndex.copyOf(git.repo())) {
      if (staging != null) {
        git.run(index.on(staging));
      }
      Repo repo = git.repo();
      NewBlobs blobs = new NewBlobs(repo);
      List<EditedTree> trees =
          SeriesTrees.of(repo, start.orElse(null), index.treeAfter(List.of()), parts, blobs);
      blobs.store(repo);
      Map<RepoPath, TreeListing.BlobChange> byHooks = Map.of();
      for (int i = 0; i < trees.size(); i++) {
        HookEdits.keptIn(trees.get(i), byHooks, repo).loadInto(index, repo);
        output.append(MakeCommit.run(index.on(MakeCommit.command(messages.get(i))), git));
        byHooks = HookEdits.since(trees.get(i), repo);
      }
      if (staging != null) {
        git.run(staging);
      }
      HookEdits.stage(byHooks, git.uninterruptible());

    } catch (Failure failure) {
      takeBack(start.orElse(null), git.uninterruptible());
      throw failure;
    }
    return output.toString();
  }

  private static void takeBack(@Nullable String start, GitWriter git) {
    String now = git.repo().resolve("HEAD").orElse(null);
    if (now != null && !now.equals(start)) {
      GitCommand move = GitCommand.of("update-ref", "-m", "split: taken back");
      git.run(start == null ? move.with("-d", "HEAD", now) : move.with("HEAD", start, now));
    }
  }
}
