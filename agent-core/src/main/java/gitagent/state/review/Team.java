package gitagent.state.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.state.disk.Project;
import gitagent.state.disk.TeamFolder;
import gitagent.state.store.Edit;
import gitagent.state.store.Note;
import gitagent.state.store.Note.Field;
import gitagent.state.store.Version;
import gitagent.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a project's items and its {@code .git-agent/} in step. The base of their three-way merge is
 * the folder as it was last accepted or shared, which a ref of its own holds.
 */
record Team(Desk desk, Ledger ledger) {
  private String baseRef() {
    return "refs/team/base/" + ledger.project;
  }

  private String offeredRef() {
    return "refs/team/offered/" + ledger.project;
  }

  /** Turns the folder's unseen edits into the one team candidate, or says why it cannot. */
  @Nullable Failure sync() throws IOException {
    try {
      TeamFolder folder =
          TeamFolder.read(desk.repo()).filter(found -> !found.isSettled()).orElse(null);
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
    for (Version candidate : ledger.candidates()) {
      if (!candidate.note().get(Field.TEAM).isEmpty() && !candidate.equals(current)) {
        ledger.withdraw(candidate);
      }
    }
  }

  private @Nullable Version offer(TeamFolder folder) throws IOException {
    Merge merge = Merge.of(incoming(folder.files()), ledger::files);
    if (merge.edits().isEmpty()) {
      settle(folder.fingerprint(), snapshot(folder.files()));
      return null;
    }
    Note note =
        Note.of(
                "team",
                "The team's .git-agent/ has changed",
                "the files of .git-agent/ in " + desk.repo().root(),
                "high")
            .with(Field.TEAM, folder.fingerprint());
    Version candidate;
    try {
      candidate =
          ledger.offer(
              merge.edits(), note.with(Field.CONFLICTS, String.join(", ", merge.conflicts())));
    } catch (Failure mergedBadly) {
      // Two sound sets of edits can merge into an unsound one, as when we removed what they now
      // use.
      List<Edit> all = Edit.between(ledger.project, Map.of(), folder.files());
      Merge theirs = Merge.of(all, ledger::files);
      if (theirs.edits().isEmpty()) {
        throw mergedBadly;
      }
      candidate =
          ledger.offer(
              theirs.edits(), note.with(Field.CONFLICTS, String.join(", ", theirs.conflicts())));
    }
    if (!ledger.files(ledger.store.ref(offeredRef()), ledger.project).equals(folder.files())) {
      ledger.store.set(offeredRef(), snapshot(folder.files()));
    }
    return candidate;
  }

  private List<Edit> incoming(Map<String, String> folder) throws IOException {
    return Edit.between(
        ledger.project, ledger.files(ledger.store.ref(baseRef()), ledger.project), folder);
  }

  private String snapshot(Map<String, String> files) throws IOException {
    return ledger.store.commit(
        null,
        Edit.between(ledger.project, Map.of(), files),
        Note.of("team", "The team's folder", "", ""));
  }

  /**
   * Notes the verdict on a candidate, if it was the team's. A rejected one leaves the base as it
   * is.
   */
  void decided(Version candidate, boolean accepted) throws IOException {
    String fingerprint = candidate.note().get(Field.TEAM);
    if (!fingerprint.isEmpty()) {
      settle(fingerprint, ledger.store.ref(accepted ? offeredRef() : baseRef()));
    }
  }

  private void settle(String fingerprint, @Nullable String base) throws IOException {
    ledger.store.set(baseRef(), base);
    ledger.store.set(offeredRef(), null);
    TeamFolder.settle(new Project(desk.home(), ledger.project), fingerprint);
  }

  /** What sharing would do to the folder. It overwrites only what the state has a copy of. */
  List<Edit> outgoing() throws IOException {
    Map<String, String> folder =
        TeamFolder.read(desk.repo()).map(TeamFolder::files).orElse(Map.of());
    Map<String, String> ours = ledger.files(ledger.project);
    if (!folder.isEmpty() && !Merge.of(incoming(folder), ledger::files).edits().isEmpty()) {
      Merge merge =
          Merge.of(
              Edit.between(
                  ledger.project, ledger.files(ledger.store.ref(baseRef()), ledger.project), ours),
              scope -> folder);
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
    return Edit.between(ledger.project, folder, ours);
  }

  /** Makes a folder that now equals this project's items the base of later merges. */
  void shared() throws IOException {
    TeamFolder folder = TeamFolder.read(desk.repo()).orElse(null);
    if (folder != null && folder.files().equals(ledger.files(ledger.project))) {
      settle(folder.fingerprint(), snapshot(folder.files()));
    }
  }
}
