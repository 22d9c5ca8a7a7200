package gitagent.bench;

import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;

/**
 * A sync of 10 branches of 5 commits through a warm MCP server, beside git's own rebase of them.
 */
final class Restacking {
  private Restacking() {}

  static void measure(Path directory) {
    for (int files : List.of(100, 1_000, 50_000)) {
      System.out.println("  " + files + " files");
      Sandbox box = stack(directory.resolve("stack-" + files), files);
      race(box);
      System.out.println("  the same with a hook installed, which takes a real rebase");
      race(box.hook("post-rewrite", "true"));
    }
  }

  private static Sandbox stack(Path directory, int files) {
    Sandbox box = Generated.files(directory, files);
    box.sh(
        """
        git reset -q --hard; git branch -qD topic; git switch -q --detach main
        for b in 1 2 3 4 5 6 7 8 9 10; do
          git switch -qc part$b
          for n in 1 2 3 4 5; do
            echo "line $n" >>part$b.txt; git add part$b.txt; git commit -qm "Write line $n of part $b"
          done
        done
        git branch -qM other main
        git for-each-ref --format='update %(refname) %(objectname)' refs/heads >../start
        """);
    return box;
  }

  private static void race(Sandbox box) {
    Runnable putBack =
        () ->
            box.sh(
                """
                test "$(git for-each-ref --contains main refs/heads | wc -l)" -eq 11
                git update-ref --stdin <../start; git reset -q --hard; sleep 1; git status --short
                """);
    try (Session mcp = new Session().start(box, Sandbox.launcher(), "mcp").listTools()) {
      new Race()
          .add(
              "git rebase --update-refs",
              () -> box.git("rebase", "-q", "--update-refs", "main"),
              putBack)
          .add("sync", () -> mcp.call("sync"), putBack)
          .run(3);
    }
  }
}
