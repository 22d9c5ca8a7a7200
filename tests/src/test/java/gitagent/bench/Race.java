package gitagent.bench;

import java.util.ArrayList;
import java.util.List;

/** Times several things in turn, round after round, so that all meet the same machine. */
final class Race {
  private static final int ROUNDS = Integer.getInteger("rounds", 15);

  private record Entrant(String name, Runnable timed, Runnable after, List<Double> times) {}

  private final List<Entrant> entrants = new ArrayList<>();

  /** The first entrant is the yardstick. */
  Race add(String name, Runnable timed) {
    return add(name, timed, () -> {});
  }

  /** With something to do after each round, outside the time. */
  Race add(String name, Runnable timed, Runnable after) {
    entrants.add(new Entrant(name, timed, after, new ArrayList<>()));
    return this;
  }

  /** Prints each median, and its ratio to the yardstick's. */
  void run(int warmUps) {
    for (int round = -Math.min(warmUps, ROUNDS); round < ROUNDS; round++) {
      for (Entrant entrant : entrants) {
        double time = time(entrant.timed());
        entrant.after().run();
        if (round >= 0) {
          entrant.times().add(time);
        }
      }
    }
    for (Entrant entrant : entrants) {
      System.out.printf(
          "  %-52s %8.0f ms %6.2f x%n",
          entrant.name(), median(entrant), median(entrant) / median(entrants.get(0)));
    }
  }

  private static double time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  private static double median(Entrant entrant) {
    return entrant.times().stream().sorted().toList().get(ROUNDS / 2);
  }
}
