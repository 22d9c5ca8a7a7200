package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.TreeListing;
import gitagent.text.Words;
import gitagent.tools.stash.Stashes;
import gitagent.tools.worktree.PutBack;
import gitagent.worktree.ConvertedIds;
import gitagent.worktree.IndexWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A stash pop that stopped at conflicts. Git keeps no note of one, so we do.
 *
 * @param before the index's tree just before the pop
 */
record StoppedPop(Repo repo, String stash, String before, boolean keep) {
  static StoppedPop of(Repo repo) {
    Path marker = repo.layout().stashPopMarker();
    List<String> lines;
    try {
      lines = Files.readAllLines(marker);
    } catch (IOException e) {
      throw Failure.io("read " + marker, e);
    }
    String before =
        lines.stream()
            .skip(1)
            .findFirst()
            .flatMap(tree -> repo.verify(tree + "^{tree}"))
            .orElse("HEAD");
    return new StoppedPop(
        repo, lines.isEmpty() ? "" : lines.get(0), before, lines.contains("keep"));
  }

  /**
   * Leaves things as a pop without conflicts would have: staged as they were, and the stash gone.
   */
  Step finish() {
    Set<RepoPath> paths = applied();
    Map<RepoPath, Blob> entries = TreeListing.blobs(repo, before, paths);
    for (TreeListing.BlobChange staged : changes("^2").values()) {
      Blob entry = entries.get(staged.path());
      if (entry == null ? !staged.before().exists() : entry.equals(staged.before())) {
        entries.put(staged.path(), staged.after());
      } else {
        // It was merged, so only the result can be staged.
        paths.remove(staged.path());
      }
    }
    // What is staged but not in the work tree would be lost by unstaging it.
    repo.status().unstaged().forEach(paths::remove);
    List<GitCommand> commands = new ArrayList<>();
    if (!paths.isEmpty()) {
      commands.add(IndexWriter.plain(repo, paths, entries));
    }
    Optional<Stash> entry = Stashes.withHash(repo, stash);
    List<RepoPath> missing =
        untracked().keySet().stream()
            .filter(path -> !Files.exists(path.in(repo.root()), LinkOption.NOFOLLOW_LINKS))
            .toList();
    String words = "Finish the stash pop";
    if (entry.isPresent() && keep) {
      words = "Finish the stash pop, keeping " + entry.get().name();
    } else if (entry.isPresent() && missing.isEmpty()) {
      commands.add(GitCommand.of("stash", "drop", entry.get().name()));
      words =
          "Finish the stash pop and drop "
              + entry.get().name()
              + ", whose changes are now in the work tree";
    } else if (entry.isPresent()) {
      words =
          "Finish the stash pop, keeping "
              + entry.get().name()
              + " since only it has "
              + Words.list(missing, 3);
    }
    // A shadow may lack a file that is really there, unless it is asked for.
    return Step.of(words, new Close(new Action.RunGit(commands))).tried(Trial.WHOLE.with(missing));
  }

  /** Takes the stash's changes out again. Edits that were there before the pop stay. */
  Step abort() {
    Set<RepoPath> paths = applied();
    Map<RepoPath, Blob> entries = TreeListing.blobs(repo, before, paths);
    // An untracked file goes only while the stash holds the same bytes.
    Map<RepoPath, Blob> stashed = untracked();
    Set<RepoPath> tracked = IndexListing.at(repo, IndexListing.COMMAND, stashed.keySet()).keySet();
    Map<RepoPath, ObjectId> present = ConvertedIds.of(repo, stashed.keySet());
    stashed.forEach(
        (path, blob) -> {
          if (blob.id().equals(present.get(path)) && !tracked.contains(path)) {
            paths.add(path);
          }
        });
    return Step.of(
            "Abort the stash pop: take its changes to "
                + Words.list(paths, 10)
                + " out again, and keep the stash",
            new Close(new PutBack(List.copyOf(paths), entries)))
        .tried(Trial.WHOLE.with(List.copyOf(paths)));
  }

  /**
   * The paths that the pop changed. Git stages what it merges, and refuses to merge into a file
   * with unstaged edits, so these held nothing but their entries in {@link #before}.
   */
  private Set<RepoPath> applied() {
    Set<RepoPath> own = new HashSet<>(changes("").keySet());
    own.addAll(renamed(own));
    own.retainAll(Set.copyOf(repo.status().staged()));
    Set<RepoPath> paths = new TreeSet<>(TreeListing.toIndex(repo, before, own).keySet());
    paths.addAll(repo.status().conflicts());
    return paths;
  }

  /** Where the branch has moved these files since the stash was made. */
  private List<RepoPath> renamed(Set<RepoPath> paths) {
    List<RepoPath> targets = new ArrayList<>();
    if (!paths.isEmpty()) {
      GitCommand renames =
          GitCommand.of("diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=R");
      RawRecords.inGroups(
          repo,
          renames.with(stash + "^1", before, "--"),
          3,
          rename -> {
            if (paths.contains(RepoPath.ofRaw(rename.get(1)))) {
              targets.add(RepoPath.ofRaw(rename.get(2)));
            }
          });
    }
    return targets;
  }

  private Map<RepoPath, TreeListing.BlobChange> changes(String part) {
    return repo.resolve(stash + part)
        .map(commit -> TreeListing.between(repo, stash + "^1", commit))
        .orElse(Map.of());
  }

  private Map<RepoPath, Blob> untracked() {
    return repo.resolve(stash + "^3")
        .map(commit -> TreeListing.below(repo, commit))
        .orElse(Map.of());
  }

  /** Runs an action, then removes the note. */
  private record Close(Action action) implements Action.Around {

    @Override
    public String apply(GitWriter git) {
      String output = action.apply(git);
      Path marker = git.repo().layout().stashPopMarker();
      try {
        Files.deleteIfExists(marker);
      } catch (IOException e) {
        throw Failure.io("remove " + marker, e);
      }
      return output;
    }
  }
}
