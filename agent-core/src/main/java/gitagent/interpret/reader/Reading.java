package gitagent.interpret.reader;

import gitagent.git.Repo;
import gitagent.interpret.calls.CallBuilder;
import gitagent.interpret.reader.ground.Grounding;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.secret.Redactor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to read a request, or its first clauses.
 *
 * @param cost how unlikely its words, clauses and intents are, before any slot is filled
 * @param margin how well the clause that fits its intent worst still does
 * @param asksHow whether it only asks how the thing is done
 */
record Reading(
    Grounding grounding, List<FilledForm> clauses, double cost, double margin, boolean asksHow) {
  double totalCost() {
    double total = cost;
    for (FilledForm clause : clauses) {
      total += clause.misfit();
    }
    return total;
  }

  Reading then(FilledForm clause, double moreCost, double clauseMargin, boolean how) {
    return new Reading(
        grounding,
        Stream.concat(clauses.stream(), Stream.of(clause)).toList(),
        cost + moreCost,
        Math.min(margin, clauseMargin),
        asksHow || how);
  }

  /** The first clause that cannot become calls. */
  Optional<FilledForm> incomplete() {
    return clauses.stream()
        .filter(
            clause ->
                clause.absent().isPresent()
                    || !clause.lacking().isEmpty()
                    || (clause.isAdvice() && (clause.intent().isTask() || !hasTask())))
        .findFirst();
  }

  boolean hasTask() {
    return clauses.stream().anyMatch(clause -> clause.intent().isTask());
  }

  /** Holds the calls of the clauses that can become calls. */
  CallBuilder build(Repo repo) {
    CallBuilder builder = new CallBuilder(repo);
    clauses.stream()
        .filter(
            clause -> !clause.isAdvice() && clause.lacking().isEmpty() && clause.absent().isEmpty())
        .map(FilledForm::clause)
        .forEach(builder::add);
    return builder;
  }

  /** Such as "stage files (a.txt), then commit". */
  String words(boolean chinese) {
    return clauses.stream()
        .filter(clause -> clause.intent().isTask())
        .map(
            clause -> {
              String names =
                  clause.used().stream()
                      .map(
                          mention ->
                              mention.kind() == Placeholder.COMMIT
                                      || mention.kind() == Placeholder.STASH
                                  ? mention.typed()
                                  : mention.value().replaceFirst("^:/", ""))
                      .distinct()
                      .collect(Collectors.joining(", "));
              return clause.intent().title(chinese)
                  + Redactor.redact(
                      names.isEmpty() ? "" : chinese ? "（" + names + "）" : " (" + names + ")");
            })
        .collect(Collectors.joining(chinese ? "，然后" : ", then "));
  }
}
