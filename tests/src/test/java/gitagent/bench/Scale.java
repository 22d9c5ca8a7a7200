package gitagent.bench;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Cancellation;
import gitagent.host.Exit;
import gitagent.host.Program;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Each job once at a fifth of its size and once in full, within a 256 MB heap. */
final class Scale {
  private Scale() {}

  /** Runs a job at both sizes, each in a directory of its own. */
  static Consumer<Path> upTo(int size, BiConsumer<Path, Integer> job) {
    return directory -> {
      job.accept(directory.resolve("fifth"), size / 5);
      job.accept(directory.resolve("full"), size);
    };
  }

  static void files(Path directory, int count) {
    Sandbox box = Generated.files(directory, count);
    String size = count + " files";
    time(box, size, "", "tool", "git_status");
    time(box, size, "", "--force-destructive", "tool", "force_reset", "{\"hash\":\"HEAD\"}");
    time(box, size, "", "--yes", "undo");
  }

  static void diff(Path directory, int megabytes) {
    Sandbox box = Generated.diff(directory, megabytes);
    String size = megabytes + " MB diff";
    time(box, size, "", "tool", "get_working_diff");
    try (ModelServer server = new ModelServer().serving(box)) {
      server.always(request -> ModelServer.text("feat: add the weighted totals"));
      double git = plainDiff(box);
      System.out.printf("  %-16s %-20s %8.1f s%n", size, "git diff --cached", git);
      double commit = time(box, size, "", "--yes", "commit");
      System.out.printf("  %-16s %-20s %8.1f x%n", size, "commit over git diff", commit / git);
    }
  }

  /** The median seconds of three runs. Nothing reads the output, which is git at its fastest. */
  private static double plainDiff(Sandbox box) {
    double[] seconds = new double[3];
    for (int i = 0; i < seconds.length; i++) {
      long start = System.nanoTime();
      box.sh("git diff --cached > /dev/null");
      seconds[i] = (System.nanoTime() - start) / 1e9;
    }
    Arrays.sort(seconds);
    return seconds[1];
  }

  static void commits(Path directory, int count) {
    Sandbox box = Generated.commits(directory, count);
    String size = count + " commits";
    box.sh("git init -q --bare ../origin.git; git remote add origin ../origin.git");
    time(box, size, "", "tool", "show_commit_log", "{\"search\":\"number 0\"}");
    time(box, size, "", "--yes", "tool", "push");
  }

  /** Each request is one read and one answer. */
  static void conversation(Path directory, int requests) {
    Sandbox box = Sandbox.fixture(directory);
    try (ModelServer server = new ModelServer().serving(box)) {
      server.always(
          request -> {
            server.requests.clear();
            JsonNode messages = request.body().path("messages");
            return messages.get(messages.size() - 1).path("role").asText().equals("user")
                ? ModelServer.toolCalls(ToolCall.of("show_commit_log"))
                : ModelServer.text("Nothing unusual.");
          });
      time(box, requests + " requests", "how do things look\n".repeat(requests));
    }
  }

  private static double time(Sandbox box, String size, String input, String... args) {
    box.variables.put("GIT_AGENT_JAVA_OPTS", "-Xmx256m");
    List<String> argv = Stream.concat(Stream.of(Sandbox.launcher()), Stream.of(args)).toList();
    Program program = new Program(argv, box.root, box.variables, Duration.ofMinutes(15));
    // The first start of all builds the jar and the class archive.
    box.launch("", "--version");
    long start = System.nanoTime();
    Exit<String> exit = program.run(Program.Feed.of(input), new Cancellation());
    double seconds = (System.nanoTime() - start) / 1e9;
    String job =
        args.length == 0
            ? "one conversation"
            : String.join(" ", args).replaceAll("--\\S+ |tool | \\{.*", "");
    // A conversation outlives a failed request, so its exit code is not enough.
    boolean failed = !exit.ok() || (exit.out() + exit.err()).contains("error: ");
    System.out.printf("  %-16s %-20s %8.1f s%s%n", size, job, seconds, failed ? "  FAILED" : "");
    return seconds;
  }
}
