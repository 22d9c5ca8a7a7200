package gitagent.interpret.reader;

import gitagent.git.Repo;
import gitagent.interpret.reader.ground.Grounding;
import gitagent.interpret.reader.ground.Mention;
import gitagent.interpret.reader.learned.Classifier;
import gitagent.interpret.reader.learned.Features;
import gitagent.interpret.reader.learned.Joint;
import gitagent.interpret.reader.learned.ReaderModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ranks whole readings of one request: its groundings, clauses, intents and roles together. */
final class ReadingSearch {
  /**
   * The word odds have seen each wording only a few times, so they count for less than the
   * classifiers.
   */
  private static final double GROUNDING_WEIGHT = 0.5;

  private static final double MOOD_WEIGHT = 0.5;

  /** A clause that is like no example costs more, even where one intent is clearly the nearest. */
  private static final double MARGIN_WEIGHT = 1.5;

  /**
   * Up to this margin, a good fit is a gain, which speaks for splitting off a clause that stands by
   * itself.
   */
  private static final double SURE_MARGIN = 0.4;

  /** Any word can be taken for a name or a message, so a clause must fit well to justify that. */
  private static final double COINING_WEIGHT = 4;

  private static final double WIDEST_GAP = 6;
  private static final double REFERENT_BONUS = 0.7;
  private static final int CLAUSE_SPLITS = 4;
  private static final int INTENTS = 6;
  private static final int BEAM = 4;
  private static final Set<String> PRONOUNS = Set.of("it", "them", "there", "它");

  /** The joints at which a request is split, and the cost of splitting there and nowhere else. */
  private record Split(List<Joint> joints, double cost) {}

  private final ReaderModel model;
  private final IntentTable table;
  private final Repo repo;
  private final String state;
  private final Map<List<String>, List<Classifier.Scored>> intents = new HashMap<>();
  private final Map<List<String>, Map<String, Double>> moods = new HashMap<>();
  private double bestCost = Double.MAX_VALUE;

  ReadingSearch(ReaderModel model, IntentTable table, Repo repo) {
    this.model = model;
    this.table = table;
    this.repo = repo;
    state = SlotValues.state(repo);
  }

  /** Best first. */
  List<Reading> among(List<Grounding> groundings) {
    List<Reading> readings = new ArrayList<>();
    for (Grounding grounding : groundings) {
      double cost = GROUNDING_WEIGHT * (grounding.cost() - groundings.get(0).cost());
      for (Split split : splits(grounding.words())) {
        readings.addAll(read(grounding, split, cost + split.cost()));
      }
    }
    return best(readings, readings.size());
  }

  private List<Split> splits(List<String> words) {
    List<Joint> joints = Joint.all(words);
    List<Split> splits = List.of(new Split(List.of(), 0));
    for (int at = 0; at < joints.size(); at++) {
      Map<String, Double> costs =
          model
              .joints()
              .costs(Features.ofJoint(words, joints, at, some -> intentsOf(some).get(0).label()));
      List<Split> longer = new ArrayList<>();
      for (Split split : splits) {
        longer.add(
            new Split(split.joints(), split.cost() + costs.getOrDefault(ReaderModel.PLAIN, 0.0)));
        longer.add(
            new Split(
                Stream.concat(split.joints().stream(), Stream.of(joints.get(at))).toList(),
                split.cost() + costs.getOrDefault(ReaderModel.SPLITS, 0.0)));
      }
      splits =
          longer.stream()
              .sorted(Comparator.comparingDouble(Split::cost))
              .limit(CLAUSE_SPLITS)
              .toList();
    }
    return splits;
  }

  private List<Reading> read(Grounding grounding, Split split, double cost) {
    List<Reading> readings =
        List.of(new Reading(grounding, List.of(), cost, Double.MAX_VALUE, false));
    List<Joint> joints = split.joints();
    for (int at = 0; at <= joints.size(); at++) {
      Grounding clause =
          grounding.part(
              at == 0 ? 0 : joints.get(at - 1).end(),
              at == joints.size() ? grounding.words().size() : joints.get(at).start());
      List<Reading> longer = new ArrayList<>();
      for (Reading reading : best(readings, BEAM)) {
        if (reading.totalCost() < bestCost + WIDEST_GAP) {
          extend(reading, clause, FormFiller.Referent.NONE, longer);
          extendWithReferent(reading, clause, longer);
        }
      }
      readings = longer;
    }
    readings.forEach(reading -> bestCost = Math.min(bestCost, reading.totalCost()));
    return readings;
  }

  /** Puts the last thing named in the place of a pronoun. Chinese mostly leaves the pronoun out. */
  private void extendWithReferent(Reading reading, Grounding clause, List<Reading> longer) {
    Mention subject =
        reading.clauses().stream()
            .map(FilledForm::subject)
            .filter(mention -> mention != null && mention.kind().canBeIt())
            .reduce((one, later) -> later)
            .orElse(null);
    int pronoun =
        IntStream.range(0, clause.words().size())
            .filter(at -> PRONOUNS.contains(clause.words().get(at)))
            .findFirst()
            .orElse(-1);
    if (subject == null
        || (pronoun < 0 && !clause.mentions().isEmpty())
        || clause.mentions().values().stream()
            .anyMatch(own -> own.value().equals(subject.value()))) {
      return;
    }
    List<String> words = new ArrayList<>(clause.words());
    int at = pronoun < 0 ? words.size() : pronoun;
    words.subList(at, pronoun < 0 ? at : at + 1).clear();
    words.add(at, subject.kind().word());
    Map<Integer, Mention> mentions = new TreeMap<>(clause.mentions());
    mentions.put(at, subject);
    extend(
        reading,
        new Grounding(words, mentions, 0),
        new FormFiller.Referent(at, pronoun >= 0),
        longer);
  }

  private void extend(
      Reading reading, Grounding clause, FormFiller.Referent referent, List<Reading> longer) {
    SlotValues values =
        new SlotValues(
            repo,
            reading
                .build(repo)
                .branch()
                .or(
                    () ->
                        repo.gitFile("rebase-merge/head-name")
                            .map(ref -> ref.replaceFirst("^refs/heads/", "")))
                .orElse(""),
            !reading.hasTask());
    Map<String, Double> mood =
        moods.computeIfAbsent(
            clause.words(), words -> model.moods().costs(Features.ofClause(words, state)));
    for (Classifier.Scored scored : intentsOf(clause.words())) {
      Intent intent = table.get(scored.label());
      double plainly = mood.getOrDefault(intent.mood(), WIDEST_GAP);
      double asking =
          intent.isTask() && reading.clauses().isEmpty()
              ? mood.getOrDefault(ReaderModel.HOW, WIDEST_GAP)
              : WIDEST_GAP;
      // Asking how and asking about the repository sound alike, so the first must be the clear
      // winner.
      boolean how = asking + (intent.isQuestion() ? 1 : 0) < plainly;
      double cost =
          scored.cost()
              + MOOD_WEIGHT * Math.min(plainly, asking)
              + MARGIN_WEIGHT * Math.max(-SURE_MARGIN, -scored.margin())
              - (referent.at() < 0 ? 0 : REFERENT_BONUS);
      if (reading.totalCost() + cost < bestCost + WIDEST_GAP) {
        new FormFiller(intent, clause, referent, values, model.roles())
            .best()
            .ifPresent(
                form ->
                    longer.add(
                        reading.then(
                            form,
                            cost
                                + (form.coinsWords()
                                    ? COINING_WEIGHT * Math.max(0, -scored.margin())
                                    : 0),
                            scored.margin(),
                            how)));
      }
    }
  }

  private List<Classifier.Scored> intentsOf(List<String> words) {
    return intents.computeIfAbsent(
        words, key -> model.intents().best(Features.ofClause(words, state), INTENTS));
  }

  private static List<Reading> best(List<Reading> readings, int most) {
    return readings.stream()
        .sorted(Comparator.comparingDouble(Reading::totalCost))
        .limit(most)
        .toList();
  }
}
