package gitagent.interpret.reader;

import gitagent.contract.Context;
import gitagent.git.Repo;
import gitagent.interpret.Interpretation;
import gitagent.interpret.Interpreter;
import gitagent.interpret.calls.CallBuilder;
import gitagent.interpret.reader.ground.Grounder;
import gitagent.interpret.reader.learned.ReaderModel;
import gitagent.text.wording.Language;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Guesses what a request means. It never gives calls that could run without the person's yes. */
public final class LearnedReader implements Interpreter {
  private static final int LONGEST = 600;
  private static final int MOST_GUESSES = 3;
  private static final int MOST_BUILT = 12;

  /** Below this margin, a clause is not much like any example. */
  private static final double LEAST_MARGIN = -0.62;

  /**
   * How much may be given up to make the names fit. Beyond it, the request means something else.
   */
  private static final double WORST_FIT = 4.5;

  /** How much less likely than the first another reading may be, and still be listed. */
  private static final double LISTED_GAP = 3;

  private @Nullable ReaderModel model;
  private @Nullable IntentTable table;

  @Override
  public Interpretation interpret(String text, Context context) {
    boolean chinese = context.request().language() == Language.CHINESE;
    ReaderReplies replies = new ReaderReplies(context.repo(), context.request().language());
    if (text.length() > LONGEST) {
      return replies.tooLong(LONGEST);
    }
    if (model == null || table == null) {
      model = ReaderModel.load();
      table = IntentTable.load();
    }
    Grounder grounder = new Grounder(model.words(), text);
    List<Reading> readings =
        new ReadingSearch(model, table, context.repo()).among(grounder.against(context.repo()));
    if (readings.isEmpty()) {
      return replies.nearest(readings, List.of());
    }
    Reading first = readings.get(0);
    double unfitted = readings.stream().mapToDouble(Reading::cost).min().orElseThrow();
    if (first.margin() < LEAST_MARGIN || first.totalCost() > unfitted + WORST_FIT) {
      return replies.nearest(readings, grounder.unknownWords(first.grounding()));
    }
    if (first.asksHow()) {
      return replies.explain(
          first,
          guess(first, context.repo(), chinese).map(Interpretation.Guess::calls).orElse(List.of()));
    }
    if (first.incomplete().isPresent()) {
      return replies.about(first.incomplete().get());
    }
    CallBuilder built = first.build(context.repo());
    return built.doubt().isEmpty() && !built.calls().isEmpty()
        ? guesses(readings, context.repo(), chinese)
        : replies.doubt(built);
  }

  private static Interpretation guesses(List<Reading> readings, Repo repo, boolean chinese) {
    Map<List<String>, Interpretation.Guess> distinct = new LinkedHashMap<>();
    for (Reading reading : readings.subList(0, Math.min(MOST_BUILT, readings.size()))) {
      if (distinct.size() < MOST_GUESSES
          && reading.totalCost() < readings.get(0).totalCost() + LISTED_GAP) {
        guess(reading, repo, chinese)
            .ifPresent(
                guess ->
                    distinct.putIfAbsent(
                        guess.calls().stream().map(call -> call.name() + call.arguments()).toList(),
                        guess));
      }
    }
    return new Interpretation.Guesses(List.copyOf(distinct.values()));
  }

  private static Optional<Interpretation.Guess> guess(Reading reading, Repo repo, boolean chinese) {
    return Optional.of(reading)
        .filter(whole -> whole.incomplete().isEmpty())
        .map(whole -> whole.build(repo))
        .filter(built -> built.doubt().isEmpty() && !built.calls().isEmpty())
        .map(built -> new Interpretation.Guess(reading.words(chinese), built.calls()));
  }
}
