package gitagent.tools.stash;

import gitagent.contract.Action;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.tools.part.ChosenFile;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.part.SetVersions;
import gitagent.worktree.EditedTree;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a stash of some lines, and only then takes them out of the index and the files. */
record StashParts(
    @Nullable String message, EditedTree staged, EditedTree edited, SetVersions removal)
    implements Action {
  static StashParts of(ChosenParts parts, @Nullable String message) {
    for (ChosenFile file : parts.files) {
      if (!file.from().equals(file.path())) {
        throw new Failure(
            ErrorCode.NOT_ALLOWED,
            "The rename of "
                + file.from()
                + " to "
                + file.path()
                + " is not committed, so a stash cannot hold part of it.",
            "Commit the rename first, or stash both paths whole.");
      }
    }
    return new StashParts(
        message,
        parts.onHead(file -> file.stagedAlone(parts.blobs)),
        parts.committed(),
        parts.reverting());
  }

  @Override
  public List<String> commands() {
    return Stream.concat(Stream.of("git stash store COMMIT"), removal.commands().stream()).toList();
  }

  @Override
  public List<String> typed() {
    return List.of(
        GitCommand.of("stash", "push", "--patch").files(removal.files().keySet()).display());
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    removal.blobs().store(repo);
    Commit head = repo.commit("HEAD");
    String title = MakeStash.title(message, repo, head);
    String index =
        MakeStash.commit(
            git,
            staged.store(repo),
            "index on " + MakeStash.on(repo) + head.oneLine(),
            List.of(head.hash()));
    String stash = MakeStash.commit(git, edited.store(repo), title, List.of(head.hash(), index));
    try {
      StashNote.prepare(repo, List.of(), List.of());
      PartsNote.write(repo, removal.files());
      git.run(GitCommand.of("stash", "store", "--message", title, stash));
      StashNote.attach(repo, stash);
    } catch (IOException e) {
      throw Failure.io("stash the lines", e);
    }
    return removal.apply(git);
  }
}
