package gitagent.journal.undo;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Loss;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.RepositoryLock;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.journal.snapshot.SnapshotRecorder;
import gitagent.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Plans an undo or a redo. A redo is the undo of an undo, so both are ordinary changes. */
public final class UndoPlanner {
  private static final int LISTED = 40;

  private final Context context;
  private final JournalPaths journal;
  private final UndoHistory history;

  private UndoPlanner(Context context) throws IOException {
    this.context = context;
    journal = new JournalPaths(context.repo().layout());
    history = settled(context.repo());
  }

  /** The history, with any change that was cut off made part of it. */
  static UndoHistory settled(Repo repo) throws IOException {
    JournalPaths journal = new JournalPaths(repo.layout());
    if (Files.exists(journal.pending())) {
      try (RepositoryLock unused = RepositoryLock.await(journal, repo.cancellation())) {
        SnapshotRecorder.recover(repo);
      }
    }
    return new UndoHistory(journal);
  }

  /** Takes back the request that an id names, or else the last one. */
  public static Plan undo(Context context, @Nullable String id) {
    try {
      UndoPlanner planner = new UndoPlanner(context);
      return planner.plan(id == null ? planner.last() : planner.named(id), "Undo", "Undid");
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  /** Brings back what the last undo took. */
  public static Plan redo(Context context) {
    try {
      UndoPlanner planner = new UndoPlanner(context);
      Snapshot undo =
          planner
              .history
              .toRedo(planner.actor())
              .orElseThrow(
                  () ->
                      nothing("There is nothing to redo: no undo has come since the last change."));
      return planner.plan(undo, "Redo", "Redid");
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  /** A program takes back only its own work unless it names another's; a person, anyone's. */
  private @Nullable String actor() {
    return context.caller().kind() == Caller.Kind.PERSON ? null : context.caller().actor();
  }

  private Snapshot last() {
    String whose = actor() == null ? "" : " by " + actor();
    return history
        .toUndo(actor())
        .orElseThrow(
            () ->
                nothing(
                    "There is nothing to undo: no change"
                        + whose
                        + " through git-agent stands in this worktree."));
  }

  private Snapshot named(String id) {
    List<Snapshot> found = history.named(id);
    SnapshotOrigin origin = found.get(0).origin();
    if (!origin.worktree().equals(journal.worktree())) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          id + " ran in another worktree, " + origin.root() + ".",
          "Run `git-agent -C " + GitCommand.quote(origin.root()) + " undo " + id + "`.");
    }
    return found.stream()
        .filter(history::stands)
        .findFirst()
        .orElseThrow(() -> nothing(id + " has been undone already."));
  }

  private static Failure nothing(String message) {
    return new Failure(
        ErrorCode.NOTHING_TO_UNDO,
        message,
        "`git-agent journal` shows what ran; find_lost_work looks for what was lost some other way.");
  }

  private Plan plan(Snapshot target, String verb, String past) throws IOException {
    List<Snapshot> request = history.request(target);
    UndoPlan undo = new UndoPlan(context.repo(), request);
    boolean undoOfUndo = verb.equals("Undo") && target.origin().tool().equals("undo");
    String title = title(undoOfUndo ? request : history.firstChanges(request));
    List<String> newer = undo.newer.keySet().stream().map(PartKey::words).toList();
    if (!newer.isEmpty() && !context.request().forced()) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "Cannot "
              + verb.toLowerCase(Locale.ROOT)
              + " "
              + title
              + ", because this has changed since: "
              + Words.list(newer, LISTED)
              + ". Nothing was touched.",
          "A person can go on with --force-destructive, and `git-agent "
              + (verb.equals("Redo") ? "undo" : "redo")
              + "` then brings the newer content back. `git-agent undo "
              + target.id()
              + " --path PATH --to DIR` copies one file out instead.");
    }
    List<PartChange> changes = List.copyOf(undo.changes.values());
    List<String> ids = request.stream().map(Snapshot::id).toList();
    List<String> lines = UndoPreview.of(changes);
    undo.staleLocks.forEach(
        lock -> lines.add("remove " + lock + ", which the interrupted git left"));
    List<Loss> losses = new ArrayList<>();
    undo.newer.forEach(
        (key, value) ->
            losses.add(
                new Loss("the newer state of " + key.words(), key + " " + value.hashCode())));
    Step step =
        Step.of(
                verb + " " + title,
                new Restore(journal, ids, changes, undo.stashOrder, undo.staleLocks))
            .tried(
                Trial.DESCRIBED.with(
                    changes.stream()
                        .filter(c -> c.is(PartKind.FILE))
                        .map(PartChange::path)
                        .toList()))
            .losing(losses)
            .showing(
                List.of(
                    ids + " " + changes.stream().map(c -> c.name() + c.from()).toList().hashCode()))
            .detailed(lines.isEmpty() ? "Nothing here needs to change." : String.join("\n", lines));
    List<String> stays =
        request.stream()
            .filter(s -> s.end() != Snapshot.End.FAILED)
            .flatMap(s -> s.origin().stays().stream())
            .toList();
    List<String> warnings = new ArrayList<>(undo.warnings);
    stays.forEach(
        words ->
            warnings.add(
                "This reached beyond the repository and cannot be undone, so its effect stays: "
                    + words));
    if (request.stream().anyMatch(s -> s.end() == Snapshot.End.CUT_OFF) && !changes.isEmpty()) {
      warnings.add(
          "That request was cut off, so the list may include changes made after it. Redo brings them back.");
    }
    String summary =
        lines.isEmpty()
            ? "Nothing here needed to change for " + title + "."
            : past + " " + title + ".";
    Outcome outcome =
        Outcome.of(summary)
            .with("request_id", target.origin().requestId())
            .with("operations", ids)
            .with("restored", lines)
            .with("stays", stays);
    return Plan.of(step, (repo, output) -> outcome).warning(warnings);
  }

  private static String title(List<Snapshot> request) {
    SnapshotOrigin origin = request.get(request.size() - 1).origin();
    String tools = Words.list(request.stream().map(s -> s.origin().tool()).toList(), 6);
    String asked = origin.request().lines().findFirst().orElse("");
    return asked.equals(tools) || asked.isBlank()
        ? tools + " (" + origin.id() + ", by " + origin.actor() + ")"
        : "\"" + asked + "\" (" + tools + "; " + origin.id() + ", by " + origin.actor() + ")";
  }
}
