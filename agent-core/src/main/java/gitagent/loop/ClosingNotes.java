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

  static List<String> of(Progress progress, Repo repo, boolean chinese) {
    List<Result> changes =
        progress.results().stream().filter(result -> result.operation() != null).toList();
    if (changes.isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    boolean failed = progress.error() != null;
    if (failed && (progress.results().size() > 1 || repo.operation().isPresent())) {
      lines.add(tally(progress, chinese) + standing(repo, chinese));
    }
    if (progress.done().equals(List.of("undo"))) {
      lines.add(chinese ? "要恢复，请运行 `git-agent redo`。" : "To bring it back: `git-agent redo`.");
    } else if (changes.stream().anyMatch(ClosingNotes::isLocal)) {
      if (!failed) {
        lines.add(chinese ? "要撤销，请运行 `git-agent undo`。" : "To take this back: `git-agent undo`.");
      } else if (!progress.done().isEmpty() || repo.operation().isPresent()) {
        lines.add(
            chinese
                ? "要撤销已执行的步骤，请运行 `git-agent undo`。"
                : "To take back the steps that ran: `git-agent undo`.");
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

  private static String tally(Progress progress, boolean chinese) {
    return part(chinese ? "已完成：" : "Done: ", progress.done())
        + part(chinese ? "未完成：" : "Not done: ", progress.notDone());
  }

  private static String part(String label, List<String> tools) {
    return tools.isEmpty() ? "" : label + Words.list(tools, 12) + ". ";
  }

  private static String standing(Repo repo, boolean chinese) {
    Status status;
    try {
      status = repo.status();
    } catch (Failure unreadable) {
      return unreadable.getMessage();
    }
    String branch = Objects.requireNonNullElse(status.branch(), "HEAD (detached)");
    int changed = status.changes().size() + status.conflicts().size() + status.untracked().size();
    Optional<String> operation = repo.operation().map(Operation::id);
    if (chinese) {
      return "现在位于 %s，有 %d 处未提交的改动、%d 个 stash%s。"
          .formatted(
              branch,
              changed,
              status.stashCount(),
              operation.map(id -> "，" + id + " 正在进行").orElse(""));
    }
    return "You are on %s with %s and %s%s."
        .formatted(
            branch,
            Words.count(changed, "uncommitted change"),
            Words.count(status.stashCount(), "stash"),
            operation.map(id -> "; a " + id + " is under way").orElse(""));
  }
}
