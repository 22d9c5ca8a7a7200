package gitagent.guard;

import gitagent.contract.Preview;
import gitagent.contract.Risk;
import gitagent.contract.Spec;

/**
 * What another agent may do, and how the person behind it is asked for the rest. That person gets
 * one form for each plan. They can neither answer "always" nor overrule a finding there.
 */
public final class ClientConsent {
  /** Shows a whole plan, with its losses, to the person behind the client. */
  public interface Form {
    /** Gives whether the person ticked the box that has this label. */
    boolean ask(Preview preview, String label);
  }

  private final Consent granted;

  ClientConsent(Consent granted) {
    this.granted = granted;
  }

  /** Whether the client is told of this tool. */
  public boolean offers(Spec<?> tool) {
    return tool.usual() == Risk.READ || !isReadOnly();
  }

  /** The consent for one call. The client may ask for a dry run, but cannot lift the person's. */
  public Consent forCall(boolean dryRun, Form form) {
    // Under --read-only, not even a person's yes may turn a read into a change.
    Approver approver = isReadOnly() ? Approver.NOBODY : new OneForm(form);
    return new Consent(granted.level(), dryRun || granted.dryRun(), granted.allowed(), approver);
  }

  private boolean isReadOnly() {
    return granted.level() == Consent.Level.READS;
  }

  private record OneForm(Form form) implements Approver {
    /**
     * A destructive plan passes here, since the second question follows and its form shows it all.
     */
    @Override
    public Answer approve(Preview preview) {
      return preview.risk() == Risk.DESTRUCTIVE || form.ask(preview, "Run this")
          ? Answer.YES
          : Answer.NO;
    }

    @Override
    public boolean confirmLoss(Preview preview) {
      return form.ask(preview, "Run this, and drop what is listed");
    }
  }
}
