package gitagent.cli.commit;

import gitagent.cli.command.Invocation;
import gitagent.cli.command.TerminalApprover;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.guard.Approver;
import gitagent.guard.Events;
import java.util.Locale;

/**
 * Shows a commit and asks about it. Besides yes and no, the answer may be to edit or to regenerate.
 */
final class CommitPrompt implements Approver, Events {
  enum NextStep {
    NONE,
    EDIT,
    REGENERATE
  }

  /** What is being asked about, which decides the answers on offer. */
  enum Kind {
    COMMIT("Commit? (e: edit, r: regenerate)"),
    AMEND("Amend? (e: edit)"),
    SERIES("Commit? (r: regroup)");

    private final String question;

    Kind(String question) {
      this.question = question;
    }
  }

  private final Invocation in;
  private final Kind kind;
  private boolean asked;

  private NextStep nextStep = NextStep.NONE;
  private String message = "";
  private String words = "";

  CommitPrompt(Invocation in, Kind kind) {
    this.in = in;
    this.kind = kind;
  }

  /** Forgets the last answer, before the commit is shown again. */
  void reset() {
    asked = false;
    nextStep = NextStep.NONE;
    message = "";
    words = "";
  }

  NextStep nextStep() {
    return nextStep;
  }

  /** The message that was shown. */
  String message() {
    return message;
  }

  /** What the person typed after the letter, as in "r shorter". */
  String words() {
    return words;
  }

  @Override
  public Answer approve(Preview preview) {
    asked = true;
    message = preview.items().get(0).args().path("message").asText("");
    String answer = in.ask(in.wording().label(kind.question) + " [y/N] ").orElse("").strip();
    String[] parts = answer.split("\\s+", 2);
    words = parts.length == 2 ? parts[1] : "";
    nextStep =
        switch (parts[0].toLowerCase(Locale.ROOT)) {
          case "e", "edit" -> kind != Kind.SERIES ? NextStep.EDIT : NextStep.NONE;
          case "r", "regenerate", "regroup" ->
              kind != Kind.AMEND ? NextStep.REGENERATE : NextStep.NONE;
          default -> NextStep.NONE;
        };
    if (answer.equalsIgnoreCase("a")) {
      return Answer.ALWAYS;
    }
    return TerminalApprover.isYes(answer) ? Answer.YES : Answer.NO;
  }

  @Override
  public boolean confirmLoss(Preview preview) {
    if (asked) {
      return in.approver().confirmLoss(preview);
    }
    // This is the only question, so it is also the person's chance to edit.
    in.approver().showLosses(preview);
    return approve(preview) == Answer.YES;
  }

  @Override
  public boolean overrule(Finding finding) {
    return in.approver().overrule(finding);
  }

  @Override
  public void previewed(Preview preview) {
    in.renderer().previewed(preview);
  }

  @Override
  public void running(Step step) {
    in.renderer().running(step);
  }

  @Override
  public void finished(Result result) {
    if (nextStep == NextStep.NONE) {
      in.renderer().finished(result);
    }
  }

  @Override
  public void notice(String sentence) {
    in.renderer().notice(sentence);
  }
}
