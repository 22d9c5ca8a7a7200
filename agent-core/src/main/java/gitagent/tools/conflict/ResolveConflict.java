package gitagent.tools.conflict;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Dialogue;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import gitagent.patch.ConflictPart;
import gitagent.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class ResolveConflict implements Tool.Guided<ResolveConflict.Args> {
  /** How much of a file is searched for markers of any kind. Git's own are found anywhere. */
  private static final int MOST_SEARCHED = 16 << 20;

  private static final Set<String> BY_A_PERSON = Set.of("ask", "editor", "tool");

  record Args(
      @Arg(kind = Arg.Kind.PATH) String path,
      @Arg(oneOf = {"mine", "theirs", "both", "ask", "editor", "tool"}) @Nullable String take,
      @Nullable Integer conflict,
      @Arg(oneOf = {"ours", "theirs"}) @Nullable String side,
      @Arg("for that conflict, else the whole file") @Nullable String content,
      @Arg(value = "several parts at once", unlisted = true)
          @Nullable List<ChosenSettlement.Choice> choices,
      @Arg(value = "the version of the conflict that was shown", unlisted = true)
          @Nullable String seen) {
    Args {
      if (choices != null && (choices.isEmpty() || seen == null)) {
        throw invalid(
            "Choices need at least one part, and the version that was shown.",
            "Look at the conflict again.");
      } else if (Stream.of(take, side, content, choices).filter(Objects::nonNull).count() > 1) {
        throw invalid("take, side and content exclude each other.", "Give one of them, or none.");
      } else if (conflict != null && conflict < 1) {
        throw invalid("Conflicts are numbered from 1.", "show_conflicts gives the numbers.");
      } else if (conflict != null && take == null && content == null) {
        throw invalid(
            "conflict needs take or content"
                + (side == null ? "." : ", since side takes the whole file."),
            "Add take: mine, theirs or both.");
      }
    }
  }

  private static Failure invalid(String message, String hint) {
    return new Failure(ErrorCode.INVALID_ARGUMENTS, message, hint);
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "resolve_conflict",
        "Settle a file's conflicts, or one by number. mine is the person's work; ask lets them choose."
            + " side takes the whole file. With only path, stage it.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public boolean asks(Args args) {
    return args.take() != null && BY_A_PERSON.contains(args.take());
  }

  @Override
  public List<ObjectNode> guide(Args args, Context context, Dialogue person) {
    ConflictWalk walk = new ConflictWalk(context, person, args.conflict());
    List<Conflict> conflicts = chosen(args, context.repo());
    return "ask".equals(args.take())
        ? walk.through(conflicts)
        : walk.open(conflicts, "tool".equals(args.take()));
  }

  @Override
  public Plan plan(Args args, Context context) {
    List<Conflict> conflicts = chosen(args, context.repo());
    Sides sides = Sides.of(context.repo());
    List<Step> steps =
        conflicts.stream().map(conflict -> step(args, conflict, sides, context)).toList();
    return Plan.of(
        SeveralFiles.step(steps), (after, output) -> report(after, args.path(), conflicts));
  }

  private static List<Conflict> chosen(Args args, Repo repo) {
    List<Conflict> conflicts = Conflict.within(repo, args.path());
    boolean forOneFile = args.conflict() != null || (args.take() == null && args.side() == null);
    if (forOneFile && conflicts.size() > 1) {
      throw invalid(
          "That needs one file, and "
              + Words.list(conflicts.stream().map(Conflict::path).toList(), 10)
              + " are in conflict.",
          "Give the path of one of them.");
    }
    return conflicts;
  }

  private Step step(Args args, Conflict conflict, Sides sides, Context context) {
    Repo repo = context.repo();
    Integer number = args.conflict();
    if (args.seen() != null && !args.seen().equals(conflict.version(repo))) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          conflict.path() + " has changed since its conflict was shown, so it was left as it is.",
          "Look at the conflict again.");
    }
    if (args.choices() != null) {
      return new ChosenSettlement(context, withParts(repo, conflict), sides).step(args.choices());
    } else if (asks(args)) {
      return EditedCopy.step(context, conflict, !"ask".equals(args.take()));
    } else if (args.take() != null) {
      TakenSide taken = new TakenSide(repo, sides, Take.named(args.take()));
      return number == null
          ? taken.ofFile(conflict)
          : taken.ofPart(withParts(repo, conflict), number);
    } else if (args.content() != null) {
      return number == null
          ? new Proposal(context, conflict).step(args.content())
          : new PartProposal(context, withParts(repo, conflict), sides)
              .step(number, args.content());
    } else if (args.side() != null) {
      boolean ours = args.side().equals("ours");
      return WholeSide.step(
          repo, conflict, ours, args.side() + " (" + (ours ? sides.ours() : sides.theirs()) + ")");
    }
    return asItIs(repo, conflict);
  }

  static ConflictedFile withParts(Repo repo, Conflict conflict) {
    return ConflictedFile.of(repo, conflict)
        .filter(ConflictedFile::hadParts)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    conflict.path() + " conflicts as a whole, so it has no numbered parts.",
                    "Leave out conflict, and take mine or theirs."));
  }

  private static Step asItIs(Repo repo, Conflict conflict) {
    String path = conflict.path();
    List<ConflictPart> open =
        ConflictedFile.of(repo, conflict).map(file -> file.marked().parts()).orElse(List.of());
    if (!open.isEmpty()) {
      throw Proposal.markersFrom(open.get(0).whole().from() + 1, conflict);
    }
    VersionText.of(repo, path, MOST_SEARCHED)
        .ifPresent(file -> Proposal.refuseMarkers(file.text(), conflict, repo));
    boolean exists = Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS);
    return Step.git(
        "Mark " + path + " resolved, " + (exists ? "as it is now" : "as deleted"), stage(path));
  }

  /** Stages a file or its absence. Unlike {@code git add}, it does not mind ignore rules. */
  static GitCommand stage(String path) {
    return GitCommand.of("update-index", "--add", "--remove", "--", path);
  }

  private static Outcome report(Repo after, String path, List<Conflict> conflicts) {
    List<RepoPath> left = after.status().conflicts();
    List<Integer> open =
        conflicts.size() == 1 && left.contains(conflicts.get(0).file())
            ? ConflictedFile.of(after, conflicts.get(0))
                .map(file -> file.numbers().open())
                .orElse(List.of())
            : List.of();
    String names = Words.list(conflicts.stream().map(Conflict::path).toList(), 10);
    boolean staged = conflicts.stream().map(Conflict::file).noneMatch(left::contains);
    String summary;
    if (!staged) {
      summary =
          "Settled part of "
              + names
              + "."
              + (open.isEmpty() ? "" : " Still open there: " + Words.list(open, 20) + ".");
    } else if (!left.isEmpty()) {
      summary = "Resolved " + names + ". Still in conflict: " + Words.list(left, 10) + ".";
    } else {
      summary =
          "Resolved "
              + names
              + ". No conflicts are left"
              + (after.operation().filter(operation -> operation != Operation.BISECT).isPresent()
                  ? "; continue_operation goes on."
                  : ".");
    }
    return Outcome.of(summary)
        .with("path", path)
        .with("remaining", left)
        .with("staged", staged)
        .with("open", open);
  }
}
