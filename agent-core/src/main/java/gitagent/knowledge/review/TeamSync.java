package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.TeamFolder;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import gitagent.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a project's items and its {@code .git-agent/} in step. The base of their three-way merge is
 * the folder as it was last accepted or shared, which a ref of its own holds.
 */
record TeamSync(ProjectState state, ProjectTransaction transaction) {
  private String baseRef() {
    return "refs/team/base/" + transaction.project;
  }

  private String offeredRef() {
    return "refs/team/offered/" + transaction.project;
  }

  /** Turns the folder's unseen edits into the one team candidate, or says why it cannot. */
  @Nullable Failure sync() throws IOException {
    try {
      TeamFolder folder =
          TeamFolder.read(state.repo()).filter(found -> !found.isSettled()).orElse(null);
      keepOnly(folder == null ? null : offer(folder));
      return null;
    } catch (Failure invalid) {
      keepOnly(null);
      return new Failure(
          invalid.code(),
          "This project's .git-agent/ cannot be used. " + invalid.getMessage(),
          invalid.hint());
    }
  }

  private void keepOnly(@Nullable Version current) throws IOException {
    for (Version candidate : transaction.candidates()) {
      if (!candidate.note().get(Field.TEAM).isEmpty() && !candidate.equals(current)) {
        transaction.withdraw(candidate);
      }
    }
  }

  private @Nullable Version offer(TeamFolder folder) throws IOException {
    EditMerge merge = EditMerge.of(sinceBase(folder.files()), transaction::files);
    if (merge.edits().isEmpty()) {
      settle(folder.fingerprint(), snapshot(folder.files()));
      return null;
    }
    VersionNote note =
        VersionNote.of(
                "team",
                "The team's .git-agent/ has changed",
                "the files of .git-agent/ in " + state.repo().root(),
                "high")
            .with(Field.TEAM, folder.fingerprint());
    Version candidate;
    try {
      candidate = transaction.offer(merge, note);
    } catch (Failure mergedBadly) {
      // Two valid sets of edits can merge into an invalid one, as when we removed a script that
      // the team now uses. The team's whole folder is offered instead.
      List<ItemEdit> all = ItemEdit.between(transaction.project, Map.of(), folder.files());
      EditMerge theirs = EditMerge.of(all, transaction::files);
      if (theirs.edits().isEmpty()) {
        throw mergedBadly;
      }
      candidate = transaction.offer(theirs, note);
    }
    if (!filesAt(offeredRef()).equals(folder.files())) {
      transaction.store.set(offeredRef(), snapshot(folder.files()));
    }
    return candidate;
  }

  private Map<String, String> filesAt(String ref) throws IOException {
    return transaction.files(transaction.store.ref(ref), transaction.project);
  }

  /** The edits that lead from the base to these files. */
  private List<ItemEdit> sinceBase(Map<String, String> files) throws IOException {
    return ItemEdit.between(transaction.project, filesAt(baseRef()), files);
  }

  private String snapshot(Map<String, String> files) throws IOException {
    return transaction.store.commit(
        null,
        ItemEdit.between(transaction.project, Map.of(), files),
        VersionNote.of("team", "The team's folder", "", ""));
  }

  /**
   * Notes the verdict on a candidate, if it was the team's. A rejected one leaves the base as it
   * is.
   */
  void decided(Version candidate, boolean accepted) throws IOException {
    String fingerprint = candidate.note().get(Field.TEAM);
    if (!fingerprint.isEmpty()) {
      settle(fingerprint, transaction.store.ref(accepted ? offeredRef() : baseRef()));
    }
  }

  private void settle(String fingerprint, @Nullable String base) throws IOException {
    transaction.store.set(baseRef(), base);
    transaction.store.set(offeredRef(), null);
    TeamFolder.settle(new Project(state.home(), transaction.project), fingerprint);
  }

  /** What sharing would do to the folder. It overwrites only what the state has a copy of. */
  List<ItemEdit> outgoing() throws IOException {
    Map<String, String> folder =
        TeamFolder.read(state.repo()).map(TeamFolder::files).orElse(Map.of());
    Map<String, String> ours = transaction.files(transaction.project);
    if (!folder.isEmpty()
        && !EditMerge.of(sinceBase(folder), transaction::files).edits().isEmpty()) {
      EditMerge merge = EditMerge.of(sinceBase(ours), scope -> folder);
      if (!merge.conflicts().isEmpty()) {
        throw new Failure(
            ErrorCode.CONFLICTS,
            "Sharing would overwrite edits in .git-agent/ that you have not accepted: "
                + Words.list(merge.conflicts(), 10)
                + ".",
            "See them with `git-agent state review`, or take those files out of .git-agent/.");
      }
      return merge.edits();
    }
    return ItemEdit.between(transaction.project, folder, ours);
  }

  /** Makes a folder that now equals this project's items the base of later merges. */
  void shared() throws IOException {
    TeamFolder folder = TeamFolder.read(state.repo()).orElse(null);
    if (folder != null && folder.files().equals(transaction.files(transaction.project))) {
      settle(folder.fingerprint(), snapshot(folder.files()));
    }
  }
}
