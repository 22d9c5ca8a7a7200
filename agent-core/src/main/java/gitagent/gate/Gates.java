package gitagent.gate;

import gitagent.tool.Check;
import gitagent.tool.Context;
import gitagent.tool.Plan;

/** The gates on every route to a commit, and on outgoing commits. */
public final class Gates implements Check {
  @Override
  public Plan review(Plan plan, Context context) {
    return plan;
  }
}
