package gitagent.contract;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.llm.ToolCall;
import java.util.List;

/** One intent of a user. It reads the repository and says what to do; the guard does it. */
public interface Tool<A extends Record> {
  Spec<A> spec();

  /**
   * Plans a call, or fails. The repository is as the call will find it: after earlier changes of
   * the same plan, it is their shadow. The same repository must give the same commands.
   */
  Plan plan(A args, Context context);

  /** A tool that stands for several calls, which are previewed and run as one plan. */
  interface Composite<A extends Record> extends Tool<A> {
    /** The calls, which may name unlisted tools. */
    List<ToolCall> expand(A args, Context context);

    @Override
    default Plan plan(A args, Context context) {
      throw new IllegalStateException("the guard expands " + spec().name());
    }
  }

  /** A tool that can leave some of its arguments for a person to choose. */
  interface Guided<A extends Record> extends Tool<A> {
    /**
     * Whether these arguments ask for that. With nobody to ask, they go to {@link #plan} as they
     * are.
     */
    boolean asks(A args);

    /**
     * Asks, and changes nothing. It runs once, before the plan is rehearsed.
     *
     * @return for each call to make, the arguments that replace those given; never an empty list
     */
    List<ObjectNode> guide(A args, Context context, Dialogue person);
  }
}
