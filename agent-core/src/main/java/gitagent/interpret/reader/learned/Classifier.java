package gitagent.interpret.reader.learned;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A linear classifier.
 *
 * @param weights for each feature, pairs of a label's number and its weight in {@link #STEP}s
 */
public record Classifier(List<String> labels, ByteRows weights) {
  public static final double STEP = 1 / 32.0;

  /** The feature that every input has. */
  public static final int BIAS = 0;

  /** Turns margins into odds. */
  private static final double SHARPNESS = 6;

  /**
   * A label for some input.
   *
   * @param cost the negative logarithm of its probability among the labels
   * @param margin how well the input fits it at all: about 1 for its examples, and -1 for any
   *     other's
   */
  public record Scored(String label, double cost, double margin) {}

  /** The likeliest labels, best first. */
  public List<Scored> best(Features features, int most) {
    double[] margins = new double[labels.size()];
    add(BIAS, 1, margins);
    features.weights().forEach((hash, weight) -> add(hash, weight, margins));
    // Two labels mirror each other, which would double the gap between them.
    double sharpness = labels.size() == 2 ? SHARPNESS / 2 : SHARPNESS;
    double sum = 0;
    for (double margin : margins) {
      sum += Math.exp(sharpness * margin);
    }
    List<Scored> best = new ArrayList<>();
    while (best.size() < Math.min(most, margins.length)) {
      int top = 0;
      for (int label = 1; label < margins.length; label++) {
        top = margins[label] > margins[top] ? label : top;
      }
      best.add(new Scored(labels.get(top), Math.log(sum) - sharpness * margins[top], margins[top]));
      margins[top] = Double.NEGATIVE_INFINITY;
    }
    return best;
  }

  /** The cost of every label. */
  public Map<String, Double> costs(Features features) {
    Map<String, Double> costs = new HashMap<>();
    best(features, labels.size()).forEach(scored -> costs.put(scored.label(), scored.cost()));
    return costs;
  }

  private void add(int hash, float weight, double[] margins) {
    byte[] row = weights.get(hash);
    for (int at = 0; at < row.length; at += 2) {
      margins[row[at] & 0xff] += weight * row[at + 1] * STEP;
    }
  }

  static Classifier read(DataInputStream in) throws IOException {
    return new Classifier(List.of(in.readUTF().split(" ")), ByteRows.read(in));
  }

  void write(DataOutputStream out) throws IOException {
    out.writeUTF(String.join(" ", labels));
    weights.write(out);
  }
}
