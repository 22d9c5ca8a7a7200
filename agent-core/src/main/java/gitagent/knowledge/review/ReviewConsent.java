package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a change to the agent's state needs from the person, and words the questions.
 *
 * @param person shows a question, and gives whether the answer was yes
 */
public record ReviewConsent(boolean yes, boolean forceDestructive, Predicate<String> person) {
  private static final String HIGH_RISK =
      "This is high risk: it can run programs as you, or it loosens the policy. Accept it?";

  /** The agreement of a person who has seen all of a candidate and has said yes to its risk. */
  public static CandidateReview.Agreement informed(StateChange shown) {
    return shown.mustBeSeenInFull()
        ? CandidateReview.Agreement.IN_FULL
        : CandidateReview.Agreement.REVIEWED;
  }

  /** Asks the second question that a high risk needs. No flag answers this for the person. */
  public boolean confirmsRisk(StateChange shown) {
    return !shown.mustBeSeenInFull()
        || person.test(
            shown.signature().isEmpty()
                ? HIGH_RISK
                : "This is high risk: read what it does, and what is said of its signature. Accept it?");
  }

  /** How far the person agrees to a candidate that they named. The review refuses too little. */
  public CandidateReview.Agreement toAccept(StateChange candidate) {
    if (forceDestructive) {
      return CandidateReview.Agreement.FORCED;
    }
    return confirmsRisk(candidate) ? informed(candidate) : CandidateReview.Agreement.REVIEWED;
  }

  /** Whether a candidate that the person did not name must be shown in full and asked about. */
  public static boolean needsAnAnswer(StateChange candidate) {
    return candidate.mustBeSeenInFull() || !candidate.conflicts().isEmpty();
  }

  /** As {@link #toAccept}, for one of many. It replaces an edit of theirs only if they say so. */
  public CandidateReview.Agreement toAcceptUnnamed(StateChange candidate) {
    if (!candidate.conflicts().isEmpty()
        && !forceDestructive
        && !person.test("This replaces an edit of yours. Accept it?")) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          "Not accepted: it would replace an edit of yours.",
          "Run `git-agent state accept " + candidate.shortId() + "`.");
    }
    return toAccept(candidate);
  }

  /** Gives back the preview of a move if it is high risk and the person agrees to it. */
  public @Nullable VersionMove toSwitch(VersionMove preview) {
    return preview.change().mustBeSeenInFull() && (forceDestructive || person.test(HIGH_RISK))
        ? preview
        : null;
  }

  /**
   * Fails unless the item may be removed.
   *
   * @param attended whether a person is at a terminal; a script's {@code --purge} is its own yes
   */
  public void requireRemoval(ItemRemoval.Target target, boolean purge, boolean attended) {
    if (forceDestructive) {
      return;
    }
    String label = target.item().label();
    if (target.risk() == StateChange.Level.HIGH
        && !person.test("Forgetting " + label + " loosens the rules. Go ahead?")) {
      throw declined(label, "A person can agree at the prompt, or pass --force-destructive.");
    }
    if (purge
        && attended
        && !yes
        && !person.test("Nothing can bring " + label + " back. Purge it?")) {
      throw declined(label, "Without --purge, a rollback could bring it back.");
    }
  }

  private static Failure declined(String label, String hint) {
    return new Failure(ErrorCode.APPROVAL_REQUIRED, "Not approved, so " + label + " stays.", hint);
  }
}
