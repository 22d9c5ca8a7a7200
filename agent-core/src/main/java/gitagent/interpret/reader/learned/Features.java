package gitagent.interpret.reader.learned;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What a classifier sees: the hashes of named features, each with a weight. */
public final class Features {
  /** Runs of this many letters let "rebasing" share in what was learned of "rebase". */
  private static final int RUN = 4;

  private static final float STEM = 0.8f;
  private static final float LETTERS = 0.45f;

  private static final float PAIR = 0.6f;
  private final Map<Integer, Float> weights = new HashMap<>();

  private Features() {}

  /**
   * For a clause's intent, and for whether it only asks how. The state is that of the repository.
   */
  public static Features ofClause(List<String> words, String state) {
    Features features = new Features();
    features.add("state " + state, state.isEmpty() ? 0.5f : 1.5f);
    for (int at = 0; at <= words.size(); at++) {
      String word = word(words, at);
      String before = word(words, at - 1);
      features.add(word, 1);
      features.add(Placeholder.wider(word), 1);
      features.add(before + " " + word, Token.isHan(word) ? 1 : PAIR);
      features.add(Placeholder.wider(before) + " " + Placeholder.wider(word), PAIR);
      if (Token.isHan(word)) {
        features.add(word(words, at - 2) + " " + before + " " + word, 0.5f);
      } else if (!Placeholder.is(word)) {
        features.add("~" + Token.stem(word), STEM);
        features.addLetters(word);
      }
    }
    return features;
  }

  /** For the role of the placeholder at one position. */
  public static Features ofRole(List<String> words, int at, String intent) {
    Features features = new Features();
    String kind = Placeholder.wider(words.get(at));
    String left = word(words, at - 1);
    String right = word(words, at + 1);
    List<String> wide = words.stream().map(Placeholder::wider).toList();
    String order =
        Collections.frequency(wide.subList(0, at), kind)
            + " of "
            + Collections.frequency(wide, kind);
    List<String> near =
        new ArrayList<>(
            List.of(
                words.get(at),
                kind + order,
                kind + " after " + left,
                kind + " before " + right,
                "after " + word(words, at - 2) + " " + left,
                "before " + right + " " + word(words, at + 2),
                "between " + left + " " + right));
    for (int step = 1; step <= 4; step++) {
      near.add("left " + word(words, at - step));
      near.add("right " + word(words, at + step));
    }
    // "Leave it out" and "don't include" may stand some words away, but not beyond a pause.
    int from = words.subList(0, at).lastIndexOf(",") + 1;
    for (int other = from; other < words.size() && !words.get(other).equals(","); other++) {
      features.add(
          (from > 0 ? "later " : "first ")
              + kind
              + (other < at ? " after " : " before ")
              + words.get(other),
          1);
    }
    for (String feature : near) {
      features.add(feature, 1);
      features.add(intent + " " + feature, 1);
    }
    return features;
  }

  /**
   * For whether a new clause begins at one of the joints.
   *
   * @param intentOf the likeliest intent of some words
   */
  public static Features ofJoint(
      List<String> words, List<Joint> joints, int index, Function<List<String>, String> intentOf) {
    Joint joint = joints.get(index);
    List<String> left = words.subList(index == 0 ? 0 : joints.get(index - 1).end(), joint.start());
    List<String> right =
        words.subList(
            joint.end(), index + 1 == joints.size() ? words.size() : joints.get(index + 1).start());
    String joining = String.join(" ", words.subList(joint.start(), joint.end()));
    String one = intentOf.apply(left);
    String other = intentOf.apply(right);
    Features features = new Features();
    for (String feature :
        List.of(
            "joint " + joining,
            "joint " + joining + " " + word(right, 0),
            "begins " + word(right, 0),
            "begins " + word(right, 0) + " " + word(right, 1),
            "began " + word(left, 0),
            "began " + word(left, 0) + " " + word(left, 1),
            "ended " + word(left, left.size() - 1),
            "across " + word(left, left.size() - 1) + " " + word(right, 0),
            "first " + one,
            "second " + other,
            "both " + one + " " + other,
            "same " + one.equals(other),
            "lengths " + Math.min(left.size(), 3) + " " + Math.min(right.size(), 3),
            "opening " + (index == 0))) {
      features.add(feature, 1);
    }
    left.forEach(word -> features.add("left " + word, 0.5f));
    right.forEach(word -> features.add("right " + word, 0.5f));
    return features;
  }

  /** Scaled to length one, so that a long clause is judged as a short one is. */
  public Map<Integer, Float> weights() {
    double squares = 0;
    for (float weight : weights.values()) {
      squares += weight * weight;
    }
    float length = (float) Math.sqrt(squares);
    Map<Integer, Float> scaled = new HashMap<>(weights);
    scaled.replaceAll((hash, weight) -> weight / length);
    return scaled;
  }

  /** FNV-1a, because String.hashCode gives many pairs of Chinese characters the same value. */
  public static int hash(String text) {
    int hash = 0x811c9dc5;
    for (int at = 0; at < text.length(); at++) {
      hash = Integer.rotateLeft((hash ^ text.charAt(at)) * 0x01000193, 13);
    }
    return hash;
  }

  private void addLetters(String word) {
    String padded = "[" + word + "]";
    for (int at = 0; word.length() > RUN + 1 && at + RUN <= padded.length(); at++) {
      add("#" + padded.substring(at, at + RUN), LETTERS);
    }
  }

  private void add(String feature, float weight) {
    weights.merge(hash(feature), weight, Math::max);
  }

  private static String word(List<String> words, int at) {
    return at < 0 ? "^" : at < words.size() ? words.get(at) : "$";
  }
}
