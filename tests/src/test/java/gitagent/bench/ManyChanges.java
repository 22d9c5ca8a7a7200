package gitagent.bench;

import gitagent.git.Status;
import gitagent.host.Cancellation;
import gitagent.host.Exit;
import gitagent.host.Program;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Changes to very many files at once, and to a tenth as many, each cold and in a 256 MB heap. */
final class ManyChanges {
  private static final int FILES = Integer.getInteger("files", 50_000);
  private static final Shape SHAPE =
      Shape.valueOf(System.getProperty("shape", "wide").toUpperCase(Locale.ROOT));

  private final Sandbox box;
  private final int count;
  private final Map<String, Double> seconds = new LinkedHashMap<>();

  private ManyChanges(Path directory, int count) {
    this.count = count;
    box = Generated.committed(directory, SHAPE, count);
    Generated.edit(box, SHAPE, count, count);
    box.variables.put("GIT_AGENT_JAVA_OPTS", "-Xmx256m");
    // The first start of all builds the class archive.
    box.launch("", "--version");
  }

  static void measure(Path directory, Consumer<ManyChanges> jobs) {
    ManyChanges tenth = new ManyChanges(directory.resolve("tenth"), FILES / 10);
    ManyChanges full = new ManyChanges(directory.resolve("full"), FILES);
    jobs.accept(tenth);
    jobs.accept(full);
    System.out.printf("  %-20s %10d %10d files%n", "", tenth.count, full.count);
    tenth.seconds.forEach(
        (job, few) -> {
          double many = full.seconds.getOrDefault(job, Double.NaN);
          System.out.printf("  %-20s %8.1f s %8.1f s %6.1f x%n", job, few, many, many / few);
        });
  }

  /** Each undo brings back the edits for the next job. */
  void undoable() {
    timeWithUndo("discard", "discard_changes", "{\"path\":\".\"}");
    timeWithUndo("stash", "stash_push", "{}");
    timeWithUndo("commit", "commit_changes", "{\"message\":\"Renumber the generated files\"}");
    box.git("reset", "-q", "--hard");
    for (int i = 0; i < count; i++) {
      box.write(SHAPE.path(i) + ".new", "new " + i + "\n");
    }
    timeWithUndo("clean", "clean_untracked", "{}");
  }

  /** With a file deleted, the stash is one that {@code git stash} cannot make for us. */
  void everyday() {
    box.git("branch", "before");
    box.run("rm", SHAPE.path(1));
    time("stage", "stage_files", "{\"paths\":[\".\"]}");
    time("unstage", "unstage_files", "{\"paths\":[\".\"]}");
    time("stash by name", "stash_push", "{\"paths\":[\".\"]}");
    time("stash pop", "stash_pop", "{}");
    box.git("commit", "-qam", "Renumber the generated files");
    time("switch", "switch_branch", "{\"name\":\"before\"}");
  }

  private void timeWithUndo(String job, String tool, String args) {
    time(job, tool, args);
    expectChanges(0);
    time("undo of " + job, List.of("undo"));
    expectChanges(count);
  }

  private void time(String job, String tool, String args) {
    time(job, List.of("tool", tool, args));
  }

  private void time(String job, List<String> args) {
    List<String> argv =
        Stream.concat(Stream.of(Sandbox.launcher(), "--force-destructive"), args.stream()).toList();
    Program program = new Program(argv, box.root, box.variables, Duration.ofMinutes(15));
    long start = System.nanoTime();
    Exit<String> exit = program.run(null, new Cancellation());
    seconds.put(job, (System.nanoTime() - start) / 1e9);
    if (!exit.ok()) {
      throw new AssertionError(job + " failed: " + exit.out() + exit.err());
    }
  }

  private void expectChanges(int expected) {
    Status status = box.repo().status();
    int found = status.changes().size() + status.untracked().size();
    if (found != expected) {
      throw new AssertionError(found + " files are changed, not " + expected);
    }
  }
}
