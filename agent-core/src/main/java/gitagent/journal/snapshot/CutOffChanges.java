package gitagent.journal.snapshot;

import gitagent.git.Head;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.FileState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The end of a killed change is recorded only later, so what differs by then may be anyone's work.
 * This sorts it by content, against what the plan was meant to do.
 */
final class CutOffChanges {
  private final Repo repo;
  private final StateBefore before;
  private final PlannedResult planned;
  private final Head head;
  private final Map<SnapshotBody.Note, Set<PartKey>> notes = new HashMap<>();

  private CutOffChanges(Repo repo, StateBefore before, PlannedResult planned, Head head) {
    this.repo = repo;
    this.before = before;
    this.planned = planned;
    this.head = head;
  }

  /** Notes each change that the plan does not account for. */
  static Map<SnapshotBody.Note, Set<PartKey>> sort(
      Repo repo, StateBefore before, List<PartChange> changes, Head head) {
    PlannedResult planned =
        Objects.requireNonNullElseGet(before.planned(), () -> guessed(before, changes, head));
    CutOffChanges sorter = new CutOffChanges(repo, before, planned, head);
    changes.stream().filter(change -> !change.key().isIncidental()).forEach(sorter::sortGitState);
    sorter.sortPaths(changes.stream().filter(change -> change.key().isPath()).toList());
    return sorter.notes;
  }

  /** Version 1 wrote down no result, so its plan is taken to have moved HEAD and its own files. */
  private static PlannedResult guessed(StateBefore before, List<PartChange> changes, Head head) {
    PlannedResult guess =
        new PlannedResult(
            new HashSet<>(), new HashSet<>(List.of(GitState.value(head).split(" ", 2))));
    guess.parts().add(new PartKey(PartKind.REF, Objects.toString(head.ref(), "")));
    for (PartChange change : changes) {
      if (change.is(PartKind.FILE)
          && before.marked(StateBefore.Mark.DECLARED).contains(change.path())) {
        guess.ids().add(change.file().to().content());
      }
    }
    return guess;
  }

  private void sortGitState(PartChange change) {
    PartKey key = change.key();
    boolean meant = planned.parts().contains(key);
    switch (key.kind()) {
      case HEAD -> {
        boolean knownBranch =
            head.ref() == null
                || head.ref().equals(GitState.head(change.from()).ref())
                || planned.ids().contains(head.ref());
        doubtUnless(knownBranch && holdsNothingNew(Objects.toString(head.commit(), "")), key);
      }
      case REF -> {
        if (meant || key.name().equals(head.ref())) {
          doubtUnless(
              change.to().startsWith(GitState.SYMBOLIC) || holdsNothingNew(change.to()), key);
        } else {
          note(SnapshotBody.Note.FOREIGN, key);
        }
      }
      case STASH -> {
        if (change.from().isEmpty() && !planned.ids().contains(GitState.stashCommit(key.name()))) {
          note(SnapshotBody.Note.FOREIGN, key);
        }
      }
      case CONFIG -> doubtUnless(meant || change.to().isEmpty() || isOfPlannedBranch(key), key);
      case WORKTREE -> doubtUnless(change.to().isEmpty(), key);
      case FILE, INDEX, STATE, SUBMODULE -> {}
    }
  }

  private boolean isOfPlannedBranch(PartKey config) {
    String branch = config.name().replaceFirst("^branch\\.(.*)\\.[^.]*$", "refs/heads/$1");
    return planned.parts().contains(new PartKey(PartKind.REF, branch));
  }

  /** Whether an object is planned, or was reachable before, so that letting it go loses nothing. */
  private boolean holdsNothingNew(String id) {
    if (id.isEmpty() || planned.ids().contains(id)) {
      return true;
    }
    Set<ObjectId> known = new HashSet<>();
    planned.ids().stream()
        .filter(hex -> hex.matches("\\p{XDigit}{40,64}"))
        .map(ObjectId::of)
        .forEach(known::add);
    before
        .values()
        .forEach(
            (key, value) -> {
              if (!key.isPath()) {
                known.addAll(UnreachableObjects.needed(new PartChange(key, "", value)));
              }
            });
    List<String> others =
        UnreachableObjects.present(repo, known).stream().map(ObjectId::hex).toList();
    return repo.log(List.of(id), others, "-1").isEmpty();
  }

  private void sortPaths(List<PartChange> changes) {
    Set<ObjectId> inGit =
        UnreachableObjects.present(
            repo,
            changes.stream()
                .filter(
                    change ->
                        change.is(PartKind.FILE) && change.file().to().is(FileState.Kind.FILE))
                .map(change -> change.file().to().id())
                .toList());
    Set<RepoPath> staged = Set.copyOf(repo.status().staged());
    Set<RepoPath> uncommitted = new HashSet<>(repo.status().unstaged());
    uncommitted.addAll(repo.status().conflicts());
    Set<RepoPath> tracked =
        changes.stream()
            .filter(c -> c.is(PartKind.INDEX) && !c.to().isEmpty())
            .map(PartChange::path)
            .collect(Collectors.toSet());
    for (PartChange change : changes) {
      RepoPath path = change.path();
      boolean known =
          change.is(PartKind.INDEX)
              ? !staged.contains(path) || repo.operation().isPresent() || isPlanned(change)
              : isGitsWork(change.file().to(), inGit)
                  || (tracked.contains(path) && !uncommitted.contains(path));
      if (!known) {
        PartKey file = PartKey.of(PartKind.FILE, path);
        PartKey entry = PartKey.of(PartKind.INDEX, path);
        boolean meant = planned.parts().contains(file) || planned.parts().contains(entry);
        note(meant ? SnapshotBody.Note.DOUBTFUL : SnapshotBody.Note.FOREIGN, file);
        note(meant ? SnapshotBody.Note.DOUBTFUL : SnapshotBody.Note.FOREIGN, entry);
      }
    }
  }

  /** Setting work aside and bringing it back stages a file as it was before, for a moment. */
  private boolean isPlanned(PartChange index) {
    String own =
        FileState.parse(before.values().getOrDefault(PartKey.of(PartKind.FILE, index.path()), ""))
            .content();
    return index.entriesAfter().stream()
        .map(entry -> entry.id().hex())
        .allMatch(id -> planned.ids().contains(id) || id.equals(own) || index.from().contains(id));
  }

  /** Content that git has never seen, and that the plan does not write, is a person's. */
  private boolean isGitsWork(FileState file, Set<ObjectId> inGit) {
    return !file.is(FileState.Kind.FILE)
        || planned.ids().contains(file.content())
        || inGit.contains(file.id())
        || file.id().equals(ObjectFormat.of(repo).emptyBlob());
  }

  private void doubtUnless(boolean accountedFor, PartKey key) {
    if (!accountedFor) {
      note(SnapshotBody.Note.DOUBTFUL, key);
    }
  }

  private void note(SnapshotBody.Note note, PartKey key) {
    notes.computeIfAbsent(note, unused -> new HashSet<>()).add(key);
  }
}
