package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemFolder;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes proposed changes to the state. Anyone may propose one, and only a memory that the user's
 * own words state or take back skips the review.
 */
public record Proposals(ProjectState state) {

  /**
   * A proposed change.
   *
   * @param files each path's new text
   * @param removed the paths to remove
   * @param everywhere whether it is for the user in every project
   */
  public record Proposal(
      Map<String, String> files,
      Set<String> removed,
      boolean everywhere,
      String reason,
      String evidence,
      String confidence) {}

  /** Validates a proposal and rates it, storing nothing. */
  public StateChange.Level check(Proposal proposal) {
    return state.transact(transaction -> transaction.assess(edits(transaction, proposal)));
  }

  /** Lays the files over main, as a candidate. */
  public StateChange propose(Proposal proposal) {
    return state.transact(
        transaction ->
            transaction.describe(
                transaction.offer(changes(transaction, proposal), note(proposal)), true));
  }

  /** The items of a clone that is gone, as a proposal for this one. */
  public Proposal adoption(Project old) {
    String from = old.root().map(Path::toString).orElse(old.scope());
    return new Proposal(
        state.transact(transaction -> transaction.files(old.scope())),
        Set.of(),
        false,
        "Take over the items of the clone that was at " + from,
        "said by the user: state adopt",
        "high");
  }

  /** Keeps a memory: at once if the person's own words state it, else as a candidate. */
  public StateChange remember(Proposal memory, boolean stated) {
    if (!stated) {
      return propose(memory);
    }
    return state.transact(
        transaction -> {
          List<ItemEdit> edits = changes(transaction, memory);
          // A memory that skips the review may only add a file. Its name was chosen before the
          // lock was taken, so it may have been used since.
          if (edits.stream()
              .anyMatch(edit -> edit.before() != null || edit.item().kind() != ItemKind.MEMORY)) {
            return transaction.describe(transaction.offer(edits, note(memory)), true);
          }
          VersionNote note =
              transaction
                  .stamp(note(memory), edits, StateChange.Level.LOW)
                  .with(Field.APPROVAL, "accepted at once: the user's own words");
          return transaction.describe(transaction.commitAndActivate(commit -> edits, note), false);
        });
  }

  /**
   * Removes a memory: at once if the person asked for that, else as a candidate.
   *
   * @param places its files, by "user" or "project"
   */
  public StateChange forget(
      String text, Map<String, String> places, String evidence, boolean asked) {
    return state.transact(
        transaction -> {
          ProjectTransaction.Rewrite removal = commit -> removal(transaction, commit, text, places);
          List<ItemEdit> edits = removal.of(asked ? transaction.active() : transaction.main());
          if (edits.isEmpty()) {
            throw new Failure(
                ErrorCode.CHANGED_SINCE,
                "Nothing was forgotten: a newer version has changed or removed that memory.",
                "`git-agent state log` lists the versions.");
          }
          VersionNote note =
              VersionNote.of(state.actor(), "Forget: " + text, evidence, asked ? "high" : "medium");
          if (!asked) {
            return transaction.describe(transaction.offer(edits, note), true);
          }
          VersionNote accepted =
              transaction
                  .stamp(note, edits, StateChange.Level.LOW)
                  .with(Field.APPROVAL, "accepted at once: the user's own words");
          return transaction.describe(transaction.commitAndActivate(removal, accepted), false);
        });
  }

  /** A file that says something else in this version is not the memory that was meant. */
  private static List<ItemEdit> removal(
      ProjectTransaction transaction,
      @Nullable String commit,
      String text,
      Map<String, String> places)
      throws IOException {
    List<ItemEdit> edits = new ArrayList<>();
    for (Map.Entry<String, String> place : places.entrySet()) {
      String scope = place.getKey().equals("user") ? StateHome.USER : transaction.project;
      String path = place.getValue();
      String file = transaction.files(commit, scope).get(path);
      if (file != null && Memory.gist(ListedEdit.words(path, file)).equals(Memory.gist(text))) {
        edits.add(new ItemEdit(scope, path, file, null));
      }
    }
    return edits;
  }

  private VersionNote note(Proposal proposal) {
    return VersionNote.of(
        state.actor(), proposal.reason(), proposal.evidence(), proposal.confidence());
  }

  private static List<ItemEdit> changes(ProjectTransaction transaction, Proposal proposal)
      throws IOException {
    List<ItemEdit> edits = edits(transaction, proposal);
    if (edits.isEmpty()) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          "The proposal changes nothing: it has no item that differs from the accepted ones.",
          "`git-agent state show` lists what is in force.");
    }
    return edits;
  }

  private static List<ItemEdit> edits(ProjectTransaction transaction, Proposal proposal)
      throws IOException {
    String scope = proposal.everywhere() ? StateHome.USER : transaction.project;
    Map<String, String> after = new TreeMap<>(transaction.files(scope));
    proposal.removed().forEach(Item::at);
    after.keySet().removeAll(proposal.removed());
    proposal.files().forEach((path, text) -> after.put(path, ItemFolder.clean(path, text)));
    return ItemEdit.between(scope, transaction.files(scope), after);
  }
}
