package gitagent.tools.stash;

import gitagent.contract.Action;
import gitagent.diff.EntryChange;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.Status;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Applies a stash, stages what was staged, and drops it. {@code git stash pop --index} gives up, or
 * unstages other work, when anything else is staged, so the index is set here entry by entry.
 *
 * @param staged from the stash's base to its index
 * @param work from the stash's base to its work tree
 * @param moved from the stash's base to today's index, for the paths in the stash
 * @param noted the files in our note, where a change of line endings alone is all that is kept
 */
record ApplyStash(
    Stash stash,
    Map<String, EntryChange> staged,
    Map<String, EntryChange> work,
    Map<String, EntryChange> moved,
    List<String> untracked,
    Set<String> noted)
    implements Action {
  private static final GitCommand SET_INDEX = GitCommand.of("update-index", "-z", "--index-info");

  static ApplyStash of(Repo repo, Stash stash) {
    String base = stash.hash() + "^1";
    Map<String, EntryChange> staged =
        EntryChange.between(repo, base, stash.hash() + "^2", path -> true);
    Map<String, EntryChange> work = EntryChange.between(repo, base, stash.hash(), path -> true);
    Set<String> noted = StashNote.read(repo, stash.hash()).map(StashNote::files).orElse(Set.of());
    return new ApplyStash(
        stash,
        staged,
        work,
        EntryChange.toIndex(
            repo,
            base,
            path -> staged.containsKey(path) || work.containsKey(path) || noted.contains(path)),
        repo.resolve(stash.hash() + "^3")
            .map(
                commit -> repo.records(GitCommand.of("ls-tree", "-r", "-z", "--name-only", commit)))
            .orElse(List.of()),
        noted);
  }

  List<String> files() {
    return Stream.of(tracked(), untracked, noted).flatMap(Collection::stream).distinct().toList();
  }

  @Override
  public List<String> commands() {
    List<String> commands = new ArrayList<>(List.of(applying().display()));
    if (!staged.isEmpty()) {
      commands.add(SET_INDEX.display());
    }
    commands.addAll(new DropStash(stash).commands());
    return commands;
  }

  private GitCommand applying() {
    return GitCommand.of("stash", "apply", "--quiet", stash.hash().substring(0, 12));
  }

  @Override
  public String apply(GitWriter git) {
    Status before = git.repo().status();
    // Git's merge refuses an index that holds any intent-to-add entry.
    List<String> intended =
        before.changes().stream()
            .filter(change -> change.worktree() == 'A')
            .map(Status.Change::name)
            .toList();
    if (!intended.isEmpty()) {
      git.run(
          GitCommand.of("update-index", "-z", "--force-remove", "--stdin")
              .input(Blobs.separated(intended)));
    }
    try {
      merge(git, Set.copyOf(RepoPath.names(before.unstaged())));
    } finally {
      intend(git.uninterruptible(), intended);
    }
    return restage(git) ? new DropStash(stash).apply(git) : "";
  }

  private static void intend(GitWriter git, List<String> paths) {
    if (!paths.isEmpty()) {
      git.run(GitCommand.of("add", "--intent-to-add", "--force").manyPaths(paths));
    }
  }

  private void merge(GitWriter git, Set<String> edited) {
    String indexBefore = git.run(GitCommand.of("write-tree")).strip();
    try {
      try {
        git.run(applying());
      } catch (Failure failure) {
        if (failure.code() == ErrorCode.GIT_FAILED && !git.repo().status().conflicts().isEmpty()) {
          restoreBytes(git.repo(), edited);
          mark(git.repo(), indexBefore);
        }
        throw failure;
      }
      restoreBytes(git.repo(), edited);
    } catch (IOException e) {
      throw Failure.io("bring back " + stash.name(), e);
    }
  }

  private void restoreBytes(Repo repo, Set<String> edited) throws IOException {
    Optional<StashNote> note = StashNote.read(repo, stash.hash());
    if (note.isPresent()) {
      note.get()
          .restore(repo, stash.hash(), path -> !moved.containsKey(path) && !edited.contains(path));
    }
  }

  /** Continuing needs the stash, and aborting needs the index as it was. */
  private void mark(Repo repo, String indexBefore) throws IOException {
    PrivateFiles.write(
        repo.layout().stashPopMarker(), stash.hash() + "\n" + indexBefore + "\nv1\n");
  }

  /** Whether all that was staged is staged again. */
  private boolean restage(GitWriter git) {
    StringBuilder entries = new StringBuilder();

    List<String> toMerge = new ArrayList<>();
    for (String path : tracked()) {
      EntryChange inIndex = staged.get(path);
      EntryChange since = moved.get(path);
      if (since != null) {
        if (inIndex != null && !inIndex.after().equals(since.after())) {
          toMerge.add(path);
        }
      } else if (inIndex != null) {
        entries.append(inIndex.after().indexInfo(path));
      } else {
        entries.append(Objects.requireNonNull(work.get(path)).before().indexInfo(path));
      }
    }
    git.run(SET_INDEX.input(entries.toString()));
    intend(
        git, StashNote.read(git.repo(), stash.hash()).map(StashNote::intended).orElse(List.of()));
    boolean all = true;
    for (String path : toMerge) {
      all &= stageMerged(git, path);
    }
    git.attempt(GitCommand.of("update-index", "-q", "--refresh"));
    return all;
  }

  /** Stages the stash's staged part of a file that has changed since the stash was made. */
  private boolean stageMerged(GitWriter git, String path) {
    if (Objects.equals(staged.get(path), work.get(path))) {
      return git.attempt(GitCommand.of("add", "--force").paths(List.of(path))).ok();
    }
    GitCommand diff =
        GitCommand.of("diff-tree", "-p", "--binary", stash.hash() + "^1", stash.hash() + "^2")
            .paths(List.of(path));
    Repo repo = git.repo();
    return git.attempt(
            GitCommand.of("apply", "--cached", "--whitespace=nowarn")
                .input(in -> repo.stream(diff, patch -> patch.transferTo(in))))
        .ok();
  }

  private Set<String> tracked() {
    Set<String> paths = new TreeSet<>(staged.keySet());
    paths.addAll(work.keySet());
    return paths;
  }
}
