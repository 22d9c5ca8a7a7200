package gitagent.tool;

/** Judges every plan that changes something, whichever tool or front end it came from. */
public interface Check {
  /** Gives the plan, perhaps with findings, warnings or steps added, or fails. */
  Plan review(Plan plan, Context context);

  /** Adds to a sketch the steps that {@link #review} will add, so that one yes covers them. */
  default Plan foresee(Plan sketch, Context context) {
    return sketch;
  }
}
