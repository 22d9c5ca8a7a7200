package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.git.Transition;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The submodules and nested repositories of a shadow. Each is a stand-in with the right commit and
 * no files, which git would call changed. So a submodule is marked skip-worktree for as long as it
 * has no edits and is at the commit that the index records.
 */
final class ShadowSubmodules {
  private final Repo real;
  private final Repo shadow;
  private final WantedPaths wanted;
  private final List<RepoPath> editedInside;
  private final Map<RepoPath, String> checkedOut = new HashMap<>();
  private final Set<RepoPath> marked = new HashSet<>();

  ShadowSubmodules(Repo real, Repo shadow, WantedPaths wanted) {
    this.real = real;
    this.shadow = shadow;
    this.wanted = wanted;
    editedInside = real.status().changed(Status.Change::editedInside);
  }

  /** Makes the stand-in for the repository at this path. */
  void add(RepoPath path) throws IOException {
    checkedOut.put(path, InnerRepository.standIn(real, path, path.child(".git").in(shadow.root())));
  }

  boolean contains(RepoPath path) {
    return checkedOut.containsKey(path);
  }

  boolean isMarked(RepoPath path) {
    return marked.contains(path);
  }

  /** Decides whether an entry with this commit is to have the mark. The caller sets it. */
  boolean marks(RepoPath path, String commit) {
    // A setting can keep status from saying that a submodule is at another commit.
    if (!wanted.operands.contains(path)
        && !editedInside.contains(path)
        && commit.equals(checkedOut.getOrDefault(path, commit))) {
      marked.add(path);
    } else {
      marked.remove(path);
    }
    return marked.contains(path);
  }

  /** Takes our marks out of a step's changes to the index, since they are no part of its effect. */
  void hideMarks(Map<RepoPath, Transition<List<IndexEntry>>> index) {
    index.replaceAll(
        (path, entries) ->
            marked.contains(path)
                ? new Transition<>(unmarked(entries.from()), unmarked(entries.to()))
                : entries);
    index.values().removeIf(entries -> !entries.changes());
  }

  private static List<IndexEntry> unmarked(List<IndexEntry> entries) {
    return entries.stream()
        .map(e -> e.skipsWorktree() ? new IndexEntry(IndexEntry.PLAIN, e.mode(), e.id(), 0) : e)
        .toList();
  }

  /** Brings the marks up to date after a step, and says whether the index was written. */
  boolean catchUp(Effect effect) throws IOException {
    List<RepoPath> following = InnerRepository.followers(effect, shadow);
    boolean written = false;
    for (var change : effect.index().entrySet()) {
      RepoPath path = change.getKey();
      List<IndexEntry> now = change.getValue().to();
      if (contains(path)
          && now.size() == 1
          && now.get(0).isSubmodule()
          && now.get(0).tag() == IndexEntry.PLAIN) {
        String commit = now.get(0).id().hex();
        if (following.contains(path)) {
          Files.writeString(path.child(".git").child("HEAD").in(shadow.root()), commit + "\n");
          checkedOut.put(path, commit);
        }
        String flag = marks(path, commit) ? "--skip-worktree" : "--no-skip-worktree";
        GitWriter.onShadow(shadow)
            .run(
                GitCommand.of("update-index", flag, "-z", "--stdin")
                    .input(RawRecords.feed(List.of(path.raw()), '\0')));
        written = true;
      }
    }
    return written;
  }
}
