package gitagent.interpret.reader.training;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import gitagent.interpret.reader.learned.ByteRows;
import gitagent.interpret.reader.learned.Classifier;
import gitagent.interpret.reader.learned.Features;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Labelled features, from which LIBLINEAR fits a support vector machine for each label. */
final class Lessons {
  private static final double PENALTY = 2;

  /** The solver stops early: going on takes much longer and changes few answers. */
  private static final double TOLERANCE = 1.5;

  private static final double BIAS_WEIGHT = 0.3;

  /** A smaller weight is dropped. Most are, which keeps the model small and changes few answers. */
  private static final int LEAST_STEPS = 4;

  private final List<String> answers = new ArrayList<>();
  private final List<Map<Integer, Float>> inputs = new ArrayList<>();

  void add(String label, Features features) {
    answers.add(label);
    inputs.add(features.weights());
  }

  Classifier fit() {
    List<String> labels = answers.stream().distinct().toList();
    Map<Integer, Integer> columns = columns();
    Feature[][] matrix =
        inputs.stream().map(input -> row(input, columns)).toArray(Feature[][]::new);
    Linear.disableDebugOutput();
    List<byte[]> fitted =
        labels.parallelStream().map(label -> fit(label, matrix, columns.size())).toList();
    SortedMap<Integer, byte[]> rows = new TreeMap<>();
    columns.forEach(
        (hash, column) -> {
          ByteArrayOutputStream row = new ByteArrayOutputStream();
          for (int label = 0; label < labels.size(); label++) {
            if (Math.abs(fitted.get(label)[column]) >= LEAST_STEPS) {
              row.write(label);
              row.write(fitted.get(label)[column]);
            }
          }
          if (row.size() > 0) {
            rows.put(hash, row.toByteArray());
          }
        });
    return new Classifier(labels, ByteRows.of(rows));
  }

  /** The weights, in steps, that tell one label from all the others. */
  private byte[] fit(String label, Feature[][] matrix, int width) {
    Problem problem = new Problem();
    problem.l = matrix.length;
    problem.n = width;
    problem.bias = -1;
    problem.x = matrix;
    problem.y = answers.stream().mapToDouble(answer -> answer.equals(label) ? 1 : -1).toArray();
    double[] weights =
        Linear.train(problem, new Parameter(SolverType.L2R_L2LOSS_SVC_DUAL, PENALTY, TOLERANCE))
            .getFeatureWeights();
    weights[0] *= BIAS_WEIGHT;
    byte[] steps = new byte[width];
    for (int column = 0; column < width; column++) {
      steps[column] =
          (byte) Math.max(-127, Math.min(127, Math.round(weights[column] / Classifier.STEP)));
    }
    return steps;
  }

  /** Numbers the features that more than one input has. */
  private Map<Integer, Integer> columns() {
    Set<Integer> seen = new HashSet<>();
    Map<Integer, Integer> columns = new HashMap<>(Map.of(Classifier.BIAS, 0));
    for (Map<Integer, Float> input : inputs) {
      for (int hash : input.keySet()) {
        if (!seen.add(hash)) {
          columns.putIfAbsent(hash, columns.size());
        }
      }
    }
    return columns;
  }

  private static Feature[] row(Map<Integer, Float> input, Map<Integer, Integer> columns) {
    List<Feature> row = new ArrayList<>(List.of(new FeatureNode(1, BIAS_WEIGHT)));
    input.forEach(
        (hash, weight) -> {
          int column = columns.getOrDefault(hash, 0);
          if (column > 0) {
            row.add(new FeatureNode(column + 1, weight));
          }
        });
    row.sort(Comparator.comparingInt(Feature::getIndex));
    return row.toArray(Feature[]::new);
  }
}
