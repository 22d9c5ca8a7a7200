package gitagent.tool;

import gitagent.llm.ToolCall;
import java.util.List;

/** One intent of a user. It reads the repository and says what to do; the guard does it. */
public interface Tool<A extends Record> {
  Spec<A> spec();

  /**
   * Plans a call, or fails. It is called for the preview and again under the lock, and must give
   * the same commands for the same repository.
   */
  Plan plan(A args, Context context);

  /**
   * The preview of a call that follows other changes in one plan, so the repository is not yet as
   * the call will find it. It is never run. Override it where today's state would mislead; if it
   * fails, the preview shows the bare call.
   */
  default Plan sketch(A args, Context context, Forecast forecast) {
    return plan(args, context);
  }

  /** A tool that stands for several calls, which are previewed and run as one plan. */
  interface Composite<A extends Record> extends Tool<A> {
    /** The calls, which may name unlisted tools. */
    List<ToolCall> expand(A args, Context context);

    @Override
    default Plan plan(A args, Context context) {
      throw new IllegalStateException("the guard expands " + spec().name());
    }
  }
}
