package gitagent.loop;

import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The last lines of a request: where things stand after a failure, and how to take it back. */
final class ClosingNotes {
  private ClosingNotes() {}

  static List<String> of(Progress progress, Repo repo) {
    List<Result> changes =
        progress.results().stream().filter(result -> result.operation() != null).toList();
    if (changes.isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    boolean failed = progress.error() != null;
    if (failed && (progress.results().size() > 1 || repo.operation().isPresent())) {
      lines.add(tally(progress) + standing(repo));
    }
    if (progress.done().equals(List.of("undo"))) {
      lines.add("To bring it back: `git-agent redo`.");
    } else if (changes.stream().anyMatch(ClosingNotes::isLocal)) {
      if (!failed) {
        lines.add("To take this back: `git-agent undo`.");
      } else if (!progress.done().isEmpty() || repo.operation().isPresent()) {
        lines.add("To take back the steps that ran: `git-agent undo`.");
      }
    }
    return lines;
  }

  private static boolean isLocal(Result result) {
    Preview preview = result.preview();
    return preview != null
        && preview.steps().stream()
            .anyMatch(step -> step.reach().isUndoable() && step.risk() != Risk.READ);
  }

  private static String tally(Progress progress) {
    List<String> done = progress.done();
    List<String> notDone = progress.notDone();
    return (done.isEmpty() ? "" : "Done: " + Words.list(done, 12) + ". ")
        + (notDone.isEmpty() ? "" : "Not done: " + Words.list(notDone, 12) + ". ");
  }

  private static String standing(Repo repo) {
    Status status;
    try {
      status = repo.shownStatus();
    } catch (Failure unreadable) {
      return unreadable.getMessage();
    }
    String branch = Objects.requireNonNullElse(status.branch(), "HEAD (detached)");
    int changed = status.changes().size() + status.conflicts().size() + status.untracked().size();
    Optional<String> operation = repo.operation().map(Operation::id);

    return "You are on %s with %s and %s%s."
        .formatted(
            branch,
            Words.count(changed, "uncommitted change"),
            Words.count(status.stashCount(), "stash"),
            operation.isPresent() ? "; a " + operation.get() + " is under way" : "");
  }
}
