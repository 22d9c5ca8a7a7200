package gitagent.bench;

import gitagent.testing.Sandbox;
import java.nio.file.Path;

/** A warm MCP server and a cold preview beside plain git, on 50,000 files with 20 changed. */
final class LargeRepository {
  private LargeRepository() {}

  static void measure(Path directory) {
    Sandbox box = Generated.files(directory.resolve("large"), 50_000);
    String edited = Generated.path(0);
    Runnable dropBranch = () -> box.sh("git switch -q main; git branch -qD new");
    Runnable editAgain = () -> box.write(edited, "edited\n");
    try (Session mcp =
        new Session().start(box, Sandbox.launcher(), "mcp", "--force-destructive").listTools()) {
      new Race()
          .add("git status", () -> box.git("status"))
          .add("git_status", () -> mcp.call("git_status"))
          .add("git switch -c", () -> box.git("switch", "-qc", "new"), dropBranch)
          .add("create_branch", () -> mcp.call("create_branch", "name", "new"), dropBranch)
          .add("git restore", () -> box.git("restore", edited), editAgain)
          .add("discard_changes", () -> mcp.call("discard_changes", "path", edited), editAgain)
          .add(
              "cold preview of three steps",
              () -> StartUp.preview(box, "stash, switch to other, merge topic"))
          .run(5);
    }
  }
}
