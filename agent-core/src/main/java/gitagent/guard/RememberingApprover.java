package gitagent.guard;

import gitagent.contract.Dialogue;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * For a request that is shown several times, such as a commit whose message is being edited. A
 * finding that the person has overruled is not asked about again. Every other question is.
 */
public final class RememberingApprover implements Approver {
  private final Approver person;
  private final Set<Finding> overruled = new HashSet<>();

  public RememberingApprover(Approver person) {
    this.person = person;
  }

  @Override
  public Answer approve(Preview preview) {
    return person.approve(preview);
  }

  @Override
  public boolean confirmLoss(Preview preview) {
    return person.confirmLoss(preview);
  }

  @Override
  public boolean overrule(Finding finding) {
    if (!overruled.contains(finding) && person.overrule(finding)) {
      overruled.add(finding);
    }
    return overruled.contains(finding);
  }

  @Override
  public Optional<Dialogue> dialogue() {
    return person.dialogue();
  }
}
