package gitagent.cli.mcp;

import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.guard.Consent;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a client what only a person can do, with the command that does it. */
final class RefusalHint {
  private RefusalHint() {}

  static Result explain(Result result, Path root, String actor, boolean asked) {
    Failure error = result.error();
    Preview preview = result.preview();
    if (error == null || preview == null) {
      return result;
    }
    // Undo and redo act on the caller's own last request, so the person has to run them under the
    // client's name.
    boolean own = List.of("undo", "redo").contains(result.tool());
    String command =
        (own ? "GIT_AGENT_ACTOR=" + GitCommand.quote(actor) + " " : "")
            + Stream.of(
                    "git-agent",
                    "-C",
                    root.toString(),
                    "tool",
                    result.tool(),
                    Json.write(result.args()))
                .map(GitCommand::quote)
                .collect(Collectors.joining(" "))
            + " "
            + Consent.flagFor(preview);
    String hint;
    if (error.code() == ErrorCode.APPROVAL_REQUIRED) {
      hint =
          (asked ? "The person was asked and did not agree." : "This needs a person's yes.")
              + " Do not try it another way. If they want it, they can run: "
              + command;
    } else if (preview.findings().stream().anyMatch(finding -> finding.code() == error.code())) {
      hint =
          error.hint()
              + " You cannot overrule it. The person's command is: "
              + command
              + preview.findings().stream()
                  .map(finding -> " --allow " + finding.id())
                  .collect(Collectors.joining());
    } else {
      return result;
    }
    return new Result(
        result.tool(),
        result.args(),
        result.risk(),
        result.operation(),
        result.outcome(),
        preview,
        result.warnings(),
        new Failure(error.code(), error.getMessage(), hint),
        result.dryRun());
  }
}
