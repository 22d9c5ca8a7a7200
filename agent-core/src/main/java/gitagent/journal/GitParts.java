package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Stash;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads everything that undo restores apart from the index and the work tree. */
final class GitParts {
  static final String SYMBOLIC = "ref: ";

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

  private GitParts() {}

  /**
   * The values now. Stashes come newest first.
   *
   * @param save whether to keep the bytes of git's state files
   */
  static Map<Key, String> read(Repo repo, Contents contents, boolean save) throws IOException {
    Map<Key, String> values = new LinkedHashMap<>();
    refs(repo, values);
    if (values.remove(new Key(Part.REF, "refs/stash")) != null) {
      stashes(repo).forEach((name, value) -> values.put(new Key(Part.STASH, name), value));
    }
    for (String record : Records.of(repo, GitCommand.of("config", "--local", "-z", "--list"))) {
      String[] pair = record.split("\n", 2);
      String value = pair.length == 2 ? pair[1] : "true";
      values.merge(new Key(Part.CONFIG, pair[0]), value + "\0", String::concat);
    }
    Folder folder = new Folder(repo.layout().gitDir());
    List<String> names = new ArrayList<>();
    folder.walk(Names.leaf(repo.layout().workState()), names, new ArrayList<>());
    for (String name : STATE) {
      folder.walk(name, names, new ArrayList<>());
    }
    for (String name : names) {
      Node node =
          save
              ? folder.save(name, contents, Long.MAX_VALUE, "")
              : folder.read(name, contents, Long.MAX_VALUE);
      if (!node.is(Node.Kind.ABSENT)) {
        values.put(new Key(Part.STATE, name), node.value());
      }
    }
    return values;
  }

  /** Newest first, by name. */
  static Map<String, String> stashes(Repo repo) {
    Map<String, String> stashes = new LinkedHashMap<>();
    for (Stash stash : repo.stashes()) {
      String name = stash.hash();
      // One commit can be stored twice.
      while (stashes.containsKey(name)) {
        name += "+";
      }
      stashes.put(name, stash.date() + " " + stash.message());
    }
    return stashes;
  }

  static String stashCommit(String name) {
    return name.replace("+", "");
  }

  static Head head(Map<Key, String> values) {
    return Head.parse(Objects.requireNonNull(values.get(Key.HEAD)));
  }

  private static void refs(Repo repo, Map<Key, String> values) {
    GitCommand list =
        GitCommand.of("for-each-ref", "--format=%(HEAD)%(refname) %(objectname) %(symref)");
    for (String line : Records.lines(repo, list)) {
      String[] f = line.substring(1).split(" ", 3);
      if (!f[0].startsWith("refs/prefetch/")) {
        values.put(new Key(Part.REF, f[0]), f[2].isEmpty() ? f[1] : SYMBOLIC + f[2]);
      }
      if (line.charAt(0) == '*') {
        values.put(Key.HEAD, new Head(f[0], f[1]).value());
      }
    }
    if (!values.containsKey(Key.HEAD)) {
      String ref = repo.branch().map(name -> "refs/heads/" + Names.raw(name)).orElse("");
      values.put(Key.HEAD, new Head(ref, repo.resolve("HEAD").orElse("")).value());
    }
  }
}
