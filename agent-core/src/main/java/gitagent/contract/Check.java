package gitagent.contract;

import gitagent.git.Repo;

/** Judges every call that changes something, whichever tool or front end it came from. */
public interface Check {
  /** Comes before the first call of each rehearsal. A plan may be rehearsed several times. */
  default void begin(Request request) {}

  /** Looks at a call before its rehearsal, in the repository as the call finds it. It may fail. */
  Verdict before(Plan plan, Context context);

  /** The second half of a check. */
  interface Verdict {
    /**
     * Gives the rehearsed plan, perhaps with findings, warnings or steps added, or fails.
     *
     * @param result the repository as the plan would leave it
     */
    Plan after(Plan rehearsed, Repo result);
  }
}
