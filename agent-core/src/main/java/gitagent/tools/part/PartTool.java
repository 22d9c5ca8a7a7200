package gitagent.tools.part;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Context;
import gitagent.contract.Dialogue;
import gitagent.contract.Tool;
import gitagent.patch.NamedHunk;
import gitagent.text.Json;
import java.util.List;

/**
 * A tool that can take part of a file. Given "pick" for its hunks, it lets a person choose them.
 */
public interface PartTool<A extends Record & Selection.Given> extends Tool.Guided<A> {
  /** The work that it can take. */
  WorkHunks.Side side();

  /** What it does to a hunk, such as "Stage". */
  String verb();

  @Override
  default boolean asks(A args) {
    return args.selection().asks();
  }

  @Override
  default List<ObjectNode> guide(A args, Context context, Dialogue person) {
    List<NamedHunk> hunks = WorkHunks.of(context.repo(), args.selection().paths()).on(side());
    return List.of(
        Json.object("hunks", new HunkPicker(context.repo(), person, verb()).pick(hunks)));
  }
}
