package gitagent.cli.repl;

import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.text.Words;
import java.nio.file.Path;
import java.util.Objects;

/** The prompt: {@code shop (main* ↑1 merge)> }. */
final class StatusPrompt {
  private static final int SHORT_HASH = 7;

  private StatusPrompt() {}

  /** Escaped, and in the screen's colours. */
  static String of(Repo repo, boolean dryRun, Printer screen) {
    Path name = Objects.requireNonNullElse(repo.root().getFileName(), repo.root());
    return screen.styled(TextStyle.BOLD, name.toString())
        + " ("
        + state(repo, screen)
        + ")"
        + screen.styled(TextStyle.YELLOW, dryRun ? " dry run" : "")
        + "> ";
  }

  private static String state(Repo repo, Printer screen) {
    Status status;
    try {
      status = repo.shownStatus();
    } catch (Failure unreadable) {
      // The prompt has no room for the cause, which the next request will report.
      return screen.styled(TextStyle.RED, "unreadable");
    }
    String branch = status.branch();
    if (branch == null) {
      String head = status.head();
      branch = head == null ? "detached" : "detached at " + head.substring(0, SHORT_HASH);
    }
    String distance =
        (status.ahead() > 0 ? " ↑" + status.ahead() : "")
            + (status.behind() > 0 ? " ↓" + status.behind() : "");
    String trouble =
        repo.operation().map(operation -> " " + operation.id()).orElse("")
            + (status.conflicts().isEmpty()
                ? ""
                : " " + Words.count(status.conflicts().size(), "conflict"));
    return screen.styled(TextStyle.CYAN, branch)
        + screen.styled(TextStyle.YELLOW, status.isClean() ? "" : "*")
        + screen.styled(TextStyle.DIM, distance)
        + screen.styled(TextStyle.ALARM, trouble);
  }
}
