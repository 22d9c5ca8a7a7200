package gitagent.loop;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.interpret.Interpretation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one request has done and what it still owes, judged from results and not from words. */
final class Progress {
  /** Failures that a wrong name can cause, so that the model's correction names another thing. */
  private static final Set<ErrorCode> MISNAMED =
      EnumSet.of(
          ErrorCode.INVALID_ARGUMENTS,
          ErrorCode.NOT_FOUND,
          ErrorCode.ALREADY_EXISTS,
          ErrorCode.NOT_ALLOWED,
          ErrorCode.GIT_FAILED,
          ErrorCode.SKIPPED);

  /** A change that failed, and that no later call has made good. */
  private record Owed(String tool, Aim aim, Failure failure) {
    boolean isMetBy(Aim later) {
      return aim.isMetBy(later, MISNAMED.contains(failure.code()))
          || (failure.code() == ErrorCode.CONFLICTS && aim.isFinishedBy(later));
    }
  }

  private final List<Result> results = new ArrayList<>();
  private final List<Owed> owed = new ArrayList<>();

  /** A failure that any later success makes good, such as that of a read or a misspelt tool. */
  private @Nullable Failure slip;

  private @Nullable Failure stop;
  private boolean previewOnly;
  private boolean picked;
  private String reply = "";
  private List<Interpretation.Guess> suggestions = List.of();

  void record(List<Result> batch) {
    for (Result result : batch) {
      results.add(result);
      Failure error = result.error();
      if (error == null) {
        if (!owed.isEmpty()) {
          Aim done = Aim.of(result);
          owed.removeIf(change -> change.isMetBy(done));
        }
        slip = null;
        previewOnly |= result.outcome() == null;
        continue;
      }
      Aim aim = Aim.of(result);
      if (aim.changes()) {
        owed.removeIf(change -> change.aim().equals(aim));
        owed.add(new Owed(result.tool(), aim, error));
      } else if (error.code() != ErrorCode.SKIPPED) {
        owe(error);
      }
      if (endsRequest(error.code())) {
        stop(error);
      }
    }
  }

  private static boolean endsRequest(ErrorCode code) {
    return code == ErrorCode.APPROVAL_REQUIRED || code == ErrorCode.INTERRUPTED || code.exit() == 4;
  }

  void owe(Failure failure) {
    slip = failure;
  }

  void stop(Failure failure) {
    if (stop == null) {
      stop = failure;
    }
  }

  void replied(String text) {
    reply = text;
  }

  void suggest(List<Interpretation.Guess> guesses) {
    suggestions = guesses;
  }

  /** Notes that the person picked a reading by its number. */
  void pick() {
    picked = true;
  }

  boolean wasPicked() {
    return picked;
  }

  List<Interpretation.Guess> suggestions() {
    return suggestions;
  }

  /** Whether the model has no more say: the person declined, must answer, or wanted a dry run. */
  boolean isOver() {
    return stop != null || previewOnly;
  }

  List<Result> results() {
    return results;
  }

  String reply() {
    return reply;
  }

  /** Why the request is not done, if it is not. */
  @Nullable Failure error() {
    return stop != null
        ? stop
        : Stream.concat(owed.stream().map(Owed::failure), Stream.ofNullable(slip))
            .min(Comparator.comparing(failure -> failure.code() == ErrorCode.SKIPPED))
            .orElse(null);
  }

  /** The changes that ran to their end. */
  List<String> done() {
    return results.stream()
        .filter(result -> result.ok() && result.operation() != null)
        .map(Result::tool)
        .toList();
  }

  /** The changes that were called for and never succeeded. */
  List<String> notDone() {
    return owed.stream().map(Owed::tool).distinct().toList();
  }
}
