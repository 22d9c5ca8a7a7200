package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The edits that take back one version and keep the later ones. */
record VersionReversal(ProjectTransaction transaction, Version version)
    implements ProjectTransaction.Rewrite {

  /** Fails where a later version edited the same lines, since either choice would lose an edit. */
  @Override
  public List<ItemEdit> of(@Nullable String tip) throws IOException {
    Optional<Version> own = transaction.history(tip, this::isTheSameChange, 1).stream().findFirst();
    List<ItemEdit> edits = new ArrayList<>();
    for (ItemEdit made : transaction.edits(own.orElse(version))) {
      EditMerge merge = undo(made, tip);
      if (merge.conflicts().isEmpty()) {
        edits.addAll(merge.edits());
      } else if (own.isPresent()) {
        // Only here is it a conflict. A line that never had the version simply holds other text.
        throw conflict(made, tip);
      }
    }
    return edits;
  }

  /** While main is ahead, a change is one commit on main and another on the active version. */
  private boolean isTheSameChange(Version other) {
    return other.id().equals(version.id())
        || other.id().equals(version.note().get(Field.WAS))
        || other.note().get(Field.WAS).equals(version.id());
  }

  private EditMerge undo(ItemEdit made, @Nullable String commit) throws IOException {
    // A file that a later version removed stays removed.
    boolean gone =
        made.after() != null && !transaction.files(commit, made.scope()).containsKey(made.path());

    return EditMerge.of(
        gone ? List.of() : List.of(made.reversed()), scope -> transaction.files(commit, scope));
  }

  /** Names the version since which the edit could not be taken back. */
  private Failure conflict(ItemEdit made, @Nullable String tip) throws IOException {
    Version later = version;
    for (Version each : transaction.history(tip, transaction::concerns, Integer.MAX_VALUE)) {
      if (undo(made, each.id()).conflicts().isEmpty()) {
        break;
      }
      later = each;
    }
    String id = later.id().substring(0, 12);
    return new Failure(
        ErrorCode.CONFLICTS,
        "Nothing was changed: the later version "
            + id
            + " edited the same part of "
            + made.path()
            + ".",
        "Take that one back first with `git-agent state revert "
            + id
            + "`, or propose the text that you want.");
  }

  /** Why there is nothing to take back. */
  Failure nothingLeft() throws IOException {
    String id = version.id().substring(0, 12);
    return new Failure(
        ErrorCode.NOTHING_TO_UNDO,
        transaction.edits(version).isEmpty()
            ? id + " holds no change to take back, as when its item was purged."
            : "Later versions have already taken back all that " + id + " changed.",
        "`git-agent state log` lists the versions.");
  }
}
