package gitagent.tools.conflict;

import gitagent.contract.Arg;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.parking.Parked;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class ShowConflicts implements Tool<ShowConflicts.Args> {
  /** The most of one whole version that is shown. */
  static final int MOST_BYTES = 30_000;

  record Args(@Arg(kind = Arg.Kind.PATH) @Nullable String path, @Nullable Integer conflict) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "show_conflicts",
        "Each conflicted file's numbered parts, and what the sides are.",
        Args.class,
        Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String within = Objects.requireNonNullElse(args.path(), ".");
    List<Conflict> conflicts =
        Conflict.all(repo).stream().filter(c -> WorkPath.isWithin(c.path(), within)).toList();
    String operation = repo.operation().map(Operation::id).orElse(null);
    List<String> warnings = Parked.describe(repo).stream().toList();
    if (conflicts.isEmpty()) {
      String summary =
          "There are no conflicts"
              + (args.path() == null ? "" : " in " + within)
              + "."
              + (operation == null
                  ? ""
                  : " A "
                      + operation
                      + " is under way: "
                      + (operation.equals(Operation.BISECT.id()) ? "" : "continue_operation or ")
                      + "abort_operation ends it.");
      return Plan.answer(
          Outcome.of(summary)
              .with("operation", operation)
              .with("conflicts", List.of())
              .warning(warnings));
    } else if (args.conflict() != null && (conflicts.size() > 1 || args.conflict() < 1)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "Conflicts are numbered from 1 in each file.",
          "Give the path of one file, and a number that show_conflicts lists for it.");
    }
    Sides sides = Sides.of(repo);
    ConflictListing listing = new ConflictListing(context, sides, args.conflict());
    conflicts.forEach(listing::add);
    return Plan.answer(
        Outcome.of(
                Words.count(conflicts.size(), "file")
                    + " in conflict"
                    + (operation == null ? "." : " in this " + operation + "."))
            .with("operation", operation)
            .with("ours_is", sides.ours())
            .with("theirs_is", sides.theirs())
            .with("take", Json.object("mine", sides.of(Take.MINE), "theirs", sides.of(Take.THEIRS)))
            .with("conflicts", listing.files())
            .showing(sides.legend() + listing.text())
            .owning(sides.legend() + listing.ownLines())
            .warning(warnings)
            .warning(listing.warnings()));
  }

  /** Whether the result goes to our own model, which is shown only the conflicting parts. */
  static boolean isForModel(Context context) {
    return context.model() != null && context.caller().kind() == Caller.Kind.PERSON;
  }

  /** Later redaction sees each field alone, and so could miss what only its neighbours reveal. */
  static PartText forCaller(PartText text, String path, Context context) {
    return context.caller().kind() == Caller.Kind.SCRIPT ? text : text.redacted(path);
  }

  /** What can be done about a conflict that is not settled part by part. */
  static String advice(Conflict conflict, @Nullable ConflictedFile file, Sides sides) {
    if (file != null && file.marked().stray() > 0) {
      return "Line " + file.marked().stray() + " has a stray marker, which must be mended by hand.";
    } else if (file != null && file.hadParts() && file.marked().parts().isEmpty()) {
      return "No conflicting part is left, so it can be staged as it is.";
    }
    return Stream.of(Take.MINE, Take.THEIRS)
        .map(
            take ->
                "Taking "
                    + take.id()
                    + (conflict.side(sides.isOurs(take)) == null
                        ? " deletes it."
                        : " keeps that side's file."))
        .collect(Collectors.joining(" "));
  }
}
