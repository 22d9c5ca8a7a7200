package gitagent.toolbox.history;

import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.tool.Context;
import gitagent.tool.Forecast;
import gitagent.tool.Plan;
import gitagent.tool.Step;
import gitagent.tool.Tool;
import java.util.Objects;
import java.util.Set;

/** A tool whose plan depends on where HEAD is, and on the uncommitted work. */
interface HistoryTool<A extends Record> extends Tool<A> {
  /** Calls that leave HEAD, its history and the files as they are. */
  Set<String> STILL = Set.of("create_branch", "delete_branch", "create_tag", "stash_drop");

  /** The step in general terms, for when the commits that it will meet are not known yet. */
  Step outline(A args, String branch, Repo repo);

  @Override
  default Plan sketch(A args, Context context, Forecast forecast) {
    if (forecast.previous() == null && STILL.containsAll(forecast.tools())) {
      try {
        return plan(args, context);
      } catch (Failure notYet) {
        // It may name a branch that an earlier call creates.
        context.repo().cancellation().check();
      }
    }
    return Plan.sketch(
        outline(args, Objects.requireNonNullElse(forecast.branch(), "HEAD"), context.repo()));
  }
}
