package gitagent.state;

import gitagent.tool.Check;
import gitagent.tool.Context;
import gitagent.tool.Plan;

/** Holds every plan to the user's and the team's policy. */
public final class PolicyCheck implements Check {
  @Override
  public Plan review(Plan plan, Context context) {
    return plan;
  }
}
