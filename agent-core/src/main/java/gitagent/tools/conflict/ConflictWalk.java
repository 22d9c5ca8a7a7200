package gitagent.tools.conflict;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Context;
import gitagent.contract.Dialogue;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.patch.ConflictPart;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks a person about each conflict in turn, and turns the answers into ordinary calls. */
final class ConflictWalk {

  private final Context context;
  private final Dialogue person;
  private final @Nullable Integer only;
  private final Sides sides;
  private final Map<WalkChoice, PersonsProgram> programs = new EnumMap<>(WalkChoice.class);
  private final List<ObjectNode> calls = new ArrayList<>();
  private boolean quit;

  /** Takes the number of the one part to ask about, if there is one. */
  ConflictWalk(Context context, Dialogue person, @Nullable Integer only) {
    this.context = context;
    this.person = person;
    this.only = only;
    sides = Sides.of(context.repo());
    PersonsProgram.editor(context.repo())
        .ifPresent(found -> programs.put(WalkChoice.EDITOR, found));
    PersonsProgram.mergeTool(context.repo())
        .ifPresent(found -> programs.put(WalkChoice.TOOL, found));
  }

  List<ObjectNode> through(List<Conflict> conflicts) {
    person.explain(
        Words.count(conflicts.size(), "file")
            + " in conflict. Nothing changes until you agree to the plan.",
        sides.legend());
    for (int i = 0; i < conflicts.size() && !quit; i++) {
      Conflict conflict = conflicts.get(i);
      ConflictedFile file =
          only != null
              ? ResolveConflict.withParts(context.repo(), conflict)
              : ConflictedFile.of(context.repo(), conflict).orElse(null);
      if (file != null
          && (only != null || (!file.marked().parts().isEmpty() && conflict.sides().size() == 2))) {
        askByPart(file);
      } else {
        askWhole(conflict, file);
      }
    }
    return chosen();
  }

  /** Opens each file in the editor or the merge tool, with no other choice. */
  List<ObjectNode> open(List<Conflict> conflicts, boolean inTool) {
    WalkChoice choice = inTool ? WalkChoice.TOOL : WalkChoice.EDITOR;
    PersonsProgram program = programs.get(choice);
    if (program == null) {
      throw new Failure(
          ErrorCode.INVALID_SETTINGS,
          "Git has no " + (inTool ? "merge tool" : "editor") + " set.",
          "Set one in a shell with `git config --global "
              + (inTool ? "merge.tool meld`." : "core.editor nano`."));
    }
    for (Conflict conflict : conflicts) {
      ConflictedFile file = ConflictedFile.of(context.repo(), conflict).orElse(null);
      if (file == null || !programsFor(file).contains(choice)) {
        Failure unfit =
            new Failure(
                ErrorCode.NOT_ALLOWED,
                conflict.path()
                    + " ("
                    + conflict.kind(sides)
                    + ") cannot be merged in "
                    + program.name()
                    + ".",
                "Take mine or theirs.");
        passOver(unfit, conflicts);
      } else if (mayStart(program, file)) {
        ConflictPart at = only == null ? null : file.part(only);
        try {
          calls.add(new CopyEditing(person, program).edit(file, new Splice(file), at));
        } catch (Failure failure) {
          passOver(failure, conflicts);
        }
      }
    }
    return chosen();
  }

  /** One file of several must not stop the edits to the others from being applied. */
  private void passOver(Failure failure, List<Conflict> conflicts) {
    if (conflicts.size() == 1) {
      throw failure;
    }
    report(failure);
  }

  private void report(Failure failure) {
    context.repo().cancellation().check();
    person.explain(failure.getMessage().replace('\n', ' '), failure.hint());
  }

  /** The call may be a model's idea, and then only the person's own yes starts a program. */
  private boolean mayStart(PersonsProgram program, ConflictedFile file) {
    return context.model() == null
        || person
            .ask("Open a copy of " + file.path() + " in " + program.name() + "? [y/N]")
            .orElse("")
            .matches("y(es)?");
  }

  private void askByPart(ConflictedFile file) {
    List<Integer> numbers = only == null ? file.numbers().open() : List.of(only);
    List<WalkChoice> choices =
        new ArrayList<>(List.of(WalkChoice.MINE, WalkChoice.THEIRS, WalkChoice.BOTH));
    choices.addAll(programsFor(file));
    Splice splice = new Splice(file);
    List<ObjectNode> own = new ArrayList<>();
    for (int i = 0; i < numbers.size() && !quit; ) {
      int number = numbers.get(i);
      PartText text = PartText.of(file, number, sides);
      person.show(file.path() + ", " + (i + 1) + " of " + numbers.size(), text.display());
      WalkChoice choice = ask(choices);
      if (programs.containsKey(choice)) {
        if (edit(choice, file, splice, file.part(number))) {
          return;
        }
        continue;
      } else if (choices.contains(choice)) {
        splice.take(number, Take.named(choice.word()), sides);
        own.add(call(file.conflict(), choice.word(), number));
        // Most merge tools start again from the two sides, and would drop this choice unseen.
        choices.remove(WalkChoice.TOOL);
      }
      i++;
    }
    calls.addAll(own);
  }

  private void askWhole(Conflict conflict, @Nullable ConflictedFile file) {
    boolean mended = file != null && file.hadParts() && file.marked().parts().isEmpty();
    List<WalkChoice> choices =
        new ArrayList<>(mended ? List.of() : List.of(WalkChoice.MINE, WalkChoice.THEIRS));
    if (file != null) {
      choices.addAll(file.marked().isSettled() ? List.of(WalkChoice.KEEP) : List.of());
      choices.addAll(programsFor(file));
    }
    person.explain(
        conflict.path() + ": " + conflict.kind(sides), ShowConflicts.advice(conflict, file, sides));
    WalkChoice choice = ask(choices);
    while (file != null && programs.containsKey(choice)) {
      if (edit(choice, file, new Splice(file), null)) {
        return;
      }
      choice = ask(choices);
    }
    if (choices.contains(choice)) {
      calls.add(call(conflict, choice == WalkChoice.KEEP ? null : choice.word(), null));
    }
  }

  private List<WalkChoice> programsFor(ConflictedFile file) {
    boolean text =
        file.hadParts()
            || VersionText.of(file.repo(), file.path(), 8000).filter(VersionText::binary).isEmpty();
    return programs.keySet().stream()
        .filter(choice -> choice == WalkChoice.TOOL ? file.conflict().sides().size() == 2 : text)
        .toList();
  }

  private boolean edit(
      WalkChoice choice, ConflictedFile file, Splice chosen, @Nullable ConflictPart at) {
    try {
      calls.add(
          new CopyEditing(person, Objects.requireNonNull(programs.get(choice)))
              .edit(file, chosen, at));
      return true;
    } catch (Failure failure) {
      report(failure);
      return false;
    }
  }

  private WalkChoice ask(List<WalkChoice> choices) {
    WalkChoice choice = WalkChoice.ask(person, choices);
    quit = choice == WalkChoice.QUIT;
    return choice;
  }

  private static ObjectNode call(
      Conflict conflict, @Nullable String take, @Nullable Integer number) {
    return Json.object("path", ":/" + conflict.path(), "take", take, "conflict", number);
  }

  private List<ObjectNode> chosen() {
    if (calls.isEmpty()) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          "No conflict was settled, so nothing changed.",
          "Ask again to go through them, or leave the operation with abort_operation.");
    }
    return calls;
  }
}
