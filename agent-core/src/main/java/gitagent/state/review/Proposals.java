package gitagent.state.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.state.disk.Home;
import gitagent.state.disk.Project;
import gitagent.state.item.Folder;
import gitagent.state.item.Item;
import gitagent.state.item.Kind;
import gitagent.state.store.Edit;
import gitagent.state.store.Note;
import gitagent.state.store.Note.Field;
import gitagent.tool.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The way in for a change. Anyone may propose; only the user's own words skip the review. */
public final class Proposals {
  private final Desk desk;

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

  public Proposals(Repo repo, Registry registry, String actor) {
    desk = new Desk(repo, registry, actor);
  }

  /** Validates a proposal and rates it, storing nothing. */
  public Change.Level check(Proposal proposal) {
    return desk.transact(ledger -> ledger.assess(edits(ledger, ledger.main(), proposal)));
  }

  /** Lays the files over main, as a candidate. */
  public Change propose(Proposal proposal) {
    return desk.transact(
        ledger -> ledger.describe(ledger.offer(changes(ledger, proposal), note(proposal)), true));
  }

  /** The items of a clone that is gone, as a proposal for this one. */
  public Proposal inheritance(Project old) {
    String from = old.root().map(Path::toString).orElse(old.scope());
    return new Proposal(
        desk.transact(ledger -> ledger.files(old.scope())),
        Set.of(),
        false,
        "Take over the items of the clone that was at " + from,
        "said by the user: state adopt",
        "high");
  }

  /** Keeps a memory: at once if the person's own words state it, else as a candidate. */
  public Change remember(Proposal memory, boolean stated) {
    if (!stated) {
      return propose(memory);
    }
    return desk.transact(
        ledger -> {
          List<Edit> edits = changes(ledger, memory);
          // The name was chosen outside the lock, and a stated memory may only ever add.
          if (edits.stream()
              .anyMatch(edit -> edit.before() != null || edit.item().kind() != Kind.MEMORY)) {
            return ledger.describe(ledger.offer(edits, note(memory)), true);
          }
          Note note =
              ledger
                  .stamp(note(memory), edits, Change.Level.LOW)
                  .with(Field.APPROVAL, "accepted at once: the user's own words");
          return ledger.describe(ledger.land(commit -> edits, note), false);
        });
  }

  private Note note(Proposal proposal) {
    return Note.of(desk.actor(), proposal.reason(), proposal.evidence(), proposal.confidence());
  }

  private static List<Edit> changes(Ledger ledger, Proposal proposal) throws IOException {
    List<Edit> edits = edits(ledger, ledger.main(), proposal);
    if (edits.isEmpty()) {
      throw new Failure(
          ErrorCode.NOTHING_TO_COMMIT,
          "The proposal changes nothing: it has no item that differs from the accepted ones.",
          "`git-agent state show` lists what is in force.");
    }
    return edits;
  }

  private static List<Edit> edits(Ledger ledger, @Nullable String commit, Proposal proposal)
      throws IOException {
    String scope = proposal.everywhere() ? Home.USER : ledger.project;
    Map<String, String> after = new TreeMap<>(ledger.files(commit, scope));
    proposal.removed().forEach(Item::at);
    after.keySet().removeAll(proposal.removed());
    proposal.files().forEach((path, text) -> after.put(path, Folder.clean(path, text)));
    return Edit.between(scope, ledger.files(commit, scope), after);
  }
}
