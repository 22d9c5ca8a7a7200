package gitagent.journal.undo;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Head;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.LinkedWorktree;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.PresentValues;
import gitagent.journal.snapshot.SubmoduleFiles;
import gitagent.journal.snapshot.WorktreeImage;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The part of an undo that removes and brings back linked worktrees and the files of submodules.
 * They go before anything else changes and come back after it, since they rest on refs and
 * directories.
 */
final class CheckoutRestore implements AutoCloseable {
  private final List<PartChange> changes;
  private final List<Scratch> drafts = new ArrayList<>();
  private final List<WorktreeRestore> worktrees = new ArrayList<>();

  /** On a shadow it does nothing, since the paths of worktrees lead to the real ones. */
  CheckoutRestore(Repo repo, Collection<PartChange> all) {
    changes = repo.layout().original() != null ? List.of() : among(all);
  }

  /** A submodule comes before those inside it. */
  private static List<PartChange> among(Collection<PartChange> all) {
    return all.stream()
        .filter(change -> change.key().isCheckout())
        .sorted(Comparator.comparing(PartChange::name))
        .toList();
  }

  /** Fails if the changes would lose or overwrite something, and gives what to warn of. */
  static List<String> check(Repo repo, Map<PartKey, PartChange> all, PresentValues now)
      throws IOException {
    List<String> warnings = new ArrayList<>();
    for (PartChange change : among(all.values())) {
      if (change.is(PartKind.SUBMODULE)) {
        checkSubmodule(new SubmoduleFiles(repo, change.path()), change);
        continue;
      }
      Path root = LinkedWorktree.place(change.key());
      Optional<LinkedWorktree> present = LinkedWorktree.at(repo, root);
      if (present.isPresent()) {
        present.get().requireSavable();
      } else if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)
          && !(Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)
              && PrivateFiles.list(root).isEmpty())) {
        throw inTheWay(root, change);
      }
      Head head = change.to().isEmpty() ? null : WorktreeImage.head(change.to());
      if (head != null && head.ref() != null && head.commit() != null) {
        PartKey branch = new PartKey(PartKind.REF, head.ref());
        PartChange move = all.get(branch);
        if (!WorktreeRestore.fitsBranch(
            head, move == null ? now.of(branch) : move.to(), staying(repo, all))) {
          warnings.add(
              "The "
                  + branch.words()
                  + " has moved, gone or been checked out since, so "
                  + root
                  + " comes back at "
                  + head.commit().brief()
                  + ", on no branch.");
        }
      }
    }
    return warnings;
  }

  /** The worktrees that these changes do not remove, with the branches that they end on. */
  private static List<LinkedWorktree.Listed> staying(Repo repo, Map<PartKey, PartChange> all) {
    PartChange move = all.get(PartKey.HEAD);
    return LinkedWorktree.all(repo).stream()
        .filter(worktree -> !all.containsKey(LinkedWorktree.key(worktree.root())))
        .map(
            worktree ->
                move == null || !worktree.root().equals(repo.root())
                    ? worktree
                    : new LinkedWorktree.Listed(
                        repo.root(), Objects.toString(GitState.head(move.to()).ref(), "")))
        .toList();
  }

  private static void checkSubmodule(SubmoduleFiles submodule, PartChange change)
      throws IOException {
    if (!change.from().isEmpty()) {
      submodule.requireRemovable();
    } else if (!submodule.strays().isEmpty()) {
      throw inTheWay(submodule.strays().get(0), change);
    }
    if (!change.to().isEmpty() && !Files.isDirectory(submodule.gitDir(change.to()))) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          submodule.gitDir(change.to())
              + " has been deleted since, and "
              + change.key().words()
              + " come from there. Nothing was touched.",
          "Clone it again with `git submodule add` or `git submodule update --init`.");
    }
  }

  private static Failure inTheWay(Object what, PartChange change) {
    return new Failure(
        ErrorCode.CHANGED_SINCE,
        what + " is in the way of " + change.key().words() + ". Nothing was touched.",
        "Move it somewhere else first.");
  }

  /** Writes the files that come back aside, which touches nothing of the user's. */
  void draft(Repo repo, JournalPaths source) throws IOException {
    for (PartChange change : changes) {
      if (change.is(PartKind.WORKTREE) && !change.to().isEmpty()) {
        Scratch scratch = Scratch.inside(repo.layout());
        drafts.add(scratch);
        worktrees.add(new WorktreeRestore(repo, change, source, scratch));
      }
    }
  }

  void remove(GitWriter git) throws IOException {
    for (int at = changes.size() - 1; at >= 0; at--) {
      PartChange change = changes.get(at);
      if (change.from().isEmpty()) {
        continue;
      }
      if (change.is(PartKind.SUBMODULE)) {
        new SubmoduleFiles(git.repo(), change.path()).remove(git);
      } else {
        // The second --force is for one that is locked. The undo's own snapshot holds all of it.
        git.run(
            GitCommand.of(
                "worktree",
                "remove",
                "--force",
                "--force",
                "--",
                LinkedWorktree.place(change.key()).toString()));
      }
    }
  }

  void bringBack(GitWriter git) throws IOException {
    for (PartChange change : changes) {
      if (change.is(PartKind.SUBMODULE) && !change.to().isEmpty()) {
        new SubmoduleFiles(git.repo(), change.path()).bringBack(change.to(), git);
      }
    }
    for (WorktreeRestore worktree : worktrees) {
      worktree.apply(git);
    }
  }

  @Override
  public void close() {
    drafts.forEach(Scratch::close);
  }
}
