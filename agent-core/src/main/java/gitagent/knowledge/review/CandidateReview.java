package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import gitagent.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A person's decisions on the state. Only front ends that a person drives may call these. */
public record CandidateReview(ProjectState state) {
  /** How far the person went in agreeing to a candidate. */
  public enum Agreement {
    REVIEWED("after review"),
    /** They saw every file in full and agreed to the risk. */
    IN_FULL("who saw it in full"),
    FORCED("with --force-destructive");

    private final String words;

    Agreement(String words) {
      this.words = words;
    }
  }

  /** The refs and this project's candidates, the team's latest edits among them. */
  public ReviewOverview overview() {
    return state.transact(
        transaction -> {
          Failure problem = new TeamSync(state, transaction).sync();
          List<StateChange> candidates = new ArrayList<>();
          for (Version candidate : transaction.candidates()) {
            candidates.add(transaction.describe(candidate, true));
          }
          return new ReviewOverview(
              transaction.active(),
              transaction.main(),
              candidates,
              problem == null ? null : problem.getMessage());
        });
  }

  /** A candidate or an accepted version, by at least four characters of its id. */
  public StateChange change(String id) {
    return state.transact(
        transaction -> {
          Optional<Version> candidate = transaction.candidate(id);
          return transaction.describe(
              candidate.isPresent() ? candidate.get() : transaction.accepted(id),
              candidate.isPresent());
        });
  }

  /** The accepted changes that concern this project, newest first. */
  public List<StateChange> log(int limit) {
    return state.transact(
        transaction -> {
          List<StateChange> changes = new ArrayList<>();
          for (Version version :
              transaction.history(transaction.main(), transaction::concerns, limit)) {
            changes.add(transaction.describe(version, false));
          }
          return changes;
        });
  }

  /** Merges a candidate into main as one commit, after validating it again. */
  public StateChange accept(String id, Agreement agreement, boolean activate) {
    return state.transact(
        transaction -> {
          Version candidate = waiting(transaction, id);
          String main = transaction.main();
          VersionNote note = candidate.note();
          List<ItemEdit> shown = transaction.edits(candidate);
          EditMerge merge = EditMerge.of(shown, transaction::files);
          StateChange.Level risk = transaction.assess(merge.edits(), note);
          if (differs(merge, risk, shown, note)) {
            throw offerAgain(transaction, candidate, merge);
          }
          if (risk == StateChange.Level.HIGH && agreement == Agreement.REVIEWED) {
            throw new Failure(
                ErrorCode.APPROVAL_REQUIRED,
                transaction.rate(main, merge.edits()) == risk || note.get(Field.SIGNATURE).isEmpty()
                    ? "Not accepted: it holds a script, an automation or looser policy, so it is high risk."
                    : "Not accepted, since it is high risk. " + note.get(Field.SIGNATURE),
                "A person can read it in full and agree at the prompt, or pass --force-destructive.");
          }
          // If no edits are left, main already has the change, either from an identical candidate
          // or from an accept that was interrupted.
          String accepted =
              merge.edits().isEmpty()
                  ? Objects.requireNonNullElse(main, candidate.id())
                  : transaction.commit(
                      main,
                      merge.edits(),
                      transaction
                          .stamp(note, merge.edits(), risk)
                          .with(Field.WAS, candidate.id())
                          .with(
                              Field.APPROVAL,
                              "accepted by " + state.actor() + ", " + agreement.words)
                          .with(
                              Field.ACTIVATION,
                              activate
                                  ? "at once, for new conversations"
                                  : "held until `state activate`"));
          transaction.store.project(accepted);
          transaction.store.move(StateStore.MAIN, main, accepted);
          if (activate) {
            transaction.store.activate(accepted);
          }
          new TeamSync(state, transaction).decided(candidate, true);
          Arrivals.decided(transaction, state.home(), candidate, true);
          transaction.withdraw(candidate);
          return transaction.describe(transaction.store.version(accepted), false);
        });
  }

  /** Whether main has moved in a way that the reviewer's yes does not cover. */
  private static boolean differs(
      EditMerge merge, StateChange.Level risk, List<ItemEdit> shown, VersionNote note) {
    return !merge.conflicts().isEmpty()
        || (risk == StateChange.Level.HIGH
            && !(note.get(Field.RISK).equals(risk.id()) && shown.containsAll(merge.edits())));
  }

  private static Failure offerAgain(ProjectTransaction transaction, Version stale, EditMerge merge)
      throws IOException {
    Version fresh = transaction.offer(merge, stale.note());
    transaction.withdraw(stale);
    String conflicts =
        merge.conflicts().isEmpty()
            ? ""
            : ", and they conflict in " + Words.list(merge.conflicts(), 10);
    return new Failure(
        merge.conflicts().isEmpty() ? ErrorCode.CHANGED_SINCE : ErrorCode.CONFLICTS,
        "Not accepted: another change was accepted since this one was proposed" + conflicts + ".",
        "It is now the candidate "
            + fresh.id().substring(0, 12)
            + ", which shows what it would replace. Run `git-agent state review`.");
  }

  public StateChange reject(String id) {
    return state.transact(
        transaction -> {
          Version candidate = waiting(transaction, id);
          StateChange change = transaction.describe(candidate, true);
          new TeamSync(state, transaction).decided(candidate, false);
          Arrivals.decided(transaction, state.home(), candidate, false);
          transaction.withdraw(candidate);
          return change;
        });
  }

  private static Version waiting(ProjectTransaction transaction, String id) throws IOException {
    return transaction
        .candidate(id)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "No candidate has the id " + id + ".",
                    "`git-agent state show` lists those that wait."));
  }
}
