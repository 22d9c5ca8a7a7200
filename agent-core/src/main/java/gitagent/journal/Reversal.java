package gitagent.journal;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tool.Caller;
import gitagent.tool.Context;
import gitagent.tool.Loss;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import gitagent.tool.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Plans an undo or a redo. A redo is the undo of an undo, so both are ordinary changes. */
public final class Reversal {
  private static final int LISTED = 40;

  private final Context context;
  private final Vault vault;
  private final History history;

  private Reversal(Context context) throws IOException {
    this.context = context;
    vault = new Vault(context.repo().layout());
    history = settled(context.repo());
  }

  /** The history, with any change that was cut off made part of it. */
  static History settled(Repo repo) throws IOException {
    Vault vault = new Vault(repo.layout());
    if (Files.exists(vault.pending())) {
      try (Journal.Lock unused = Journal.of(repo).lock()) {
        Recorder.recover(repo);
      }
    }
    return new History(vault);
  }

  /** Takes back the request that an id names, or else the last one. */
  public static Plan undo(Context context, @Nullable String id) {
    try {
      Reversal reversal = new Reversal(context);
      return reversal.plan(id == null ? reversal.last() : reversal.named(id), "Undo", "Undid");
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  /** Brings back what the last undo took. */
  public static Plan redo(Context context) {
    try {
      Reversal reversal = new Reversal(context);
      Snapshot undo =
          reversal
              .history
              .toRedo(reversal.actor())
              .orElseThrow(
                  () ->
                      nothing("There is nothing to redo: no undo has come since the last change."));
      return reversal.plan(undo, "Redo", "Redid");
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
    Label label = found.get(0).label();
    if (!label.worktree().equals(vault.worktree())) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          id + " ran in another worktree, " + label.root() + ".",
          "Run `git-agent -C " + GitCommand.quote(label.root()) + " undo " + id + "`.");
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
    WayBack way = new WayBack(context.repo(), request);
    boolean undoOfUndo = verb.equals("Undo") && target.label().tool().equals("undo");
    String title = title(undoOfUndo ? request : history.origin(request));
    List<String> newer = way.newer.keySet().stream().map(Key::words).toList();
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
    List<Change> changes = List.copyOf(way.changes.values());
    List<String> ids = request.stream().map(Snapshot::id).toList();
    List<String> lines = ChangeWords.of(changes);
    way.staleLocks.forEach(
        lock -> lines.add("remove " + lock + ", which the interrupted git left"));
    List<Loss> losses = new ArrayList<>();
    way.newer.forEach(
        (key, value) ->
            losses.add(
                new Loss("the newer state of " + key.words(), key + " " + value.hashCode())));
    Step step =
        Step.of(verb + " " + title, new Restore(ids, changes, way.stashOrder, way.staleLocks))
            .losing(losses)
            .showing(
                List.of(
                    ids + " " + changes.stream().map(c -> c.name() + c.from()).toList().hashCode()))
            .detailed(lines.isEmpty() ? "Nothing here needs to change." : String.join("\n", lines));
    List<String> stays =
        request.stream()
            .filter(s -> s.end() != Snapshot.End.FAILED)
            .flatMap(s -> s.label().stays().stream())
            .toList();
    List<String> warnings = new ArrayList<>(way.warnings);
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
        Outcome.of(
            summary,
            "request_id",
            target.label().requestId(),
            "operations",
            ids,
            "restored",
            lines,
            "stays",
            stays);
    return Plan.of(step, (repo, output) -> outcome).warning(warnings);
  }

  private static String title(List<Snapshot> request) {
    Label label = request.get(request.size() - 1).label();
    String tools = Words.list(request.stream().map(s -> s.label().tool()).toList(), 6);
    String asked = label.request().lines().findFirst().orElse("");
    return asked.equals(tools) || asked.isBlank()
        ? tools + " (" + label.id() + ", by " + label.actor() + ")"
        : "\"" + asked + "\" (" + tools + "; " + label.id() + ", by " + label.actor() + ")";
  }
}
