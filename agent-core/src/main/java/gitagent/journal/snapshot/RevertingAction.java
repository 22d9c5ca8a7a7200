package gitagent.journal.snapshot;

import gitagent.contract.Action;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import java.util.List;
import java.util.Optional;

/**
 * An action that takes earlier changes back. Its own snapshot records which, so that it can be
 * redone.
 */
public interface RevertingAction extends Action {
  /** The ids of the journal entries that it takes back. */
  List<String> reverts();

  /** Each goes from the value now to the value that is restored. */
  List<PartChange> changes();

  static Optional<RevertingAction> in(Plan plan) {
    return plan.steps().stream()
        .map(Step::action)
        .filter(RevertingAction.class::isInstance)
        .map(RevertingAction.class::cast)
        .findFirst();
  }
}
