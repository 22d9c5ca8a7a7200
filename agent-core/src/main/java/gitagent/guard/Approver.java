package gitagent.guard;

import gitagent.contract.Dialogue;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import java.util.Optional;

/**
 * The person behind a front end. The guard decides which questions to ask, and what the answers
 * permit. A front end only shows each question and returns the answer. Whatever is not a clear yes
 * is a no.
 */
public interface Approver {
  enum Answer {
    NO,
    YES,
    /** Yes, and to local writes that can be undone for the rest of this conversation. */
    ALWAYS
  }

  /**
   * The answer to a guess.
   *
   * @param other the number of another reading that was meant, counted from one; else 0
   */
  record Choice(boolean answered, boolean yes, int other) {
    public static final Choice UNANSWERED = new Choice(false, false, 0);
    public static final Choice NO = new Choice(true, false, 0);
    public static final Choice YES = new Choice(true, true, 0);
  }

  /** For front ends that never prompt. */
  Approver NOBODY = new Approver() {};

  /**
   * The first question, for the whole plan, which {@link Events#previewed} has just shown. {@link
   * Preview#offersAlways} says whether to offer that answer.
   */
  default Answer approve(Preview preview) {
    return Answer.NO;
  }

  /** The first question, for a plan that is one of so many guesses at what the person meant. */
  default Choice offer(Preview preview, int readings) {
    return Choice.UNANSWERED;
  }

  /**
   * The second question for a destructive plan, which names {@link Preview#losses} and {@link
   * Preview#otherDangers}.
   */
  default boolean confirmLoss(Preview preview) {
    return false;
  }

  /** Whether the person overrules a gate's finding. */
  default boolean overrule(Finding finding) {
    return false;
  }

  /** The way to let the person choose among parts of a change, if this front end has one. */
  default Optional<Dialogue> dialogue() {
    return Optional.empty();
  }
}
