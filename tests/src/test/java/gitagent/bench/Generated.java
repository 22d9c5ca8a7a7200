package gitagent.bench;

import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;

/** Repositories of a given size, made with git fast-import. */
final class Generated {
  private static final String COMMIT =
      "commit refs/heads/main\ncommitter Alice <alice@example.com> %d +0000\ndata <<END\n%s\nEND\n";

  private Generated() {}

  /**
   * One commit of this many files, a hundred to a folder, with 20 of them edited since. The
   * branches "other" and "topic" each add, change and delete three files.
   */
  static Sandbox files(Path directory, int count) {
    StringBuilder stream = firstCommit(Shape.NESTED, count);
    stream.append(branch("other", 1, count)).append(branch("topic", 2, count));
    Sandbox box = imported(directory, stream);
    for (int i = 0; i < 20; i++) {
      box.write(path(i * (count / 20)), "edited\n");
    }
    settle(box);
    return box;
  }

  /** One commit of this many files, with nothing edited. */
  static Sandbox committed(Path directory, Shape shape, int count) {
    return imported(directory, firstCommit(shape, count));
  }

  private static StringBuilder firstCommit(Shape shape, int count) {
    StringBuilder stream = new StringBuilder(COMMIT.formatted(1_700_000_000, "Add the files"));
    for (int i = 0; i < count; i++) {
      stream.append(file(shape.path(i), "file " + i));
    }
    return stream;
  }

  /** Gives some of the files, evenly spread and from the first on, each a text of its own. */
  static void edit(Sandbox box, Shape shape, int count, int edited) {
    for (int i = 0; i < edited; i++) {
      box.write(shape.path(i * (count / edited)), "edited file " + i + "\n");
    }
  }

  /** Git reads every file that is as new as the index, until the index is written again. */
  static void settle(Sandbox box) {
    box.sh("sleep 1; git status --short");
  }

  /** Branches with different offsets touch different files, so they merge cleanly. */
  private static String branch(String name, int offset, int count) {
    StringBuilder stream =
        new StringBuilder(COMMIT.replace("main", name).formatted(1_700_000_001, "Work on " + name));
    stream.append("from refs/heads/main\n");
    for (int i = 0; i < 3; i++) {
      int number = i * (count / 3) + 10 * offset;
      stream.append(file(path(number) + "." + name, "added"));
      stream.append(file(path(number + 1), "changed on " + name));
      stream.append("D " + path(number + 2) + "\n");
    }
    return stream.toString();
  }

  static Sandbox commits(Path directory, int count) {
    StringBuilder stream = new StringBuilder();
    for (int i = 0; i < count; i++) {
      stream.append(COMMIT.formatted(1_700_000_000 + i, "Change number " + i));
      stream.append(file(path(i % 100), "version " + i));
    }
    return imported(directory, stream);
  }

  /** A staged diff of this many megabytes of new text, four to a file. */
  static Sandbox diff(Path directory, int megabytes) {
    Sandbox box = commits(directory, 1);
    for (int i = 0; i < megabytes / 4; i++) {
      box.write(
          "big/" + i + ".txt",
          "total = total + weight(%06d) * 2;     \n".formatted(i).repeat(100_000));
    }
    box.git("add", "big");
    return box;
  }

  static String path(int number) {
    return Shape.NESTED.path(number);
  }

  private static String file(String path, String line) {
    return "M 644 inline " + path + "\ndata " + (line.length() + 1) + "\n" + line + "\n";
  }

  private static Sandbox imported(Path directory, CharSequence stream) {
    Sandbox box = Sandbox.empty(directory);
    box.attempt(
        stream.toString(), List.of("git", "-c", "pack.compression=0", "fast-import", "--quiet"));
    box.git("-c", "checkout.workers=0", "reset", "-q", "--hard");
    return box;
  }
}
