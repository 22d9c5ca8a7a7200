package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.llm.ToolCall;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Random repositories, tool calls and edits, over so few names that they often collide. */
final class RandomWork {
  private static final List<String> PATHS =
      List.of(
          "a.txt",
          "b.txt",
          "run.sh",
          "dir/c.txt",
          "dir/sub/d.txt",
          "dir/sub",
          "文 件.txt",
          "new\nline",
          "out.log",
          "build/x",
          "build");
  private static final List<String> BRANCHES = List.of("main", "one", "two", "three", "three/deep");

  final Sandbox box;
  private final Random random;

  RandomWork(Path directory, long seed) {
    // Seeds that are close give java.util.Random the same first draws.
    random = new Random(new java.util.SplittableRandom(seed).nextLong());
    box =
        Sandbox.empty(directory, "--object-format=" + (random.nextInt(5) == 0 ? "sha256" : "sha1"));
    box.git("config", "core.autocrlf", pick(List.of("false", "false", "input", "true")));
    box.git("config", "core.splitIndex", pick(List.of("false", "false", "true")));
    box.write(".git/info/exclude", "*.log\nbuild/\n");
    StringBuilder script = new StringBuilder();
    for (String start :
        List.of(
            "", "", "git switch -qc one", "", "git switch -qc two main", "git switch -q main")) {
      script.append(start).append('\n').append(edit()).append(edit()).append(edit());
      script
          .append("git add -Af; git commit -q --allow-empty -m 'feat: step ")
          .append(number(1000))
          .append("'\n");
    }
    script.append(edit()).append("git stash -q -u\n");
    for (int i = number(5); i > 0; i--) {
      script.append(outside());
    }
    if (number(3) == 0) {
      // Git gives a file new permissions when it rewrites it, which shows every undeclared write.
      script.append("find . -name .git -prune -o -type f -exec chmod go-r {} +\n");
    }
    box.run("sh", "-c", script + "true");
  }

  int number(int bound) {
    return random.nextInt(bound);
  }

  String path() {
    return pick(PATHS);
  }

  private <T> T pick(List<T> items) {
    return items.get(number(items.size()));
  }

  /** A script that edits, replaces or removes one file. */
  private String edit() {
    String path = path();
    String file = GitCommand.quote(path);
    String room = "mkdir -p \"$(dirname " + file + ")\" 2>/dev/null; ";
    String text = number(50) + pick(List.of("\\n", "\\n", "\\r\\n", "", "\\0"));
    return switch (number(10)) {
          case 0 -> "rm -rf " + file;
          case 1 ->
              "[ -L "
                  + file
                  + " ] || [ -d "
                  + file
                  + " ] || chmod "
                  + pick(List.of("755 ", "600 "))
                  + file;
          case 2 -> room + "rm -rf " + file + "; ln -s nowhere" + number(3) + " " + file;
          case 3, 4, 5 -> room + "[ -L " + file + " ] || printf '" + text + "' >> " + file;
          default -> room + "rm -rf " + file + "; printf '" + text + "' > " + file;
        }
        + "\n";
  }

  /** A script of what a person does between requests. Parts of it may fail. */
  String outside() {
    String file = GitCommand.quote(path());
    return edit()
        + switch (number(12)) {
          case 0, 1, 2 -> "git add -A " + file + "\n" + edit();
          case 3 -> "git add -N " + file;
          case 4 -> "git rm -q --cached " + file;
          case 5 -> "git add -A";
          case 6 -> "mkdir -p dir/empty";
          default -> edit();
        }
        + "\n";
  }

  ToolCall call() {
    String branch = pick(BRANCHES);
    String commit = pick(List.of("HEAD", "HEAD~1", "HEAD~2", "one", "two", "main", "one~1"));
    String where = pick(List.of(path(), path(), "dir", "."));
    String message = "feat: change number " + number(1000);
    if (box.repo().operation().isPresent() && number(4) > 0) {
      List<String> open = box.repo().status().conflicts();
      return open.isEmpty() || number(4) == 0
          ? ToolCall.of(pick(List.of("continue_operation", "abort_operation")))
          : ToolCall.of(
              "resolve_conflict", "path", pick(open), "side", pick(List.of("ours", "theirs")));
    }
    return pick(
        List.of(
            ToolCall.of("stage_files", "paths", List.of(where)),
            ToolCall.of("unstage_files", "paths", List.of(where)),
            ToolCall.of("discard_changes", "path", where),
            ToolCall.of("clean_untracked"),
            ToolCall.of("commit_changes", "message", message),
            ToolCall.of("commit_changes", "message", message, "all", true),
            ToolCall.of("amend_commit", "paths", List.of(where)),
            ToolCall.of("reword_commit", "ref", commit, "message", message),
            ToolCall.of("squash_commits", "count", 2, "message", message),
            ToolCall.of("drop_commit", "ref", commit),
            ToolCall.of("revert_commit", "ref", commit),
            ToolCall.of("cherry_pick", "ref", commit),
            ToolCall.of("rebase_branch", "onto", commit),
            ToolCall.of("merge_branch", "target", branch, "allow_uncommitted", true),
            ToolCall.of(
                "rollback_to_commit",
                "hash",
                commit,
                "hard",
                random.nextBoolean(),
                "allow_uncommitted",
                true),
            ToolCall.of("force_reset", "hash", commit),
            ToolCall.of("create_branch", "name", branch, "start", commit),
            ToolCall.of("switch_branch", "name", branch),
            ToolCall.of("delete_branch", "name", branch, "force", true),
            ToolCall.of("create_tag", "name", "v" + number(20), "message", message),
            ToolCall.of("stash_push"),
            ToolCall.of("stash_push", "paths", List.of(where)),
            ToolCall.of("stash_pop"),
            ToolCall.of("stash_drop"),
            ToolCall.of("run_git", "args", List.of("clean", "-fdx")),
            ToolCall.of("run_git", "args", List.of("checkout", commit, "--", where)),
            ToolCall.of("run_git", "args", List.of("mv", "dir", "moved")),
            ToolCall.of("run_git", "args", List.of("branch", "-m", branch))));
  }
}
