package gitagent.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Cancellation;
import gitagent.host.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random plans in random repositories do what their preview said, list whatever vanishes, carry the
 * same risk by either route, and are undone exactly. {@code -Dundo.operations} sets how many calls
 * run, and {@code -Dundo.seed} the first repository.
 */
@Tag("slow")
class UndoPropertyTest {
  private static final int PER_REPOSITORY = 20;
  private static final int REPORT_EVERY = 500;

  private final int wanted = Integer.getInteger("undo.operations", 40);
  private final Map<String, Integer> ran = new TreeMap<>();
  private final Map<String, Integer> plans = new TreeMap<>();
  private final SortedSet<Long> failures = new TreeSet<>();
  private final AtomicLong nextSeed = new AtomicLong(Long.getLong("undo.seed", 1));
  private int underWay;
  private int operations;
  private int repositories;
  private long allNanos;
  private long productNanos;

  @Test
  void anyPlanDoesWhatItsPreviewSaidAndIsUndoneExactly(@TempDir Path dir) {
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .mapToObj(
            n ->
                CompletableFuture.runAsync(
                    () -> playWhileWanted(dir), work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    System.out.println(progress() + "\nPlans: " + plans + "\nCalls: " + ran);
    assertThat(failures).as("the seeds whose failures are printed above").isEmpty();
    assertThat(operations).isGreaterThanOrEqualTo(wanted);
  }

  private void playWhileWanted(Path dir) {
    while (claim()) {
      long seed = nextSeed.getAndIncrement();
      long start = System.nanoTime();
      RandomStory story = new RandomStory(seed);
      String failure = null;
      try {
        story.play(dir.resolve("seed" + seed), PER_REPOSITORY);
      } catch (AssertionError | IOException | RuntimeException e) {
        failure =
            "-Dundo.seed=%d -Dundo.operations=1\n%s\n%s"
                .formatted(seed, String.join("\n", story.lines), describe(e));
      }
      new Program(List.of("rm", "-rf", "seed" + seed), dir, Map.of(), Duration.ofMinutes(1))
          .run(null, new Cancellation());
      count(seed, story, failure, System.nanoTime() - start);
    }
  }

  /** A repository that failed counts as a full one, so that a broken product ends the run too. */
  private synchronized boolean claim() {
    boolean more = operations + (underWay + failures.size()) * PER_REPOSITORY < wanted;
    underWay += more ? 1 : 0;
    return more;
  }

  private synchronized void count(long seed, RandomStory story, String failure, long nanos) {
    underWay--;
    repositories++;
    if (failure != null) {
      failures.add(seed);
      System.out.println("Seed " + seed + " failed: " + failure + "\n");
      return;
    }
    story.ran.forEach((call, times) -> ran.merge(call, times, Integer::sum));
    story.plans.forEach((ending, times) -> plans.merge(ending, times, Integer::sum));
    allNanos += nanos;
    productNanos += story.productNanos;
    operations += story.operations();
    if (operations % REPORT_EVERY < story.operations() && operations >= REPORT_EVERY) {
      System.out.println(progress());
    }
  }

  private String progress() {
    double perOperation = 1e6 * Math.max(operations, 1);
    return "%d operations in %d repositories, %d failed; each took %.0f ms in the product and %.0f ms in the test"
        .formatted(
            operations,
            repositories,
            failures.size(),
            productNanos / perOperation,
            (allNanos - productNanos) / perOperation);
  }

  /** The message, and the first lines of ours on the stack, of an error and its causes. */
  private static String describe(Throwable error) {
    return error
        + Arrays.stream(error.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("gitagent."))
            .limit(4)
            .map(frame -> "\n  in " + frame)
            .collect(Collectors.joining())
        + (error.getCause() == null ? "" : "\nCaused by " + describe(error.getCause()));
  }
}
