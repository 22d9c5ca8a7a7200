package gitagent.loop;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.tool.Result;
import gitagent.tool.Risk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one request has done and what it still owes, judged from results and not from words. */
final class Progress {
  /** Owed by a failure that any later success makes good, such as a read or a misspelt tool. */
  private static final String ANY = "";

  private final List<Result> results = new ArrayList<>();
  private final Map<String, Failure> owed = new LinkedHashMap<>();
  private @Nullable Failure stop;
  private boolean previewOnly;
  private String reply = "";

  void record(List<Result> batch) {
    for (Result result : batch) {
      results.add(result);
      Failure error = result.error();
      if (error == null) {
        owed.remove(result.tool());
        owed.remove(ANY);
        previewOnly |= result.outcome() == null;
      } else if (endsRequest(error.code())) {
        stop(error);
      } else if (result.risk() != Risk.READ) {
        owed.put(result.tool(), error);
      } else if (error.code() != ErrorCode.SKIPPED) {
        owe(error);
      }
    }
  }

  private static boolean endsRequest(ErrorCode code) {
    return code == ErrorCode.APPROVAL_REQUIRED || code == ErrorCode.INTERRUPTED || code.exit() == 4;
  }

  void owe(Failure failure) {
    owed.put(ANY, failure);
  }

  void stop(Failure failure) {
    if (stop == null) {
      stop = failure;
    }
  }

  void replied(String text) {
    reply = text;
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
        : owed.values().stream()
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
    Set<String> tools = new LinkedHashSet<>();
    for (Result result : results) {
      if (result.ok()) {
        tools.remove(result.tool());
      } else if (result.risk() != Risk.READ) {
        tools.add(result.tool());
      }
    }
    return List.copyOf(tools);
  }
}
