package gitagent.state.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.state.store.Edit;
import gitagent.state.store.Note;
import gitagent.state.store.Note.Field;
import gitagent.state.store.Store;
import gitagent.state.store.Version;
import gitagent.text.Words;
import gitagent.tool.Registry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A person's decisions on the state. Only front ends that a person drives may call these. */
public final class Review {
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

  private final Desk desk;

  public Review(Repo repo, Registry registry, String actor) {
    desk = new Desk(repo, registry, actor);
  }

  /** The refs and this project's candidates, the team's latest edits among them. */
  public Overview overview() {
    return desk.transact(
        ledger -> {
          Failure problem = new Team(desk, ledger).sync();
          List<Change> candidates = new ArrayList<>();
          for (Version candidate : ledger.candidates()) {
            candidates.add(ledger.describe(candidate, true));
          }
          return new Overview(
              ledger.active(),
              ledger.main(),
              candidates,
              problem == null ? null : problem.getMessage());
        });
  }

  /** A candidate or an accepted version, by at least four characters of its id. */
  public Change change(String id) {
    return desk.transact(
        ledger -> {
          Optional<Version> candidate = ledger.candidate(id);
          return ledger.describe(
              candidate.isPresent() ? candidate.get() : ledger.accepted(id), candidate.isPresent());
        });
  }

  /** The accepted changes that concern this project, newest first. */
  public List<Change> log(int limit) {
    return desk.transact(
        ledger -> {
          List<Change> changes = new ArrayList<>();
          for (Version version : ledger.history(ledger.main(), ledger::concerns, limit)) {
            changes.add(ledger.describe(version, false));
          }
          return changes;
        });
  }

  /** Merges a candidate into main as one commit, after validating it again. */
  public Change accept(String id, Agreement agreement, boolean activate) {
    return desk.transact(
        ledger -> {
          Version candidate = waiting(ledger, id);
          String main = ledger.main();
          Note note = candidate.note();
          List<Edit> shown = ledger.edits(candidate);
          Merge merge = Merge.of(shown, ledger::files);
          Change.Level risk = ledger.assess(merge.edits());
          if (differs(merge, risk, shown, note)) {
            throw offerAgain(ledger, candidate, merge);
          }
          if (risk == Change.Level.HIGH && agreement == Agreement.REVIEWED) {
            throw new Failure(
                ErrorCode.APPROVAL_REQUIRED,
                "Not accepted: it holds a script, an automation or looser policy, so it is high risk.",
                "A person can read it in full and agree at the prompt, or pass --force-destructive.");
          }
          // With no edits left, main has it all: from a twin, or from an accept that was cut off.
          String accepted =
              merge.edits().isEmpty()
                  ? Objects.requireNonNullElse(main, candidate.id())
                  : ledger.store.commit(
                      main,
                      merge.edits(),
                      ledger
                          .stamp(note, merge.edits(), risk)
                          .with(Field.WAS, candidate.id())
                          .with(
                              Field.APPROVAL,
                              "accepted by " + desk.actor() + ", " + agreement.words)
                          .with(
                              Field.ACTIVATION,
                              activate
                                  ? "at once, for new conversations"
                                  : "held until `state activate`"));
          ledger.store.project(accepted);
          ledger.store.move(Store.MAIN, main, accepted);
          if (activate) {
            ledger.store.activate(accepted);
          }
          new Team(desk, ledger).decided(candidate, true);
          ledger.withdraw(candidate);
          return ledger.describe(ledger.store.version(accepted), false);
        });
  }

  /** Whether main has moved in a way that the reviewer's yes does not cover. */
  private static boolean differs(Merge merge, Change.Level risk, List<Edit> shown, Note note) {
    return !merge.conflicts().isEmpty()
        || (risk == Change.Level.HIGH
            && !(note.get(Field.RISK).equals(risk.id()) && shown.containsAll(merge.edits())));
  }

  private static Failure offerAgain(Ledger ledger, Version stale, Merge merge) throws IOException {
    Version fresh =
        ledger.offer(
            merge.edits(),
            stale.note().with(Field.CONFLICTS, String.join(", ", merge.conflicts())));
    ledger.withdraw(stale);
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

  public Change reject(String id) {
    return desk.transact(
        ledger -> {
          Version candidate = waiting(ledger, id);
          Change change = ledger.describe(candidate, true);
          new Team(desk, ledger).decided(candidate, false);
          ledger.withdraw(candidate);
          return change;
        });
  }

  private static Version waiting(Ledger ledger, String id) throws IOException {
    return ledger
        .candidate(id)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "No candidate has the id " + id + ".",
                    "`git-agent state show` lists those that wait."));
  }
}
