package gitagent.guard;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says that the edits which a change carried have survived it. Without that, a person wonders, and
 * a model spends a call on looking.
 */
final class CarriedEdits {
  private CarriedEdits() {}

  /** It names only what git still shows as edited, since the new commits may hold the same edit. */
  static Outcome noted(Outcome outcome, Plan plan, Repo after) {
    Set<RepoPath> kept = new TreeSet<>();
    plan.steps().forEach(step -> kept.addAll(step.carried()));
    if (!kept.isEmpty()) {
      kept.retainAll(new HashSet<>(after.status().edited()));
    }
    if (kept.isEmpty()) {
      return outcome;
    }
    String sentence = "Your uncommitted edits to " + Words.list(kept, 3) + " are still there.";
    return new Outcome(
            outcome.summary() + " " + sentence,
            outcome.data(),
            outcome.body(),
            outcome.ownLines(),
            outcome.warnings())
        .with("uncommitted_edits_kept", RepoPath.names(kept));
  }
}
