package gitagent.tools.stash;

import gitagent.contract.Action;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.Status;
import gitagent.git.TreeListing;
import gitagent.git.TreeListing.BlobChange;
import gitagent.worktree.IndexWriter;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Applies a stash, stages what was staged, and drops it unless it is to be kept. {@code git stash
 * pop --index} gives up, or unstages other work, when anything else is staged, so the index is set
 * here entry by entry.
 *
 * @param staged from the stash's base to its index
 * @param work from the stash's base to its work tree
 * @param moved from the stash's base to today's index, for the paths in the stash
 * @param files all that comes back, with untracked files and those that only our note holds
 */
record ApplyStash(
    Stash stash,
    Map<RepoPath, BlobChange> staged,
    Map<RepoPath, BlobChange> work,
    Map<RepoPath, BlobChange> moved,
    List<RepoPath> files,
    boolean keep)
    implements Action {
  /** The output if not all that was staged could be staged again. */
  static final String PARTLY_STAGED = "partly staged";

  static ApplyStash of(Repo repo, Stash stash, boolean keep) {
    String base = stash.hash() + "^1";
    Map<RepoPath, BlobChange> staged = TreeListing.between(repo, base, stash.hash() + "^2");
    Map<RepoPath, BlobChange> work = TreeListing.between(repo, base, stash.hash());
    Set<RepoPath> files = new LinkedHashSet<>(union(staged, work));
    repo.resolve(stash.hash() + "^3")
        .ifPresent(untracked -> files.addAll(TreeListing.below(repo, untracked).keySet()));
    StashNote.read(repo, stash.hash()).ifPresent(note -> files.addAll(note.beyond(repo, files)));
    return new ApplyStash(
        stash, staged, work, TreeListing.toIndex(repo, base, files), List.copyOf(files), keep);
  }

  @Override
  public List<String> commands() {
    List<String> commands = new ArrayList<>(List.of(applying().display()));
    if (!staged.isEmpty()) {
      commands.add("git update-index -z --index-info");
    }
    if (!keep) {
      commands.addAll(new DropStash(stash).commands());
    }
    return commands;
  }

  private GitCommand applying() {
    return GitCommand.of(
        "-c", "stash.index=false", "stash", "apply", "--quiet", Stash.abbreviate(stash.hash(), 12));
  }

  @Override
  public List<String> typed() {
    return List.of(
        GitCommand.of("stash", keep ? "apply" : "pop")
            .withIf(!staged.isEmpty(), "--index")
            .with(stash.name())
            .display());
  }

  @Override
  public String apply(GitWriter git) {
    Status before = git.repo().status();
    // Git's merge refuses an index that holds any intent-to-add entry.
    List<RepoPath> intended = before.changed(Status.Change::isIntended);
    IndexWriter.update(intended, "--force-remove").forEach(git::run);
    RemainingEdits remaining = new RemainingEdits(Map.of());
    try {
      Optional<PartsNote> parts = PartsNote.read(git.repo(), stash);
      if (parts.isEmpty() || !parts.get().restore(git.repo())) {
        remaining = parts.isEmpty() ? remaining : RemainingEdits.stage(git, stash, work.keySet());
        merge(git, Set.copyOf(before.unstaged()));
      }
    } catch (IOException e) {
      throw Failure.io("bring back " + stash.name(), e);
    } finally {
      remaining.unstage(git.uninterruptible());
      IndexWriter.intend(intended).forEach(git.uninterruptible()::run);
    }
    if (!restage(git, Set.copyOf(before.unstaged()))) {
      return PARTLY_STAGED;
    }
    return keep ? "" : new DropStash(stash).apply(git);
  }

  private void merge(GitWriter git, Set<RepoPath> edited) throws IOException {
    String indexBefore = git.run(GitCommand.of("write-tree")).strip();
    try {
      git.run(applying());
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.GIT_FAILED && !git.repo().status().conflicts().isEmpty()) {
        restoreBytes(git.repo(), edited);
        // Continuing needs the stash, and aborting needs the index as it was.
        PrivateFiles.write(
            git.repo().layout().stashPopMarker(),
            stash.hash() + "\n" + indexBefore + "\nv1\n" + (keep ? "keep\n" : ""));
      }
      throw failure;
    }
    restoreBytes(git.repo(), edited);
  }

  private void restoreBytes(Repo repo, Set<RepoPath> edited) throws IOException {
    Optional<StashNote> note = StashNote.read(repo, stash.hash());
    if (note.isPresent()) {
      note.get()
          .restore(
              repo,
              stash.hash(),
              files.stream()
                  .filter(path -> !moved.containsKey(path) && !edited.contains(path))
                  .toList());
    }
  }

  /** Whether all that was staged is staged again. */
  private boolean restage(GitWriter git, Set<RepoPath> edited) {
    Repo repo = git.repo();
    Map<RepoPath, Blob> entries = new HashMap<>();
    List<RepoPath> toMerge = new ArrayList<>();
    for (RepoPath path : union(staged, work)) {
      BlobChange inIndex = staged.get(path);
      BlobChange since = moved.get(path);
      if (since == null) {
        entries.put(
            path,
            inIndex != null ? inIndex.after() : Objects.requireNonNull(work.get(path)).before());
      } else if (inIndex != null && !inIndex.after().equals(since.after())) {
        toMerge.add(path);
      }
    }
    if (!entries.isEmpty()) {
      git.run(IndexWriter.plain(repo, entries.keySet(), entries));
    }
    Set<String> intended =
        Set.copyOf(StashNote.read(repo, stash.hash()).map(StashNote::intended).orElse(List.of()));
    IndexWriter.intend(files.stream().filter(path -> intended.contains(path.toString())).toList())
        .forEach(git::run);
    boolean all = true;
    for (RepoPath path : toMerge) {
      all &= stageMerged(git, path, edited.contains(path));
    }
    git.attempt(GitCommand.of("update-index", "-q", "--refresh"));
    return all;
  }

  /** Stages the stash's staged part of a file that has changed since the stash was made. */
  private boolean stageMerged(GitWriter git, RepoPath path, boolean hasOtherEdits) {
    if (!hasOtherEdits && Objects.equals(staged.get(path), work.get(path))) {
      return git.attempt(GitCommand.of("add", "--force").files(List.of(path))).ok();
    }
    GitCommand diff =
        GitCommand.of("diff-tree", "-p", "--binary", stash.hash() + "^1", stash.hash() + "^2")
            .paths(List.of(path.toString()));
    Repo repo = git.repo();
    return git.attempt(
            GitCommand.of("apply", "--cached", "--whitespace=nowarn")
                .input(in -> repo.stream(diff, patch -> patch.transferTo(in))))
        .ok();
  }

  private static Set<RepoPath> union(
      Map<RepoPath, BlobChange> one, Map<RepoPath, BlobChange> other) {
    Set<RepoPath> paths = new TreeSet<>(one.keySet());
    paths.addAll(other.keySet());
    return paths;
  }
}
