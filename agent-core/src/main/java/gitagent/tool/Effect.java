package gitagent.tool;

import gitagent.git.Commit;
import gitagent.git.Head;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.worktree.FileState;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What a step did in its rehearsal, and so will do for real.
 *
 * @param refs the refs that change, by full name and without the stash
 * @param stashes the stashes, newest first
 * @param index the paths whose entries change
 * @param files each file or link that is written or removed, even if it ends as it began
 * @param conflicts the paths at which the step stops
 * @param made the commits that it makes, newest first and without those of a stash
 */
public record Effect(
    Transition<Head> head,
    SortedMap<String, Transition<Optional<ObjectId>>> refs,
    Transition<List<ObjectId>> stashes,
    SortedMap<RepoPath, Transition<List<IndexEntry>>> index,
    SortedMap<RepoPath, Transition<FileState>> files,
    List<RepoPath> conflicts,
    List<Commit> made) {}
