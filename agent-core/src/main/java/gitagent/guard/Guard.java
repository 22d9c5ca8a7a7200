package gitagent.guard;

import gitagent.llm.ToolCall;
import gitagent.tool.Check;
import gitagent.tool.Context;
import gitagent.tool.Result;
import java.util.ArrayList;
import java.util.List;

/** Runs tool calls for one conversation. Every front end's calls pass through {@link #run}. */
public final class Guard {
  private final Assessor assessor;
  private final Asker asker = new Asker();

  public Guard(List<Check> checks) {
    assessor = new Assessor(checks);
  }

  /** Starts asking again after the answer "always". */
  public void forgetAlways() {
    asker.forget();
  }

  /**
   * Runs the calls as one plan, in order and up to the first failure, and adds each result to the
   * context's history. Every call gets a result.
   */
  public List<Result> run(List<ToolCall> calls, Context context, Channel channel) {
    List<Job> jobs = new ArrayList<>();
    List<List<Job>> byCall = new ArrayList<>();
    for (ToolCall call : calls) {
      byCall.add(Job.validate(call, context));
      jobs.addAll(byCall.get(byCall.size() - 1));
    }
    new PlanRun(jobs, context, channel, assessor, asker).run();
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      results.add(Job.combine(calls.get(i), byCall.get(i)));
    }
    return results;
  }
}
