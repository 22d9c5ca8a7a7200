package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out, validates and rates a rollback, a revert or an activation. It changes nothing. */
final class MovePlanner {
  /** A move as the person sees it, and the way to make it in the same transaction. */
  record Planned(VersionMove preview, Making making) {}

  interface Making {
    /** Gives the version that the move led to. */
    Version make() throws IOException;
  }

  private final ProjectState state;
  private final ProjectTransaction transaction;
  private final OtherProjects others;

  MovePlanner(ProjectState state, ProjectTransaction transaction) {
    this.state = state;
    this.transaction = transaction;
    others = transaction.others;
  }

  Planned activation(String id) throws IOException {
    if (transaction.candidate(id).isPresent()) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          id + " is a candidate that nobody has accepted.",
          "Run `git-agent state accept " + id + "`.");
    }
    Version version = transaction.accepted(id);
    String active = transaction.active();
    List<ItemEdit> edits = others.editsEverywhere(active, version.id());
    boolean earlier =
        !transaction.history(active, old -> old.id().equals(version.id()), 1).isEmpty();
    if (earlier) {
      transaction.assess(active, own(edits));
    }
    // On the way forward, what main still holds needs no second agreement: the person agreed when
    // they accepted it.
    List<ItemEdit> rated = new ArrayList<>();
    for (ItemEdit edit : edits) {
      if (earlier
          || !Objects.equals(edit.after(), transaction.files(edit.scope()).get(edit.path()))) {
        rated.add(edit);
      }
    }
    StateChange.Level risk =
        others.areAtRisk(version.id(), rated)
            ? StateChange.Level.HIGH
            : RiskRating.of(own(rated), transaction.files(version.id(), transaction.project));
    VersionNote note = state.command("Activate " + version.id().substring(0, 12), "state activate");
    return new Planned(
        new VersionMove(
            unwritten(version.id(), transaction.stamp(note, edits, risk), own(edits)),
            ListedEdit.of(edits, List.of(), others)),
        () -> {
          transaction.store.activate(version.id());
          return version;
        });
  }

  Planned rollback(@Nullable String id) throws IOException {
    Version named = id == null ? null : transaction.accepted(id);
    boolean inForce = named != null && transaction.isInForce(named);
    if (named != null && inForce && !named.note().get(Field.RESTORES).isEmpty()) {
      // A rollback that is named is itself taken back, where a plain rollback would look through
      // it.
      String before =
          transaction.history(transaction.active(), transaction::concerns, 1).get(0).parent();
      return rollback(before, new VersionReversal(transaction, named));
    }
    String target = named == null || inForce ? beforeLast() : named.id();
    return rollback(target, commit -> transaction.store.edits(commit, target, transaction.scopes));
  }

  /** A null target is the empty state. */
  private Planned rollback(@Nullable String target, ProjectTransaction.Rewrite rewrite)
      throws IOException {
    String name = target == null ? "the empty state" : target.substring(0, 12);
    VersionNote note =
        state
            .command("Roll back to " + name, "state rollback")
            .with(Field.RESTORES, Objects.requireNonNullElse(target, "nothing"));
    return newVersion(Objects.requireNonNullElse(target, "0".repeat(40)), rewrite, note)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.NOTHING_TO_UNDO,
                    "That version holds the same as the one in force.",
                    "`git-agent state log` lists the others."));
  }

  Planned revert(String id) throws IOException {
    if (transaction.candidate(id).isPresent()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          id + " is a candidate that nobody has accepted.",
          "To drop it, run `git-agent state reject " + id + "`.");
    }
    Version version = transaction.accepted(id);
    for (ItemEdit edit : others.editsEverywhere(version.parent(), version.id())) {
      if (others.has(edit.scope())) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            id + " changed the items of another project, in " + others.name(edit.scope()) + ".",
            "Take it back from that project.");
      }
    }
    VersionReversal reversal = new VersionReversal(transaction, version);
    String reason =
        "Revert " + version.id().substring(0, 12) + ": " + version.note().get(Field.REASON);
    Optional<Planned> planned =
        newVersion(version.id(), reversal, state.command(reason, "state revert"));
    if (planned.isEmpty()) {
      throw reversal.nothingLeft();
    }
    return planned.get();
  }

  /**
   * Plans edits to main and to the active version, or nothing if neither would change. They may
   * start from different places, and the riskier of the two counts.
   */
  private Optional<Planned> newVersion(
      String id, ProjectTransaction.Rewrite rewrite, VersionNote note) throws IOException {
    List<ItemEdit> accepted = rewrite.of(transaction.main());
    List<ItemEdit> inForce = rewrite.of(transaction.active());
    List<ItemEdit> all = Stream.concat(inForce.stream(), accepted.stream()).distinct().toList();
    if (all.isEmpty()) {
      return Optional.empty();
    }
    StateChange.Level risk =
        Collections.max(
            List.of(assess(transaction.main(), accepted), assess(transaction.active(), inForce)));
    VersionNote stamped = transaction.stamp(note, all, risk);
    String approval =
        "asked for by "
            + state.actor()
            + (risk == StateChange.Level.HIGH ? ", who agreed to the risk" : "");
    return Optional.of(
        new Planned(
            new VersionMove(unwritten(id, stamped, all), ListedEdit.of(inForce, accepted, others)),
            () -> transaction.commitAndActivate(rewrite, stamped.with(Field.APPROVAL, approval))));
  }

  private StateChange.Level assess(@Nullable String base, List<ItemEdit> edits) throws IOException {
    StateChange.Level risk;
    try {
      risk = transaction.assess(base, edits);
    } catch (Failure invalid) {
      throw new Failure(
          invalid.code(),
          "Nothing was changed, since the result would not be valid. " + invalid.getMessage(),
          "First revert the version that brought that item, or remove it with `git-agent state forget`.");
    }
    others.requireValid(base, edits);
    return risk;
  }

  private List<ItemEdit> own(List<ItemEdit> edits) {
    return edits.stream().filter(edit -> !others.has(edit.scope())).toList();
  }

  private static StateChange unwritten(String id, VersionNote note, List<ItemEdit> edits)
      throws IOException {
    Version version =
        new Version(
            id,
            null,
            Instant.ofEpochSecond(Instant.now().getEpochSecond()),
            note.with(Field.APPROVAL, "not given yet")
                .with(Field.ACTIVATION, "at once, for new conversations"));
    return ProjectTransaction.describe(version, edits, StateChange.Status.CANDIDATE);
  }

  /**
   * Finds the version before the last change. It looks through rollbacks, so that a second rollback
   * goes further back.
   */
  private @Nullable String beforeLast() throws IOException {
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
