package gitagent.interpret.reader.training;

import gitagent.interpret.reader.learned.ByteRows;
import gitagent.interpret.reader.learned.Features;
import gitagent.interpret.reader.learned.WordOdds;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts runs of up to three words, and smooths them by absolute discounting. */
final class WordCounts {
  private static final double DISCOUNT = 0.8;

  /** For each run of up to two words, how often each word followed it. */
  private final Map<String, Map<String, Integer>> followers = new HashMap<>();

  void add(List<String> words) {
    String first = WordOdds.EDGE;
    String second = WordOdds.EDGE;
    for (int at = 0; at <= words.size(); at++) {
      String word = at < words.size() ? words.get(at) : WordOdds.EDGE;
      for (String run : List.of("", second, first + " " + second)) {
        followers.computeIfAbsent(run, key -> new HashMap<>()).merge(word, 1, Integer::sum);
      }
      first = second;
      second = word;
    }
  }

  WordOdds odds() {
    Map<String, Double> chances = new HashMap<>();
    Map<String, Double> leftOver = new HashMap<>();
    // A run's chances build on those of the shorter run that it ends with.
    followers.entrySet().stream()
        .sorted(Comparator.comparingInt(run -> run.getKey().length()))
        .forEachOrdered(
            entry -> {
              String run = entry.getKey();
              double total = entry.getValue().values().stream().mapToInt(count -> count).sum();
              double spare = DISCOUNT * entry.getValue().size() / total;
              leftOver.put(run, spare);
              entry
                  .getValue()
                  .forEach(
                      (word, count) -> {
                        String whole = (run + " " + word).strip();
                        chances.put(
                            whole,
                            run.isEmpty()
                                ? count / total
                                : (count - DISCOUNT) / total
                                    + spare
                                        * chances.getOrDefault(
                                            whole.substring(whole.indexOf(' ') + 1), 0.0));
                      });
            });
    SortedMap<Integer, byte[]> rows = new TreeMap<>();
    chances.forEach(
        (run, chance) ->
            rows.put(
                Features.hash(run),
                new byte[] {steps(chance), steps(leftOver.getOrDefault(run, 1.0))}));
    return new WordOdds(ByteRows.of(rows));
  }

  private static byte steps(double chance) {
    return (byte) Math.min(127, Math.round(-Math.log(chance) / WordOdds.STEP));
  }
}
