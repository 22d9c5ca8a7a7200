package gitagent.state.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.state.store.Edit;
import gitagent.state.store.Note;
import gitagent.state.store.Note.Field;
import gitagent.state.store.Version;
import gitagent.tool.Registry;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves between accepted versions. Going back can bring back a script or lift a rule, so code rates
 * it like any change, and a high risk needs the very preview that the person agreed to.
 */
public final class Versions {
  private final Desk desk;

  /** A move to a version, where null is the empty state. */
  private record Move(@Nullable String target, List<Edit> edits, Note note) {}

  public Versions(Repo repo, Registry registry, String actor) {
    desk = new Desk(repo, registry, actor);
  }

  /** What {@link #rollback} would do. */
  public Change previewRollback(@Nullable String id) {
    return desk.transact(ledger -> preview(back(ledger, id)));
  }

  /**
   * Goes back to a version, as a new one. With no id, or that of the version in force, it takes
   * back the last change. Other projects keep what they have.
   */
  public Change rollback(@Nullable String id, @Nullable Change agreed) {
    return desk.transact(
        ledger -> {
          Move move = back(ledger, id);
          String approval =
              "asked for by "
                  + desk.actor()
                  + (requireAgreement(move, agreed) ? ", who agreed to the risk" : "");
          Version version =
              ledger.land(
                  commit -> ledger.store.edits(commit, move.target, ledger.scopes),
                  move.note
                      .with(Field.RESTORES, Objects.requireNonNullElse(move.target, "nothing"))
                      .with(Field.APPROVAL, approval));
          return ledger.describe(version, false);
        });
  }

  /** What {@link #activate} would change in this project. */
  public Change previewActivation(String id) {
    return desk.transact(ledger -> preview(to(ledger, accepted(ledger, id))));
  }

  /** Makes an accepted version the one that new conversations use. */
  public Change activate(String id, @Nullable Change agreed) {
    return desk.transact(
        ledger -> {
          Version version = accepted(ledger, id);
          requireAgreement(to(ledger, version), agreed);
          ledger.store.activate(version.id());
          return ledger.describe(version, false);
        });
  }

  private static Version accepted(Ledger ledger, String id) throws IOException {
    if (ledger.candidate(id).isPresent()) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          id + " is a candidate that nobody has accepted.",
          "Run `git-agent state accept " + id + "`.");
    }
    return ledger.accepted(id);
  }

  private Move to(Ledger ledger, Version version) throws IOException {
    String active = ledger.active();
    List<Edit> edits = ledger.store.edits(active, version.id(), ledger.scopes);
    // What lies ahead was agreed to as it was accepted, and nothing has replaced it since.
    boolean earlier = !ledger.history(active, old -> old.id().equals(version.id()), 1).isEmpty();
    Change.Level risk = earlier ? ledger.assess(active, edits) : Change.Level.MEDIUM;
    Note note = desk.command("Activate " + version.id().substring(0, 12), "state activate");
    return new Move(version.id(), edits, ledger.stamp(note, edits, risk));
  }

  private Move back(Ledger ledger, @Nullable String id) throws IOException {
    Version named = id == null ? null : ledger.accepted(id);
    String target = named == null || ledger.isInForce(named) ? beforeLast(ledger) : named.id();
    // Main and the active version both go there, and they may differ. The riskier move counts.
    List<Edit> edits = List.of();
    Change.Level risk = Change.Level.MEDIUM;
    for (String from : Arrays.asList(ledger.main(), ledger.active())) {
      List<Edit> found = ledger.store.edits(from, target, ledger.scopes);
      Change.Level level = ledger.assess(from, found);
      if (edits.isEmpty() || level.compareTo(risk) > 0) {
        edits = found;
        risk = level;
      }
    }
    if (edits.isEmpty()) {
      throw new Failure(
          ErrorCode.NOTHING_TO_UNDO,
          "That version holds the same as the one in force.",
          "`git-agent state log` lists the others.");
    }
    String name = target == null ? "the empty state" : target.substring(0, 12);
    Note note = desk.command("Roll back to " + name, "state rollback");
    return new Move(target, edits, ledger.stamp(note, edits, risk));
  }

  private static Change preview(Move move) throws IOException {
    Note note =
        move.note
            .with(Field.APPROVAL, "not given yet")
            .with(Field.ACTIVATION, "at once, for new conversations");
    String id = Objects.requireNonNullElse(move.target, "0".repeat(40));
    Version unwritten =
        new Version(id, null, Instant.ofEpochSecond(Instant.now().getEpochSecond()), note);
    return Ledger.describe(unwritten, move.edits, Change.Status.CANDIDATE);
  }

  /** Gives whether the move needed agreement, and fails if it lacks it. */
  private static boolean requireAgreement(Move move, @Nullable Change agreed) throws IOException {
    Change now = preview(move);
    if (now.risk() != Change.Level.HIGH) {
      return false;
    }
    if (agreed == null || !agreed.groups().equals(now.groups())) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          "Nothing was changed: this brings back a script, an automation or looser policy, so it is high risk.",
          "A person can read it in full and agree at the prompt, or pass --force-destructive.");
    }
    return true;
  }

  /**
   * The version before the last change, looking through rollbacks so that a second goes further.
   */
  private static @Nullable String beforeLast(Ledger ledger) throws IOException {
    for (String from = ledger.active(); from != null && ledger.store.has(from); ) {
      List<Version> last = ledger.history(from, ledger::concerns, 1);
      if (last.isEmpty()) {
        break;
      }
      Version version = last.get(0);
      if (!version.note().get(Field.RESTORES).isEmpty()) {
        from = version.note().get(Field.RESTORES);
      } else if (ledger.edits(version).isEmpty()) {
        from = version.parent();
      } else {
        return version.parent();
      }
    }
    throw new Failure(
        ErrorCode.NOTHING_TO_UNDO,
        "There is no change to roll back.",
        "`git-agent state log` lists the versions.");
  }
}
