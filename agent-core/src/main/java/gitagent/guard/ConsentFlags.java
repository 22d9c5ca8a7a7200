package gitagent.guard;

import java.util.Set;

/**
 * The flags that a person typed. A front end only collects them: what they permit is decided here.
 *
 * @param allowed the ids of findings overruled with {@code --allow}
 */
public record ConsentFlags(
    boolean yes, boolean forceDestructive, boolean dryRun, Set<String> allowed) {
  /**
   * For a person, or a script of theirs.
   *
   * @param autoApproveLocal whether {@code agent.autoApprove} lets local changes run unasked
   */
  public Consent forPerson(boolean autoApproveLocal, Approver approver) {
    Consent consent = new Consent(level(), dryRun, allowed, approver);
    return autoApproveLocal ? consent.withLocalWrites() : consent;
  }

  /**
   * For an automation. The policy's grants are its consent, so no flag widens it and nobody is
   * asked.
   */
  public Consent unattended() {
    return new Consent(Consent.Level.WRITES, dryRun, Set.of(), Approver.NOBODY);
  }

  /** For another agent, whose local changes run unasked unless it may only read. */
  public ClientConsent forClient(boolean readOnly) {
    return new ClientConsent(
        readOnly
            ? Consent.of(Consent.Level.READS, Approver.NOBODY)
            : forPerson(true, Approver.NOBODY));
  }

  private Consent.Level level() {
    if (forceDestructive) {
      return Consent.Level.EVERYTHING;
    }
    return yes ? Consent.Level.WRITES : Consent.Level.READS;
  }
}
