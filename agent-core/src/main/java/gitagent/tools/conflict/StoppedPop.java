package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A stash pop that stopped at conflicts. Git keeps no note of one, so we do.
 *
 * @param before the index's tree just before the pop
 */
record StoppedPop(Repo repo, String stash, String before) {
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
    return new StoppedPop(repo, lines.isEmpty() ? "" : lines.get(0), before);
  }

  /**
   * Leaves things as a pop without conflicts would have: staged as they were, and the stash gone.
   */
  Step finish() {
    Set<String> paths = new TreeSet<>(applied());
    Map<String, Blob> entries = Blobs.inTree(repo, before, paths);
    Map<String, Blob> base = Blobs.inTree(repo, stash + "^1", paths);
    Map<String, Blob> staged = Blobs.inTree(repo, stash + "^2", paths);
    for (String path : changes("^2")) {
      if (Objects.equals(entries.get(path), base.get(path))) {
        entries.compute(path, (same, old) -> staged.get(path));
      } else {
        // It was merged, so only the result can be staged.
        paths.remove(path);
      }
    }
    // What is staged but not in the work tree would be lost by unstaging it.
    paths.removeAll(Set.copyOf(RepoPath.names(repo.status().unstaged())));
    List<GitCommand> commands = new ArrayList<>();
    if (!paths.isEmpty()) {
      commands.add(Blobs.setInIndex(repo, paths, entries::get));
    }
    Optional<Stash> entry =
        repo.stashes().stream().filter(each -> each.hash().equals(stash)).findFirst();
    List<String> missing =
        untracked().stream()
            .filter(path -> !Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS))
            .toList();
    String words = "Finish the stash pop";
    if (entry.isPresent() && missing.isEmpty()) {
      commands.add(GitCommand.of("stash", "drop", entry.get().name()));
      words += " and drop " + entry.get().name() + ", whose changes are now in the work tree";
    } else if (entry.isPresent()) {
      words += ", keeping " + entry.get().name() + " since only it has " + Words.list(missing, 3);
    }
    return Step.of(words, new Close(new Action.RunGit(commands)));
  }

  /** Takes the stash's changes out again. Edits that were there before the pop stay. */
  Step abort() {
    Set<String> paths = new TreeSet<>(applied());

    Map<String, Blob> entries = Blobs.inTree(repo, before, paths);
    // An untracked file goes only while the stash holds the same bytes.
    Set<String> untracked = Set.copyOf(untracked());
    Map<String, Blob> stashed =
        Blobs.inTree(repo, untracked.isEmpty() ? null : stash + "^3", untracked);
    Set<String> tracked = Blobs.inIndex(repo, UnaryOperator.identity(), untracked).keySet();

    Blobs.inWorkTree(repo, untracked)
        .forEach(
            (path, id) -> {
              Blob blob = stashed.get(path);
              if (blob != null && blob.id().equals(id) && !tracked.contains(path)) {
                paths.add(path);
              }
            });

    return Step.of(
        "Abort the stash pop: take its changes to "
            + Words.list(paths, 10)
            + " out again, and keep the stash",
        new Close(new PutBack(List.copyOf(paths), entries)));
  }

  /**
   * The paths that the pop changed. Git stages what it merges, and refuses to merge into a file
   * with unstaged edits, so these held nothing but their entries in {@link #before}.
   */
  private List<String> applied() {
    Set<String> own = new HashSet<>(changes(""));
    own.addAll(renamed(own));
    Set<String> uncommitted = Set.copyOf(RepoPath.names(repo.status().staged()));
    Stream<String> merged =
        repo
            .records(
                GitCommand.of(
                    "diff-index", "--cached", "-z", "--name-only", "--no-renames", before, "--"))
            .stream()
            .filter(own::contains)
            .filter(uncommitted::contains);
    return Stream.concat(merged, RepoPath.names(repo.status().conflicts()).stream())
        .distinct()
        .toList();
  }

  /** Where the branch has moved these files since the stash was made. */
  private List<String> renamed(Set<String> paths) {
    List<String> targets = new ArrayList<>();
    if (!paths.isEmpty()) {
      List<String> renames =
          repo.records(
              GitCommand.of(
                  "diff-tree",
                  "-r",
                  "-z",
                  "-M",
                  "--name-status",
                  "--diff-filter=R",
                  stash + "^1",
                  before,
                  "--"));
      for (int i = 0; i + 2 < renames.size(); i += 3) {
        if (paths.contains(renames.get(i + 1))) {
          targets.add(renames.get(i + 2));
        }
      }
    }
    return targets;
  }

  private List<String> changes(String part) {
    return repo.resolve(stash + part)
        .map(commit -> Blobs.differing(repo, stash + "^1", commit))
        .orElse(List.of());
  }

  private List<String> untracked() {
    return repo.resolve(stash + "^3")
        .map(commit -> Blobs.differing(repo, null, commit))
        .orElse(List.of());
  }

  /** Runs an action, then removes the note. */
  private record Close(Action action) implements Action {
    @Override
    public List<String> commands() {
      return action.commands();
    }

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
