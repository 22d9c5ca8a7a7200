package gitagent.rehearsal;

import java.util.List;
import java.util.SplittableRandom;

/** The choices of one seed. */
final class Dice {
  private final SplittableRandom random;
  private int tokens;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T pick(List<T> items) {
    return items.get(below(items.size()));
  }

  String pick(String... items) {
    return pick(List.of(items));
  }

  /** A word that has not been given before, for {@link LossOracle} to search for. */
  String token() {
    return "t" + ++tokens + "x";
  }
}
