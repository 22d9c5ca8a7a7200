package gitagent.tools.state;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.Inventory;
import gitagent.knowledge.View;
import gitagent.knowledge.item.ItemContent;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Loads what the prompt only lists, or had no room for. */
public final class Recall implements Tool<Recall.Args> {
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
              .map(file -> text(file, skill))
              .orElseThrow(
                  () ->
                      new Failure(
                          ErrorCode.NOT_FOUND,
                          "No accepted skill has " + skill + ".",
                          "recall with no arguments lists the skills."));
      return Plan.answer(
          Outcome.of("The skill " + skill + ".")
              .with("skill", skill)
              .with("instructions", text)
              .showing(text));
    }
    Inventory all = Inventory.of(view);
    Inventory found = args.search() == null ? all : all.matching(args.search());
    String summary =
        !found.isEmpty()
            ? "What is remembered:"
            : all.isEmpty() ? all.text() : "Nothing remembered matches that.";
    return Plan.answer(
        Outcome.of(summary).with(Json.fields(found)).showing(found.isEmpty() ? "" : found.text()));
  }

  private static String text(Path file, String name) {
    try {
      String content = ItemContent.of(Files.readAllBytes(file));
      if (ItemContent.isOpaque(content)) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            name + " is binary or too long, so it cannot be loaded as text.",
            "Load the skill itself by its name.");
      }
      return content;
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }
}
