package gitagent.journal.snapshot;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Head;
import gitagent.git.Layout;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.WorktreeRefs;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads everything that undo restores apart from the index and the work tree. */
public final class GitState {
  /** Where the tips are kept that a push has taken from a remote. */
  public static final String OVERWRITTEN = "refs/git-agent/overwritten/";

  public static final String SYMBOLIC = WorktreeRefs.SYMBOLIC;

  /** What git's directory holds of an operation under way, and of this worktree's set-up. */
  private static final List<String> STATE =
      List.of(
          "MERGE_HEAD",
          "MERGE_MSG",
          "MERGE_MODE",
          "MERGE_RR",
          "MERGE_AUTOSTASH",
          "AUTO_MERGE",
          "SQUASH_MSG",
          "CHERRY_PICK_HEAD",
          "REVERT_HEAD",
          "REBASE_HEAD",
          "rebase-merge",
          "rebase-apply",
          "sequencer",
          "BISECT_LOG",
          "BISECT_START",
          "BISECT_TERMS",
          "BISECT_NAMES",
          "BISECT_HEAD",
          "BISECT_EXPECTED_REV",
          "BISECT_ANCESTORS_OK",
          "BISECT_FIRST_PARENT",
          "config.worktree",
          "info/sparse-checkout");

  private GitState() {}

  /**
   * The values now. Stashes come newest first.
   *
   * @param save whether to keep the bytes of git's state files
   */
  public static Map<PartKey, String> read(Repo repo, ContentStore contents, boolean save)
      throws IOException {
    Map<PartKey, String> values = new LinkedHashMap<>();
    refs(repo, values);
    if (values.remove(new PartKey(PartKind.REF, "refs/stash")) != null) {
      stashes(repo).forEach((name, value) -> values.put(new PartKey(PartKind.STASH, name), value));
    }
    for (String record : RawRecords.of(repo, GitCommand.of("config", "--local", "-z", "--list"))) {
      String[] pair = record.split("\n", 2);
      String value = pair.length == 2 ? pair[1] : "true";
      values.merge(new PartKey(PartKind.CONFIG, pair[0]), value + "\0", String::concat);
    }
    StateFiles.read(repo, stateFiles(repo.layout()), STATE::contains, contents, save)
        .forEach((path, state) -> values.put(PartKey.of(PartKind.STATE, path), state.stored()));
    return values;
  }

  /** The paths in git's directory that are, or would be, state files. */
  public static List<RepoPath> stateFiles(Layout layout) throws IOException {
    WorkTree gitDir = new WorkTree(layout.gitDir());
    List<RepoPath> paths = new ArrayList<>();
    gitDir.walk(RepoPath.ROOT.child(layout.workState()), paths, new ArrayList<>());
    for (String name : STATE) {
      gitDir.walk(RepoPath.of(name), paths, new ArrayList<>());
    }
    return paths;
  }

  /**
   * What differs between two readings. What a fetch or a push learnt stays true, so remote-tracking
   * refs count only with their remote's config, or if they were deleted by hand.
   *
   * @param reachedRemote whether a deleted remote-tracking ref may mirror a deletion there
   */
  public static List<PartChange> changes(
      Map<PartKey, String> before, Map<PartKey, String> after, boolean reachedRemote) {
    Set<PartKey> keys = new LinkedHashSet<>(before.keySet());
    keys.addAll(after.keySet());
    List<PartChange> changes = new ArrayList<>();
    for (PartKey key : keys) {
      String from = before.getOrDefault(key, "");
      String to = after.getOrDefault(key, "");
      if (!key.isPath() && !from.equals(to)) {
        changes.add(new PartChange(key, from, to));
      }
    }
    // No undo takes a forced push back, so the ref that saves what it overwrote must stay too.
    changes.removeIf(
        change ->
            change.is(PartKind.REF)
                && change.from().isEmpty()
                && change.name().startsWith(OVERWRITTEN));
    if (changes.stream().noneMatch(c -> c.is(PartKind.CONFIG) && c.name().startsWith("remote."))) {
      changes.removeIf(
          change ->
              change.is(PartKind.REF)
                  && change.key().isIncidental()
                  && (reachedRemote || !change.to().isEmpty()));
    }
    return changes;
  }

  /** The stored value of each stash under its name, newest first. */
  public static Map<String, String> stashes(Repo repo) {
    Map<String, String> stashes = new LinkedHashMap<>();
    for (Stash stash : repo.stashes()) {
      String name = stash.hash();
      // One commit can be stored as two stashes, and each needs a name of its own.
      while (stashes.containsKey(name)) {
        name += "+";
      }
      stashes.put(name, stash.date() + " " + stash.message());
    }
    return stashes;
  }

  public static String stashCommit(String name) {
    return name.replace("+", "");
  }

  public static Head head(Map<PartKey, String> values) {
    return head(Objects.requireNonNull(values.get(PartKey.HEAD)));
  }

  /** From its stored value. The branch's name stays raw, like that of any other ref here. */
  public static Head head(String value) {
    String[] parts = value.split(" ", 2);
    return new Head(
        parts[0].isEmpty() ? null : parts[0], parts[1].isEmpty() ? null : ObjectId.of(parts[1]));
  }

  /** The stored value. It includes the commit, since the files that go with HEAD depend on that. */
  public static String value(Head head) {
    return Objects.toString(head.ref(), "") + " " + Objects.toString(head.commit(), "");
  }

  /** The branch's short name, or else the commit's. */
  public static String words(Head head) {
    return head.ref() == null
        ? Commit.abbreviate(Objects.toString(head.commit(), ""))
        : RawRecords.text(head.ref()).replaceFirst("^refs/heads/", "");
  }

  private static void refs(Repo repo, Map<PartKey, String> values) {
    GitCommand list =
        GitCommand.of("for-each-ref", "--format=%(HEAD)%(refname) %(objectname) %(symref)");
    for (String line : RawRecords.lines(repo, list)) {
      String[] f = line.substring(1).split(" ", 3);
      if (!f[0].startsWith("refs/prefetch/")) {
        values.put(new PartKey(PartKind.REF, f[0]), f[2].isEmpty() ? f[1] : SYMBOLIC + f[2]);
      }
      if (line.charAt(0) == '*') {
        values.put(PartKey.HEAD, value(new Head(f[0], ObjectId.of(f[1]))));
      }
    }
    if (!values.containsKey(PartKey.HEAD)) {
      String ref = repo.branch().map(name -> "refs/heads/" + RawRecords.raw(name)).orElse(null);
      values.put(
          PartKey.HEAD, value(new Head(ref, repo.resolve("HEAD").map(ObjectId::of).orElse(null))));
    }
  }
}
