package gitagent.guard;

import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.text.Words;

/** Gets the consent that a plan needs, from the flags or from the person. */
final class ConsentAsker {
  static final String PERSON = "person";

  private volatile boolean always;

  boolean isAlways() {
    return always;
  }

  /** Ends the answer "always". */
  void forget() {
    always = false;
  }

  /** Gives who approved, or fails with the reason why the plan may not run. */
  String ask(Preview preview, Channel channel, Overrules overrules) {
    Consent consent = always ? channel.consent().withLocalWrites() : channel.consent();
    Approver person = consent.approver();
    for (Finding finding : preview.findings()) {
      if (!isOverruled(finding, consent, overrules) && !person.overrule(finding)) {
        channel.cancellation().check();
        throw refusal(finding);
      }
    }
    Consent.Level first =
        preview.offersAlways() ? Consent.Level.LOCAL_WRITES : Consent.Level.WRITES;
    String by = consent.level().label();
    if (!consent.level().covers(first)) {
      Approver.Answer answer = person.approve(preview);
      channel.cancellation().check();
      if (answer == Approver.Answer.NO) {
        throw consent.level() == Consent.Level.GUESSED
            ? new Failure(
                ErrorCode.APPROVAL_REQUIRED,
                "Not approved, so it did not run.",
                "Say it another way, or type the git command.")
            : declined(preview);
      }
      always |= answer == Approver.Answer.ALWAYS;
      by = PERSON;
    }
    if (preview.risk() == Risk.DESTRUCTIVE && !consent.isForced()) {
      boolean confirmed = person.confirmLoss(preview);
      channel.cancellation().check();
      if (!confirmed) {
        throw declined(preview);
      }
      by = PERSON;
    }
    return by;
  }

  static boolean isOverruled(Finding finding, Consent consent, Overrules overrules) {
    return consent.allowed().contains(finding.id()) || overrules.has(finding);
  }

  static Failure refusal(Finding finding) {
    return new Failure(
        finding.code(),
        finding.words(),
        finding.hint()
            + " If it is a false alarm, a person can pass --allow "
            + finding.id()
            + ".");
  }

  private static Failure declined(Preview preview) {

    String lost =
        preview.losses().isEmpty() ? "" : " It drops " + Words.list(preview.losses(), 5) + ".";
    return new Failure(
        ErrorCode.APPROVAL_REQUIRED,
        "Not approved, so it did not run." + lost,
        "A person can agree at the prompt, or pass " + Consent.flagFor(preview) + ".");
  }
}
