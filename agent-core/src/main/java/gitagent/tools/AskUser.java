package gitagent.tools;

import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A question always ends the request; the person's next words are the answer. */
final class AskUser implements Tool<AskUser.Args> {
  record Args(String question, @Nullable List<String> options) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "ask_user",
        "Ask the person when the request could mean different changes. Ends your turn.",
        Args.class,
        Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    String options = args.options() == null ? "" : String.join(" | ", args.options());
    throw new Failure(
        ErrorCode.AMBIGUOUS,
        args.question(),
        options.isEmpty() ? "Say which you mean." : "Options: " + options);
  }
}
