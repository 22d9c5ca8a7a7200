package gitagent.loop;

import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.Failure;
import gitagent.text.Json;
import java.util.List;

/** Reports a call that never reached the guard, in the same form as those that did. */
public final class UnstartedCall {
  private UnstartedCall() {}

  public static Result result(String tool, Failure why) {
    return new Result(tool, Json.object(), Risk.READ, null, null, null, List.of(), why);
  }
}
