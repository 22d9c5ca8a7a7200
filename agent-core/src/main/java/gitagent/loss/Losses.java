package gitagent.loss;

import gitagent.diff.EntryChange;
import gitagent.diff.FileFacts;
import gitagent.diff.LineCount;
import gitagent.diff.PathSet;
import gitagent.git.Blobs;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Stash;
import gitagent.text.Words;
import gitagent.tool.Loss;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The losses of the usual kinds. Paths are from the root, and "." or none at all is everything. */
public final class Losses {
  private Losses() {}

  /** Staged, unstaged and conflicted changes to tracked files at or below these paths. */
  public static List<Loss> uncommitted(Repo repo, Collection<String> paths) {
    PathSet wanted = new PathSet(paths);
    Set<String> changed = new TreeSet<>(repo.status().conflicts());
    repo.status().changes().forEach(change -> changed.add(change.path()));
    changed.removeIf(path -> !wanted.covers(path));
    if (changed.isEmpty()) {
      return List.of();
    }
    PathSet files = new PathSet(changed);
    // Each read of a large index costs, and plain unstaged edits leave nothing to find there.
    boolean indexed =
        !repo.status().conflicts().isEmpty()
            || repo.status().changes().stream()
                .anyMatch(
                    c ->
                        changed.contains(c.path())
                            && (c.index() != '.' || c.worktree() != 'M' || c.submodule()));
    Map<String, LineCount> staged =
        !indexed ? Map.of() : byPath(LineCount.of(repo, GitCommand.of("diff", "--cached"), files));
    Map<String, LineCount> unstaged = byPath(LineCount.of(repo, GitCommand.of("diff"), files));
    Map<String, EntryChange> index =
        !indexed ? Map.of() : EntryChange.toIndex(repo, LineCount.base(repo), changed::contains);
    List<Loss> losses = new ArrayList<>();
    for (String path : changed) {
      List<String> parts = new ArrayList<>();
      Optional.ofNullable(staged.get(path)).ifPresent(c -> parts.add(c.words() + " staged"));
      Optional.ofNullable(unstaged.get(path)).ifPresent(c -> parts.add(c.words() + " unstaged"));
      EntryChange entry = index.get(path);
      losses.add(
          new Loss(
              (entry != null && !entry.before().exists() ? "new file " : "changes to ")
                  + path
                  + (parts.isEmpty() ? "" : " (" + String.join(", ", parts) + ")"),
              key(path, FileFacts.of(repo.root().resolve(path)))
                  + (entry == null ? "" : " " + entry.after().id())));
    }
    return losses;
  }

  /** Whole files that git does not track; {@code kind} is "untracked" or "ignored". */
  public static List<Loss> files(Repo repo, String kind, Collection<String> files) {
    List<Loss> losses = new ArrayList<>();
    for (String path : files) {
      repo.cancellation().check();
      FileFacts facts = FileFacts.of(repo.root().resolve(path));
      losses.add(new Loss(kind + " file " + path + " (" + facts.size() + ")", key(path, facts)));
    }
    return losses;
  }

  /**
   * The commits of a tip that no branch, tag or remote branch would still reach, newest first.
   *
   * @param goneRefs full names of the refs that will be deleted or moved
   * @param kept commits that stay reachable, such as where a ref is moved to
   */
  public static List<Loss> commits(
      Repo repo, String tip, Collection<String> goneRefs, Collection<String> kept) {
    Stream<String> live =
        repo.refs().entrySet().stream()
            .filter(ref -> ref.getKey().matches("refs/(heads|tags|remotes)/.*"))
            .filter(ref -> !goneRefs.contains(ref.getKey()))
            .map(Map.Entry::getValue);
    return commitsOnlyIn(repo, tip, Stream.concat(live, kept.stream()).toList());
  }

  /** The commits of a tip that none of the others reach, newest first. */
  public static List<Loss> commitsOnlyIn(Repo repo, String tip, Collection<String> others) {
    String known = others.stream().map(id -> "^" + id + "\n").collect(Collectors.joining());
    List<Loss> losses = new ArrayList<>();
    repo.each(
        GitCommand.of("log", "-z", "--format=%H %s", "--stdin", tip, "--").input(known),
        record -> {
          String[] f = record.split(" ", 2);
          losses.add(
              new Loss("commit " + Commit.abbreviate(f[0]) + " " + f[1], Loss.commitKey(f[0])));
        });
    return losses;
  }

  public static Loss stash(Repo repo, Stash stash) {
    GitCommand show = GitCommand.of("diff", stash.hash() + "^", stash.hash());
    List<String> files = new ArrayList<>();
    PathSet all = new PathSet(List.of());
    LineCount.of(repo, show, all).forEach(c -> files.add(c.path() + " " + c.words()));
    repo.resolve(stash.hash() + "^3")
        .ifPresent(
            untracked ->
                LineCount.of(repo, GitCommand.of("diff", Blobs.emptyTree(repo), untracked), all)
                    .forEach(c -> files.add(c.path() + " " + c.words())));
    return new Loss(
        stash.name() + " \"" + stash.message() + "\" (" + Words.list(files, 10) + ")",
        "stash " + stash.hash());
  }

  private static String key(String path, FileFacts facts) {
    return "file " + path + " " + facts.digest();
  }

  private static Map<String, LineCount> byPath(List<LineCount> counts) {
    // A conflicted path is listed twice, and the second has the counts.
    return counts.stream()
        .collect(Collectors.toMap(LineCount::path, c -> c, (first, second) -> second));
  }
}
