package gitagent.guard;

import gitagent.contract.Effect;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.host.FileNames;
import gitagent.journal.Journal;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.text.Words;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.Spellings;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the real result of a call against its preview. A hook runs only for real, and can change
 * anything.
 */
final class Surprises {
  private Surprises() {}

  /** A warning for each way in which they differ. */
  static List<String> of(CallState.Cleared call, Journal.Recorded real, Repo after) {
    List<Effect> shown = call.shown().effects();
    List<Effect> rehearsed = call.plan().effects();
    if (shown.isEmpty() || rehearsed.isEmpty()) {
      return List.of();
    }
    Effect expected = shown.get(shown.size() - 1);
    List<String> warnings = new ArrayList<>();
    Set<String> committed = new TreeSet<>();
    if (!expected.made().isEmpty()
        && !expected.head().to().equals(after.head())
        && expected.head().changes()) {
      committed.addAll(
          inCommits(expected, rehearsed.get(rehearsed.size() - 1).head().from().commit(), after));
      say("commit", committed, " show_commit shows what went in.", warnings);
      warnings.addAll(inMessages(expected, after));
    }
    Set<String> others = inFiles(expected, real, after);
    others.removeAll(committed);
    say("result", others, "", warnings);
    return warnings;
  }

  private static void say(String what, Set<String> paths, String more, List<String> warnings) {
    if (!paths.isEmpty()) {
      warnings.add(
          "The "
              + what
              + " differs from the preview in "
              + Words.list(paths, 10)
              + ": a hook or another program changed it."
              + more);
    }
  }

  private static Set<String> inCommits(Effect expected, @Nullable ObjectId base, Repo after) {
    Set<FileChange> made =
        Set.copyOf(Patch.between(base == null ? null : base.hex(), "HEAD").files(after));
    Set<FileChange> shown = Set.copyOf(expected.committed());
    return Stream.concat(made.stream(), shown.stream())
        .filter(file -> !made.contains(file) || !shown.contains(file))
        .map(FileChange::path)
        .collect(Collectors.toSet());
  }

  private static List<String> inMessages(Effect expected, Repo after) {
    Set<String> shown = expected.made().stream().map(Commit::message).collect(Collectors.toSet());
    // The commits that were made for other branches are not below HEAD.
    Set<String> line = new HashSet<>(Set.of(String.valueOf(expected.head().to().commit())));
    int count = 0;
    for (Commit commit : expected.made()) {
      if (line.contains(commit.hash())) {
        commit.parents().stream().limit(1).forEach(line::add);
        count++;
      }
    }
    return after.log(List.of("--first-parent", "-" + count, "HEAD")).stream()
        .map(Commit::message)
        .filter(message -> !shown.contains(message))
        .limit(1)
        .map(
            message ->
                "The commit's message differs from the preview: a hook changed it to: " + message)
        .toList();
  }

  private static Set<String> inFiles(Effect expected, Journal.Recorded real, Repo after) {
    Set<String> differing = new TreeSet<>();
    real.index()
        .forEach(
            (path, entries) -> {
              Transition<List<IndexEntry>> shown = expected.index().get(path);
              if (!ids(entries.to()).equals(ids(shown == null ? entries.from() : shown.to()))) {
                differing.add(path.toString());
              }
            });
    Set<RepoPath> rewritten = new HashSet<>();
    real.files()
        .forEach(
            (path, file) -> {
              Transition<FileState> shown = expected.files().get(path);
              if (!file.to()
                  .content()
                  .equals((shown == null ? file.from() : shown.to()).content())) {
                rewritten.add(path);
              }
            });
    if (!rewritten.isEmpty()) {
      // A file in LFS is only a pointer in the rehearsal, and is as expected if git calls it
      // unchanged.
      DirtyPaths dirty = DirtyPaths.of(after);
      dropOldSpellings(rewritten, expected, after);
      rewritten.stream()
          .filter(
              path ->
                  !expected.files().containsKey(path)
                      || dirty.edited().contains(path)
                      || path.isWithin(dirty.untracked()))
          .filter(path -> !isStoredAs(expected.files().get(path), path, after))
          .forEach(path -> differing.add(path.toString()));
    }
    return differing;
  }

  /** Where the disk folds case, a name that went still finds the file that took its place. */
  private static void dropOldSpellings(Set<RepoPath> paths, Effect expected, Repo after) {
    if (after.isOn("core.ignorecase")) {
      Set<RepoPath> shown = new HashSet<>(expected.files().keySet());
      expected
          .files()
          .forEach(
              (path, file) -> {
                if (!file.to().isLeaf()) {
                  shown.remove(path);
                }
              });
      Set<String> folded = Spellings.folded(shown);
      paths.removeIf(
          path -> !shown.contains(path) && folded.contains(FileNames.folded(path.toString())));
    }
  }

  /** Whether git's filters turn the file into what was shown, as they do an edited file in LFS. */
  private static boolean isStoredAs(
      @Nullable Transition<FileState> shown, RepoPath path, Repo after) {
    return shown != null
        && Files.isRegularFile(path.in(after.root()), LinkOption.NOFOLLOW_LINKS)
        && after
            .attempt(GitCommand.of("hash-object", "--", path.toString()))
            .out()
            .strip()
            .equals(shown.to().content());
  }

  private static List<ObjectId> ids(List<IndexEntry> entries) {
    return entries.stream().map(IndexEntry::id).toList();
  }
}
