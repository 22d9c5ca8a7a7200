package gitagent.interpret;

import gitagent.contract.Context;
import java.util.Iterator;
import java.util.List;

/** Asks interpreters in turn. If none understands, the last one says why. */
public record FirstThatUnderstands(List<Interpreter> members) implements Interpreter {
  @Override
  public Interpretation interpret(String request, Context context) {
    Iterator<Interpreter> rest = members.iterator();
    Interpretation reading = rest.next().interpret(request, context);
    while (reading instanceof Interpretation.Unclear unclear
        && !unclear.understood()
        && rest.hasNext()) {
      reading = rest.next().interpret(request, context);
    }
    return reading;
  }
}
