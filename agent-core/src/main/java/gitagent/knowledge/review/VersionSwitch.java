package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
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
public record VersionSwitch(ProjectState state) {

  /** A move to a version, where null is the empty state. */
  private record Move(@Nullable String target, List<ItemEdit> edits, VersionNote note) {}

  /** What {@link #rollback} would do. */
  public StateChange previewRollback(@Nullable String id) {
    return state.transact(transaction -> preview(back(transaction, id)));
  }

  /**
   * Goes back to a version, as a new one. With no id, or that of the version in force, it takes
   * back the last change. Other projects keep what they have.
   */
  public StateChange rollback(@Nullable String id, @Nullable StateChange agreed) {
    return state.transact(
        transaction -> {
          Move move = back(transaction, id);
          String approval =
              "asked for by "
                  + state.actor()
                  + (requireAgreement(move, agreed) ? ", who agreed to the risk" : "");
          Version version =
              transaction.commitAndActivate(
                  commit -> transaction.store.edits(commit, move.target, transaction.scopes),
                  move.note
                      .with(Field.RESTORES, Objects.requireNonNullElse(move.target, "nothing"))
                      .with(Field.APPROVAL, approval));
          return transaction.describe(version, false);
        });
  }

  /** What {@link #activate} would change in this project. */
  public StateChange previewActivation(String id) {
    return state.transact(transaction -> preview(to(transaction, accepted(transaction, id))));
  }

  /** Makes an accepted version the one that new conversations use. */
  public StateChange activate(String id, @Nullable StateChange agreed) {
    return state.transact(
        transaction -> {
          Version version = accepted(transaction, id);
          requireAgreement(to(transaction, version), agreed);
          transaction.store.activate(version.id());
          return transaction.describe(version, false);
        });
  }

  private static Version accepted(ProjectTransaction transaction, String id) throws IOException {
    if (transaction.candidate(id).isPresent()) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          id + " is a candidate that nobody has accepted.",
          "Run `git-agent state accept " + id + "`.");
    }
    return transaction.accepted(id);
  }

  private Move to(ProjectTransaction transaction, Version version) throws IOException {
    String active = transaction.active();
    List<ItemEdit> edits = transaction.store.edits(active, version.id(), transaction.scopes);
    // A version newer than the active one needs no second agreement: the person agreed when they
    // accepted it.
    boolean earlier =
        !transaction.history(active, old -> old.id().equals(version.id()), 1).isEmpty();
    StateChange.Level risk = earlier ? transaction.assess(active, edits) : StateChange.Level.MEDIUM;
    VersionNote note = state.command("Activate " + version.id().substring(0, 12), "state activate");
    return new Move(version.id(), edits, transaction.stamp(note, edits, risk));
  }

  private Move back(ProjectTransaction transaction, @Nullable String id) throws IOException {
    Version named = id == null ? null : transaction.accepted(id);
    String target =
        named == null || transaction.isInForce(named) ? beforeLast(transaction) : named.id();
    // Main and the active version both move to the target. They may start from different places,
    // and the riskier of the two moves counts.
    List<ItemEdit> edits = List.of();
    StateChange.Level risk = StateChange.Level.MEDIUM;
    for (String from : Arrays.asList(transaction.main(), transaction.active())) {
      List<ItemEdit> found = transaction.store.edits(from, target, transaction.scopes);
      StateChange.Level level = transaction.assess(from, found);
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
    VersionNote note = state.command("Roll back to " + name, "state rollback");
    return new Move(target, edits, transaction.stamp(note, edits, risk));
  }

  private static StateChange preview(Move move) throws IOException {
    VersionNote note =
        move.note
            .with(Field.APPROVAL, "not given yet")
            .with(Field.ACTIVATION, "at once, for new conversations");
    String id = Objects.requireNonNullElse(move.target, "0".repeat(40));
    Version unwritten =
        new Version(id, null, Instant.ofEpochSecond(Instant.now().getEpochSecond()), note);
    return ProjectTransaction.describe(unwritten, move.edits, StateChange.Status.CANDIDATE);
  }

  /** Gives whether the move needed agreement, and fails if it lacks it. */
  private static boolean requireAgreement(Move move, @Nullable StateChange agreed)
      throws IOException {
    StateChange now = preview(move);
    if (now.risk() != StateChange.Level.HIGH) {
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
   * Finds the version before the last change. It looks through rollbacks, so that a second rollback
   * goes further back.
   */
  private static @Nullable String beforeLast(ProjectTransaction transaction) throws IOException {
    for (String from = transaction.active(); from != null && transaction.store.has(from); ) {
      List<Version> last = transaction.history(from, transaction::concerns, 1);
      if (last.isEmpty()) {
        break;
      }
      Version version = last.get(0);
      if (!version.note().get(Field.RESTORES).isEmpty()) {
        from = version.note().get(Field.RESTORES);
      } else if (transaction.edits(version).isEmpty()) {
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
