package gitagent.bench;

import gitagent.git.GitCommand;
import gitagent.testing.Sandbox;
import java.nio.file.Path;

/** The overview of 100 repositories from a warm server, which leaves start-up aside. */
final class ManyRepositories {
  private ManyRepositories() {}

  static void measure(Path directory) {
    Sandbox box = Sandbox.fixture(directory.resolve("many"));
    box.sh("for i in $(seq 100); do cp -R ../repo ../copy$i; done; sleep 1");
    // In a copy every file looks touched, and each status would read it again.
    box.sh("for r in ../copy*; do git -C $r status; done");
    box.sh(GitCommand.quote(Sandbox.launcher()) + " repos add ../copy*");
    try (Session mcp = new Session().start(box, Sandbox.launcher(), "mcp").listTools()) {
      new Race()
          .add(
              "shell loop of git status",
              () -> box.sh("for r in ../copy*; do git -C $r status; done"))
          .add("repos_overview", () -> mcp.call("repos_overview"))
          .run(2);
    }
  }
}
