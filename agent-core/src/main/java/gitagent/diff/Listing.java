package gitagent.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.host.Program;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The first records of a read, and how many there were in all. */
public record Listing(List<String> first, int total) {
  public static Listing of(Repo repo, GitCommand command, int most) {
    List<String> first = new ArrayList<>();
    int[] total = {0};
    each(
        repo,
        command,
        record -> {
          if (total[0]++ < most) {
            first.add(record);
          }
        });
    return new Listing(first, total[0]);
  }

  /** Hands over each NUL-terminated record of a read that must succeed. */
  public static void each(Repo repo, GitCommand command, Consumer<String> consumer) {
    read(
        repo,
        command,
        out -> {
          ByteArrayOutputStream record = new ByteArrayOutputStream();
          InputStream in = new BufferedInputStream(out);
          for (int b = in.read(); b >= 0; b = in.read()) {
            if (b == 0) {
              consumer.accept(record.toString(UTF_8));
              record.reset();
            } else {
              record.write(b);
            }
          }
          return true;
        });
  }

  /** Streams a read that must succeed to a reader that takes all of it. */
  public static <T> T read(Repo repo, GitCommand command, Program.Reader<T> reader) {
    Exit<T> exit = repo.stream(command, reader);
    if (!exit.ok()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "git " + command.args().get(0) + " failed: " + exit.err().strip(),
          "Check the names given, and `git status`.");
    }
    return exit.out();
  }
}
