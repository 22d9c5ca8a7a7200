package gitagent.toolbox.state;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.state.Inventory;
import gitagent.state.View;
import gitagent.state.disk.StateHome;
import gitagent.text.Json;
import gitagent.tool.Arg;
import gitagent.tool.Context;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Spec;
import gitagent.tool.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads what the prompt only lists, or had no room for. */
final class Recall implements Tool<Recall.Args> {
  record Args(@Arg("NAME or NAME/FILE") @Nullable String skill, @Nullable String search) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of("recall", "Load a skill, or search what is remembered.", Args.class, Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    View view = View.of(context);
    String skill = args.skill();
    if (skill != null && !skill.isBlank()) {
      String text =
          view.file("skills/" + skill + (skill.contains("/") ? "" : "/SKILL.md"))
              .flatMap(StateHome::read)
              .orElseThrow(
                  () ->
                      new Failure(
                          ErrorCode.NOT_FOUND,
                          "No accepted skill has " + skill + ".",
                          "recall with no arguments lists the skills."));
      return Plan.answer(
          Outcome.of("The skill " + skill + ".", "skill", skill, "instructions", text)
              .showing(text));
    }
    Inventory all = Inventory.of(view);
    Inventory found = args.search() == null ? all : all.matching(args.search());
    String summary =
        !found.isEmpty()
            ? "What is remembered:"
            : all.isEmpty() ? all.text() : "Nothing remembered matches that.";
    return Plan.answer(
        new Outcome(summary, Json.fields(found), found.isEmpty() ? "" : found.text(), List.of()));
  }
}
