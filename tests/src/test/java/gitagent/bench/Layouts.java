package gitagent.bench;

import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** git_status on a running MCP server beside {@code git status}, in repositories of many kinds. */
final class Layouts {
  private static final int FILES = Integer.getInteger("files", 50_000);

  private Layouts() {}

  static void measure(Path directory) {
    for (Shape shape : List.of(Shape.FLAT, Shape.DEEP, Shape.WIDE)) {
      Sandbox box = Generated.committed(directory.resolve(shape.name()), shape, FILES);
      try (Session mcp = new Session().start(box, Sandbox.launcher(), "mcp").listTools()) {
        box.write(shape.path(0), "edited\n");
        Generated.settle(box);
        race(shape + ", the first file edited", box, mcp).run(10);
        if (shape == Shape.WIDE) {
          withMoreWork(box, mcp);
          withManyRefs(box, mcp);
        }
      }
    }
  }

  private static void withMoreWork(Sandbox box, Session mcp) {
    box.git("add", "-u");
    Generated.edit(box, Shape.WIDE, FILES, 200);
    box.write("new.txt", "staged\n").git("add", "new.txt");
    Generated.settle(box);
    race("200 files edited, 2 staged", box, mcp).run(2);

    Generated.edit(box, Shape.WIDE, FILES, FILES / 10);
    race(FILES / 10 + " files edited", box, mcp)
        .add("  git status and git diff --shortstat HEAD", () -> statusAndCounts(box))
        .run(2);
    box.git("reset", "-q", "--hard");

    box.write(Shape.WIDE.path(0), "edited\n");
    for (int i = 0; i < FILES; i += 10) {
      box.write(Shape.WIDE.path(i) + ".new", "new\n");
    }
    Generated.settle(box);
    race(FILES / 10 + " untracked files among the others", box, mcp).run(2);
    box.git("clean", "-fq");

    for (int i = 0; i < FILES / 10; i++) {
      box.write("new/" + Shape.WIDE.path(i), "new\n");
    }
    race(FILES / 10 + " untracked files in a new folder", box, mcp).run(2);
    box.git("clean", "-fdq");
  }

  private static void statusAndCounts(Sandbox box) {
    box.git("status");
    box.git("diff", "--shortstat", "HEAD");
  }

  private static void withManyRefs(Sandbox box, Session mcp) {
    String head = box.git("rev-parse", "HEAD").strip();
    int count = FILES * 2 / 5;
    box.attempt(
        IntStream.range(0, count)
            .mapToObj(
                i -> "create refs/%s/r%d %s\n".formatted(i % 2 == 0 ? "heads" : "tags", i, head))
            .collect(Collectors.joining()),
        List.of("git", "update-ref", "--stdin"));
    box.git("branch", "--set-upstream-to=r0");
    race(count + " loose refs", box, mcp).run(2);
    box.git("pack-refs", "--all");
    race(count + " packed refs", box, mcp).run(2);
  }

  private static Race race(String name, Sandbox box, Session mcp) {
    System.out.println("  " + name);
    return new Race()
        .add("  git status", () -> box.git("status"))
        .add("  git_status", () -> mcp.call("git_status"));
  }
}
