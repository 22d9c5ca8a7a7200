package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.store.Version;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves between accepted versions. Going back can bring back a script or lift a rule, so code rates
 * it like any change, and a high risk needs the very list that the person agreed to.
 */
public record VersionSwitch(ProjectState state) {

  /** The kinds of move. */
  public enum Kind {
    /**
     * Goes back to a version, as a new one. With no id, or that of the version in force, it takes
     * back the last change. Other projects keep what they have.
     */
    ROLLBACK,
    /** Takes back one version, as a new one, and keeps those after it. */
    REVERT,
    /** Makes an accepted version the one that new conversations use, in every project. */
    ACTIVATE
  }

  /** What the move would do. Only a rollback can do without an id. */
  public VersionMove preview(Kind kind, @Nullable String id) {
    return state.transact(transaction -> plan(kind, id, transaction).preview());
  }

  /**
   * Makes the move.
   *
   * @param agreed the preview that the person agreed to, which must still hold; without one, a high
   *     risk is refused
   */
  public VersionMove make(Kind kind, @Nullable String id, @Nullable VersionMove agreed) {
    return state.transact(
        transaction -> {
          MovePlanner.Planned planned = plan(kind, id, transaction);
          VersionMove now = planned.preview();
          requireAgreement(now, agreed);
          Version version = planned.making().make();
          return new VersionMove(transaction.describe(version, false), now.listing());
        });
  }

  /** What would come into use with the next accepted candidate, since that activates main. */
  public List<ListedEdit> heldBack() {
    return state.transact(
        transaction -> {
          OtherProjects others = transaction.others;
          return ListedEdit.of(
              others.editsEverywhere(transaction.active(), transaction.main()), List.of(), others);
        });
  }

  private MovePlanner.Planned plan(Kind kind, @Nullable String id, ProjectTransaction transaction)
      throws IOException {
    MovePlanner planner = new MovePlanner(state, transaction);
    return switch (kind) {
      case ROLLBACK -> planner.rollback(id);
      case REVERT -> planner.revert(Objects.requireNonNull(id));
      case ACTIVATE -> planner.activation(Objects.requireNonNull(id));
    };
  }

  private static void requireAgreement(VersionMove now, @Nullable VersionMove agreed) {
    if (agreed == null && now.change().mustBeSeenInFull()) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          "Nothing was changed: this brings back a script, an automation or looser policy, so it is high risk.",
          "A person can read it in full and agree at the prompt, or pass --force-destructive.");
    }
    if (agreed != null
        && !(agreed.listing().equals(now.listing())
            && agreed.change().risk() == now.change().risk())) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "Nothing was changed: another change was accepted since that list was shown.",
          "Ask again to see the new list.");
    }
  }
}
