package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.git.Blob;
import gitagent.git.Commit;
import gitagent.git.IndexEntry;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.git.TreeListing.BlobChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells which fixup and squash commits a step has folded into their targets. */
record Fixups(
    Repo repo, ShadowState before, Effect effect, UncommittedWork work, Versions versions) {
  private static final Pattern FIXUP = Pattern.compile("^(?:(?:fixup|squash|amend)! )+");

  /**
   * Without the fixups whose changes are in the commit that was made of their target. One that was
   * skipped or taken off the list fails that test.
   */
  List<Commit> withoutFolded(List<Commit> gone) {
    List<Commit> rest = new ArrayList<>(gone);
    List<Commit> fixups =
        gone.stream().filter(commit -> FIXUP.matcher(commit.subject()).lookingAt()).toList();
    for (Commit made : fixups.isEmpty() ? List.<Commit>of() : effect.made()) {
      List<Commit> own =
          fixups.stream()
              .filter(
                  fixup ->
                      made.subject().startsWith(FIXUP.matcher(fixup.subject()).replaceFirst("")))
              .toList();
      // A later fixup may change the same lines again, so each is followed to its last version.
      Map<BlobChange, Blob> folded = new HashMap<>();
      for (Commit fixup : own) {
        List<BlobChange> changes = changesOf(fixup);
        Map<RepoPath, Blob> target =
            TreeListing.blobs(
                repo,
                made.hash(),
                changes.stream().map(BlobChange::path).collect(Collectors.toSet()));
        Map<BlobChange, Blob> last = new HashMap<>();
        changes.forEach(change -> last.put(change, lastVersion(change, folded)));
        if (last.entrySet().stream()
            .allMatch(each -> isIn(target, each.getKey(), each.getValue()))) {
          folded.putAll(last);
          rest.remove(fixup);
        }
      }
    }
    return rest;
  }

  /** The commit at which a rebase stopped changes what the person has staged in its place. */
  private List<BlobChange> changesOf(Commit commit) {
    List<BlobChange> changes = TreeListing.changedBy(repo, List.of(commit.hash()));
    boolean stoppedHere =
        before.replaying().contains(commit.hash())
            && before.rebase().stream()
                .flatMap(rebase -> rebase.commits().stream())
                .noneMatch(commit.hash()::startsWith);
    if (!stoppedHere) {
      return changes;
    }
    Map<RepoPath, Blob> head =
        TreeListing.blobs(repo, String.valueOf(before.head().commit()), work.dirty().edited());
    return changes.stream()
        .map(
            change -> {
              List<IndexEntry> staged = work.at(change.path());
              Blob old = head.get(change.path());
              return old == null || staged.size() != 1 || staged.get(0).isConflicted()
                  ? change
                  : new BlobChange(change.path(), old, new Blob(old.mode(), staged.get(0).id()));
            })
        .toList();
  }

  private static Blob lastVersion(BlobChange change, Map<BlobChange, Blob> folded) {
    return folded.entrySet().stream()
        .filter(
            later ->
                later.getKey().path().equals(change.path())
                    && later.getKey().from().equals(change.to()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(change.after());
  }

  private boolean isIn(Map<RepoPath, Blob> files, BlobChange change, Blob last) {
    Blob there = files.get(change.path());
    return there == null
        ? !last.exists()
        : versions.livesOnIn(new BlobChange(change.path(), change.before(), last), there.id());
  }
}
