package gitagent.journal.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.journal.checkpoint.TracedLoss;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotBody;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.journal.snapshot.SnapshotOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what an undo takes back. Its caller holds the lock. */
final class UndoChoice {
  private final Repo repo;
  private final UndoHistory history;
  private final @Nullable String actor;

  /**
   * Prepares one.
   *
   * @param actor whose changes to choose from; null for a person, who may take back anyone's
   */
  UndoChoice(Repo repo, UndoHistory history, @Nullable String actor) {
    this.repo = repo;
    this.history = history;
    this.actor = actor;
  }

  /** Whether a plain undo would consider it. An ordinary edit outside is passed over. */
  static boolean isCandidate(Snapshot snapshot, UndoHistory history) {
    return switch (snapshot.kind()) {
      case REQUEST, COMMAND, UNENDED ->
          snapshot.isReversal() ? history.isLiveRedo(snapshot) : snapshot.matters();
      case OUTSIDE, TRACED -> !history.isRecovered(snapshot) && dropsSomething(snapshot);
      case WATCHED ->
          !history.isRecovered(snapshot)
              && (dropsSomething(snapshot)
                  || body(snapshot).changes().stream().anyMatch(c -> !c.is(PartKind.FILE)));
      case CHECKPOINT, START, BRIDGE -> false;
    };
  }

  static boolean dropsSomething(Snapshot snapshot) {
    return !body(snapshot).noted(SnapshotBody.Note.DROPPED).isEmpty();
  }

  private static SnapshotBody body(Snapshot snapshot) {
    try {
      return snapshot.body();
    } catch (IOException e) {
      throw Failure.io("read the snapshots", e);
    }
  }

  /** The last request or command, or the work that was dropped outside after it. */
  Reversal last() throws IOException {
    List<String> passedOver = new ArrayList<>();
    Iterator<Snapshot> candidates =
        history.standing(actor).filter(s -> isCandidate(s, history)).iterator();
    while (candidates.hasNext()) {
      Snapshot target = candidates.next();
      Reversal reversal = ofLast(target);
      if (target.kind().isUnclaimed() && !target.is(SnapshotKind.UNENDED)) {
        UndoPlan trial = new UndoPlan(repo, reversal);
        if (trial.changes.isEmpty() || !trial.newer.isEmpty()) {
          if (!trial.newer.isEmpty() && target.holdsWork()) {
            passedOver.add(
                "This passes over "
                    + UndoTitle.of(List.of(target))
                    + ", since that has changed again. `git-agent rewind "
                    + target.id()
                    + "` goes back to before it.");
          }
          continue;
        }
      } else if (actor == null && target.is(SnapshotKind.REQUEST) && passedOver.isEmpty()) {
        refuseAfterUnseenReset(target);
      }
      reversal.warnings.addAll(passedOver);
      return reversal;
    }
    Optional<Snapshot> edit =
        history
            .standing(actor)
            .filter(s -> s.kind().isUnclaimed() && !history.isRecovered(s))
            .findFirst();
    if (edit.isPresent() && edit.get().is(SnapshotKind.WATCHED)) {
      return Reversal.of(List.of(edit.get()));
    }
    throw nothing(
        "There is nothing to undo: no change"
            + (actor == null ? "" : " by " + actor)
            + " through git-agent stands in this worktree."
            + edit.map(
                    s ->
                        " `git-agent undo "
                            + s.id()
                            + "` takes back the last change that was made outside.")
                .orElse(""));
  }

  private Reversal ofLast(Snapshot target) throws IOException {
    // What threw a merge or rebase away did not finish it, so that step is taken back alone.
    boolean threwAway =
        target.is(SnapshotKind.REQUEST)
            ? target.origin().tool().equals("rewind") || target.origin().destructive()
            : target.holdsWork();
    WholeOperation whole =
        WholeOperation.around(repo, history, target).filter(WholeOperation::wentOn).orElse(null);
    if (whole != null && repo.operation().isEmpty() && !threwAway && !whole.wasAborted()) {
      return whole.reversal();
    }
    Reversal alone =
        target.kind().isUnclaimed() && dropsSomething(target)
            ? Reversal.ofPart(target, !history.isRecovered(target))
            : Reversal.of(history.request(target));
    // A hand edit between two stops keeps the earlier one from being undone alone.
    return whole != null && !whole.wasAborted() && !new UndoPlan(repo, alone).newer.isEmpty()
        ? whole.reversal()
        : alone;
  }

  /** Someone who has just run reset --hard means that, and not the request before it. */
  private void refuseAfterUnseenReset(Snapshot target) {
    Snapshot newest =
        history
            .here()
            .filter(
                s ->
                    s.kind().isListed()
                        && !s.kind().isUnclaimed()
                        && !s.is(SnapshotKind.CHECKPOINT))
            .findFirst()
            .orElse(target);
    Reflog.Move reset = TracedLoss.resetSince(repo, newest).orElse(null);
    if (reset != null
        && !repo.status().hasTrackedChanges()
        && repo.status().stashCount() <= stashCount(newest)) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "Since the last request, a git reset ran outside git-agent ("
              + reset.reason()
              + "). No checkpoint or snapshot holds anything that it dropped. Nothing was changed.",
          "find_lost_work lists what git still has, such as content that was staged. To take back "
              + UndoTitle.of(history.firstChanges(history.request(target)))
              + ", run `git-agent undo "
              + target.id()
              + "`.");
    }
  }

  /** Making a stash also resets, and that drops nothing. */
  private static long stashCount(Snapshot snapshot) {
    return body(snapshot).after().entrySet().stream()
        .filter(e -> e.getKey().is(PartKind.STASH) && !e.getValue().isEmpty())
        .count();
  }

  Reversal named(String id) throws IOException {
    List<Snapshot> found = history.named(id);
    SnapshotOrigin origin = found.get(0).origin();
    if (!history.isHere(found.get(0))) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          id + " ran in another worktree, " + origin.root() + ".",
          Files.isDirectory(Path.of(origin.root()))
              ? "Run `git-agent -C " + GitCommand.quote(origin.root()) + " undo " + id + "`."
              : "It is gone, so copy its files out with `git-agent undo "
                  + id
                  + " --path . --to DIR`.");
    } else if (origin.kind() == SnapshotKind.CHECKPOINT || !origin.kind().isListed()) {
      throw new Failure(
          ErrorCode.NOTHING_TO_UNDO,
          id + " is a checkpoint, which changed nothing.",
          "To go back to it, run `git-agent rewind " + id + "`.");
    }
    Snapshot target =
        found.stream()
            .filter(history::stands)
            .findFirst()
            .orElseThrow(() -> nothing(id + " has been undone already."));
    List<Snapshot> request = history.request(target);
    Optional<WholeOperation> whole =
        request.stream()
            .filter(Snapshot::beginsOperation)
            .findFirst()
            .flatMap(start -> WholeOperation.around(repo, history, start))
            .filter(WholeOperation::wentOn);
    return whole.isPresent() ? whole.get().reversal() : Reversal.of(request);
  }

  /** The last rebase or merge, whoever ran it. */
  Reversal operation(Operation operation) throws IOException {
    Pattern command =
        Pattern.compile("\\bgit (-\\S+ (\\S+ )?)*(pull --)?" + operation.id() + "(?![\\w-])");
    Snapshot target =
        history
            .standing(actor)
            .filter(s -> !s.isReversal() && s.changed())
            .filter(
                s ->
                    s.operation().to().equals(operation.id())
                        || ((s.is(SnapshotKind.REQUEST) && !s.origin().tool().equals("run_git"))
                            ? s.origin().tool().equals(operation.id() + "_branch")
                            : command.matcher(s.origin().request()).find()))
            .findFirst()
            .orElseThrow(
                () -> nothing("No " + operation.id() + " is on record that could be undone."));
    Optional<WholeOperation> whole =
        WholeOperation.around(repo, history, target).filter(WholeOperation::wentOn);
    return whole.isPresent() ? whole.get().reversal() : Reversal.of(history.request(target));
  }

  /** The work that was last dropped, whoever dropped it. */
  Reversal loss() throws IOException {
    Snapshot target =
        history
            .standing(null)
            .filter(s -> !s.isReversal() && !history.isRecovered(s))
            .filter(s -> s.is(SnapshotKind.REQUEST) ? s.origin().destructive() : s.holdsWork())
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOTHING_TO_UNDO,
                        "No checkpoint or snapshot holds work that was dropped, and git's last move dropped no commit.",
                        "find_lost_work lists what git still has, such as content that was staged. `git-agent watch` saves your edits as you go."));
    return target.is(SnapshotKind.REQUEST)
        ? Reversal.of(history.request(target))
        : Reversal.ofPart(target, true);
  }

  /** The newer requests and commands that built on what a plan would take back, oldest first. */
  List<Snapshot> builtOn(Reversal reversal, UndoPlan plan) {
    Predicate<PartKey> inTheWay =
        key -> plan.newer.containsKey(key) || (plan.committedSince && key.is(PartKind.HEAD));
    return history.inOrder(
        history.after(reversal.snapshots.get(0)).stream()
            .filter(s -> history.stands(s) && !s.isReversal() && !reversal.snapshots.contains(s))
            .filter(s -> s.is(SnapshotKind.REQUEST) || s.is(SnapshotKind.COMMAND))
            .filter(s -> body(s).changes().stream().map(PartChange::key).anyMatch(inTheWay))
            .flatMap(s -> history.request(s).stream())
            .toList());
  }

  static Failure nothing(String message) {
    return new Failure(
        ErrorCode.NOTHING_TO_UNDO,
        message,
        "`git-agent journal` shows what ran; find_lost_work looks for what was lost some other way.");
  }
}
