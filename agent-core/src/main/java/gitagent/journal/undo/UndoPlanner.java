package gitagent.journal.undo;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.RepositoryLock;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans an undo or a redo. A redo is the undo of an undo, so both are ordinary changes. */
public final class UndoPlanner {
  /** What to undo, when it is named by its kind. */
  public enum What {
    REBASE,
    MERGE,
    /** Whatever last dropped uncommitted work or commits. */
    LOSS
  }

  private interface Choosing {
    Reversal choose(UndoChoice choice, UndoHistory history) throws IOException;
  }

  private static final int LISTED = 40;

  private final Repo repo;
  private final JournalPaths journal;
  private final String verb;

  /** A program takes back only its own work unless it names another's; a person, anyone's. */
  private final @Nullable String actor;

  private final boolean forced;

  private UndoPlanner(Repo repo, String verb, @Nullable String actor, boolean forced) {
    this.repo = repo;
    this.verb = verb;
    this.actor = actor;
    this.forced = forced;
    journal = new JournalPaths(repo.layout());
  }

  private UndoPlanner(Context context, String verb) {
    this(
        context.repo(),
        verb,
        context.caller().kind() == Caller.Kind.PERSON ? null : context.caller().actor(),
        context.request().forced());
  }

  /**
   * Takes back the change that an id or a kind names, or else the last one.
   *
   * @param withLater whether to take back the newer requests that built on it too
   */
  public static Plan undo(
      Context context, @Nullable String id, @Nullable What what, boolean withLater) {
    UndoPlanner planner = new UndoPlanner(context, "Undo");
    boolean tracing = id == null && (what == What.LOSS || (what == null && planner.actor == null));
    return planner.plan(
        tracing,
        withLater,
        (choice, history) -> {
          if (id != null) {
            return choice.named(id);
          } else if (what == null) {
            return choice.last();
          }
          return what == What.LOSS
              ? choice.loss()
              : choice.operation(Operation.valueOf(what.name()));
        });
  }

  /** Brings back what the last undo took. */
  public static Plan redo(Context context) {
    UndoPlanner planner = new UndoPlanner(context, "Redo");
    return planner.plan(
        false,
        false,
        (choice, history) ->
            Reversal.of(
                history.request(
                    history
                        .toRedo(planner.actor)
                        .orElseThrow(
                            () ->
                                UndoChoice.nothing(
                                    "There is nothing to redo: no undo has come since the last change.")))));
  }

  /** Whether a person's plain undo has something on record to consider. */
  public static boolean canUndo(UndoHistory history) {
    return lastChange(history).isPresent();
  }

  /** The request or command that a person's plain undo would consider first, oldest step first. */
  public static Optional<List<Snapshot>> lastChange(UndoHistory history) {
    return history
        .standing(null)
        .filter(snapshot -> UndoChoice.isCandidate(snapshot, history))
        .findFirst()
        .map(history::request);
  }

  /** Whether a person's redo would bring something back, with nothing newer in its way. */
  public static boolean canRedo(Repo repo, UndoHistory history) throws IOException {
    Optional<Snapshot> undo = history.toRedo(null);
    try {
      UndoPlan plan =
          undo.isEmpty() ? null : new UndoPlan(repo, Reversal.of(history.request(undo.get())));
      return plan != null && plan.newer.isEmpty() && !plan.changes.isEmpty();
    } catch (Failure refused) {
      return false;
    }
  }

  /** Why a person's undo of this entry would be refused, if it would. Nothing is undone. */
  public static Optional<Failure> refusal(Repo repo, String id) {
    try {
      new UndoPlanner(repo, "Undo", null, false)
          .plan(false, false, (choice, history) -> choice.named(id));
      return Optional.empty();
    } catch (Failure refused) {
      return Optional.of(refused);
    }
  }

  private Plan plan(boolean tracing, boolean withLater, Choosing choosing) {
    try (RepositoryLock unused = RepositoryLock.await(journal, repo.cancellation())) {
      UndoHistory history = FreshHistory.of(repo, tracing);
      UndoChoice choice = new UndoChoice(repo, history, actor);
      Reversal reversal = choosing.choose(choice, history);
      UndoPlan undo = new UndoPlan(repo, reversal);
      List<Snapshot> later = undo.newer.isEmpty() ? List.of() : choice.builtOn(reversal, undo);
      while (withLater && !later.isEmpty()) {
        reversal =
            Reversal.of(
                history.inOrder(
                    Stream.concat(reversal.snapshots.stream(), later.stream()).toList()));
        undo = new UndoPlan(repo, reversal);
        later = choice.builtOn(reversal, undo);
      }
      boolean undoOfUndo = verb.equals("Undo") && reversal.last().origin().tool().equals("undo");
      String title =
          reversal.share
              + UndoTitle.of(
                  undoOfUndo || !reversal.last().isReversal()
                      ? reversal.snapshots
                      : history.firstChanges(reversal.snapshots));
      if (!undo.newer.isEmpty() && !forced) {
        throw changedSince(title, reversal, undo, later);
      }
      return plan(title, reversal, undo);
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  /** Whether a refusal is the one that a person can overrule. Its hint always says how. */
  public static boolean isStoppedByNewerWork(Failure failure) {
    return failure.code() == ErrorCode.CHANGED_SINCE
        && (failure.hint().contains("--with-later")
            || failure.hint().contains("--force-destructive"));
  }

  private Failure changedSince(
      String title, Reversal reversal, UndoPlan undo, List<Snapshot> later) {
    String id = reversal.snapshots.get(0).id();
    String copying =
        "`git-agent undo " + id + " --path PATH --to DIR` copies one file out instead.";
    boolean builtOn = !later.isEmpty() && verb.equals("Undo");
    return new Failure(
        ErrorCode.CHANGED_SINCE,
        "Cannot "
            + verb.toLowerCase(Locale.ROOT)
            + " "
            + title
            + ", because this has "
            + (undo.committedSince ? "changed or been committed" : "changed")
            + " since: "
            + Words.list(undo.newer.keySet().stream().map(PartKey::words).toList(), LISTED)
            + ". "
            + (builtOn ? "It was built on by " + UndoTitle.of(later) + ". " : "")
            + "Nothing was touched.",
        builtOn
            ? "To undo both, run `git-agent undo "
                + id
                + " --with-later`, or call undo with with_later. "
                + copying
            : "A person can go on with --force-destructive, and `git-agent "
                + (verb.equals("Redo") ? "undo" : "redo")
                + "` then brings the newer content back. "
                + copying);
  }

  private Plan plan(String title, Reversal reversal, UndoPlan undo) {
    List<Loss> losses = new ArrayList<>();
    undo.newer.forEach(
        (key, value) ->
            losses.add(
                new Loss(
                    "the newer state of " + key.words(),
                    key + " " + value.hashCode(),
                    key.isPath() ? key.path() : null)));
    List<String> stays =
        reversal.snapshots.stream()
            .filter(s -> s.end() != Snapshot.End.FAILED)
            .flatMap(s -> s.origin().stays().stream())
            .toList();
    List<String> warnings = new ArrayList<>(undo.warnings);
    stays.forEach(
        words ->
            warnings.add(
                "This reached beyond the repository and cannot be undone, so its effect stays: "
                    + words));
    if (reversal.snapshots.stream().anyMatch(s -> s.is(SnapshotKind.UNENDED))) {
      warnings.add(
          "The end of that command was not reported, so the list may include changes made after it. Redo brings them back.");
    }
    String past = verb.equals("Undo") ? "Undid " : "Redid ";
    Outcome outcome =
        Outcome.of(
                undo.lines().isEmpty()
                    ? "Nothing here needed to change for " + title + "."
                    : past + title + ".")
            .with("request_id", reversal.last().origin().requestId())
            .with("operations", reversal.snapshots.stream().map(Snapshot::id).toList())
            .with("restored", undo.lines())
            .with("stays", stays);
    return Plan.of(
            undo.step((verb.equals("Undo") ? "Undo " : "Redo ") + title, journal, losses),
            (after, output) -> outcome)
        .warning(warnings);
  }
}
