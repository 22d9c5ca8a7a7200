package gitagent.interpret.reader.learned;

/**
 * How likely each word or placeholder is after the two before it. A cost is the negative logarithm
 * of a probability.
 *
 * @param costs for each run of one to three words, in {@link #STEP}s: the cost of its last word,
 *     and the cost of going on from the run with a word that was never seen after it
 */
public record WordOdds(ByteRows costs) {
  public static final double STEP = 1 / 8.0;
  public static final String EDGE = "$";

  /** The cost of a word that no example has. */
  public static final double UNKNOWN = 13;

  public boolean knows(String word) {
    return row(word).length > 0;
  }

  /** With nothing known of the words before it. */
  public double cost(String word) {
    byte[] row = row(word);
    return row.length == 0 ? UNKNOWN : row[0] * STEP;
  }

  public double cost(String first, String second, String word) {
    byte[] three = row(first + " " + second + " " + word);
    if (three.length > 0) {
      return three[0] * STEP;
    }
    byte[] two = row(second + " " + word);
    return surprise(first + " " + second)
        + (two.length > 0 ? two[0] * STEP : surprise(second) + cost(word));
  }

  private double surprise(String run) {
    byte[] row = row(run);
    return row.length == 0 ? 0 : row[1] * STEP;
  }

  private byte[] row(String run) {
    return costs.get(Features.hash(run));
  }
}
