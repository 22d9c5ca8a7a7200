package gitagent.journal;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.tool.Action;
import gitagent.tool.Plan;
import gitagent.tool.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Puts things back. The guard takes a snapshot first, as for any change, so this can itself be
 * taken back from whatever point it reaches.
 *
 * @param reverts the operations that it takes back
 * @param stashOrder the stashes as they were, newest first
 * @param staleLocks what a git of ours left when it was killed
 */
record Restore(
    List<String> reverts, List<Change> changes, List<String> stashOrder, List<Path> staleLocks)
    implements Action {
  static Optional<Restore> in(Plan plan) {
    return plan.steps().stream()
        .map(Step::action)
        .filter(Restore.class::isInstance)
        .map(Restore.class::cast)
        .findFirst();
  }

  /** No git command does this; the step's detail lists what goes back. */
  @Override
  public List<String> commands() {
    return List.of();
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    Vault vault = new Vault(repo.layout());
    Contents contents = new Contents(repo);
    try {
      for (Path lock : staleLocks) {
        Files.deleteIfExists(lock);
      }
      if (!of(Part.INDEX).isEmpty() || !of(Part.FILE).isEmpty()) {
        git.awaitIndex();
      }
      reverts.forEach(id -> Keepsakes.unpack(git, vault.pack(id)));
      requireObjects(git, vault);
      // Every byte is written aside first, so a full disk stops this before anything has moved.
      FileRestore files = new FileRestore(repo, contents, repo.root(), of(Part.FILE));
      FileRestore state = new FileRestore(repo, contents, repo.layout().gitDir(), of(Part.STATE));
      repo.cancellation().check();
      // From here Ctrl-C would only leave it half done.
      GitWriter steady = git.uninterruptible();
      RefRestore refs = new RefRestore(steady);
      refs.move(of(Part.REF));
      of(Part.HEAD).forEach(refs::moveHead);
      refs.restack(of(Part.STASH), stashOrder);
      of(Part.CONFIG).forEach(change -> configure(steady, change));
      state.apply();
      files.apply();
      IndexRestore.apply(steady, contents, of(Part.INDEX), of(Part.FILE));
    } catch (IOException e) {
      throw Failure.io("restore the files", e);
    } finally {
      discardDrafts(vault);
    }
    return "";
  }

  /** If they filled the disk, the record of this attempt needs the room. */
  private static void discardDrafts(Vault vault) {
    try {
      Disk.erase(vault.scratch());
    } catch (IOException e) {
      // The next change clears them.
    }
  }

  private List<Change> of(Part part) {
    return changes.stream().filter(change -> change.is(part)).toList();
  }

  private void requireObjects(GitWriter git, Vault vault) throws IOException {
    if (!isConnected(git.repo())) {
      // A later request may have dropped what this one left reachable.
      for (Path pack : Disk.list(vault.packs())) {
        Keepsakes.unpack(git, pack);
      }
      if (!isConnected(git.repo())) {
        throw new Failure(
            ErrorCode.SNAPSHOT_FAILED,
            "Git no longer has all the commits that this needs, so nothing was changed. They were"
                + " deleted outside git-agent and then pruned.",
            "Fetch them again if a remote has them, or copy single files out with `git-agent undo"
                + " ID --path PATH --to DIR`.");
      }
    }
  }

  private boolean isConnected(Repo repo) {
    Set<String> ids = new HashSet<>();
    changes.forEach(change -> ids.addAll(Keepsakes.needed(change)));
    GitCommand check =
        GitCommand.of(
                "rev-list",
                "--objects",
                "--quiet",
                "--missing=allow-promisor",
                "--stdin",
                "--not",
                "--all",
                "--")
            .input(Records.feed(ids, '\n'));
    return ids.isEmpty() || repo.attempt(check).ok();
  }

  private static void configure(GitWriter git, Change change) {
    String key = Names.text(change.name());
    GitCommand config = GitCommand.of("config", "--local");
    String[] values = Names.text(change.to()).split("\0", -1);
    if (change.to().isEmpty()) {
      git.run(config.with("--unset-all", "--", key));
    }
    for (int i = 0; i < values.length - 1; i++) {
      git.run(config.with(i == 0 ? "--replace-all" : "--add", "--", key, values[i]));
    }
  }
}
