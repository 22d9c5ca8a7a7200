package gitagent.loop;

import gitagent.error.Failure;
import gitagent.text.Json;
import gitagent.tool.Result;
import gitagent.tool.Risk;
import java.util.List;

/** Reports a call that never reached the guard, in the same form as those that did. */
public final class UnstartedCall {
  private UnstartedCall() {}

  public static Result result(String tool, Failure why) {
    return new Result(tool, Json.object(), Risk.READ, null, null, null, List.of(), why);
  }
}
