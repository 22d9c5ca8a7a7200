package gitagent.tools.rewrite;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.TreeListing;
import gitagent.tools.commit.MakeCommit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes the commits of a plan whose trees are known, at HEAD, with git's own commit command. */
record RemadeCommits(RewritePlan plan, Signing signing) {
  /** As in a rebase, the hooks that judge a commit run only where its message is new. */
  GitCommand command(RewritePlan.NewCommit commit) {
    boolean first = commit.parent() == null;
    Commit source = commit.source();
    String message = commit.message();
    GitCommand command =
        GitCommand.of("commit", "-q")
            .withIf(first, "--amend")
            .with("--allow-empty", "--cleanup=verbatim")
            .with(signing.options())
            .withIf(first && plan.firstAuthor != null, "--author=" + plan.firstAuthor);
    if (message == null) {
      return command.with(
          "--no-verify",
          "--allow-empty-message",
          first ? "--no-edit" : "--reuse-message=" + source.hash());
    }
    return command
        .with("--file=-")
        .input(message.endsWith("\n") ? message : message + "\n")
        .variable("GIT_AUTHOR_NAME", source.author())
        .variable("GIT_AUTHOR_EMAIL", source.email())
        .variable("GIT_AUTHOR_DATE", source.date());
  }

  /**
   * Gives their hashes by label, and leaves the index and the files at the last of them.
   *
   * @param inRebase whether a rebase will tell the post-rewrite hook and copy the notes
   */
  Map<String, String> make(GitWriter git, boolean inRebase) {
    Map<String, String> made = new HashMap<>();
    Repo repo = git.repo();
    plan.blobs.store(repo);
    String start = repo.require("HEAD");
    String tip = start;
    for (RewritePlan.NewCommit commit : plan.remade()) {
      // A commit with no parent in the plan amends its source.
      String below = Objects.requireNonNullElse(commit.parent(), commit.source().hash());
      if (made.isEmpty() && !below.equals(start)) {
        git.run(GitCommand.of("update-ref", "-m", "rewrite: start", "HEAD", below, start));
      }
      MakeCommit.ofTree(
          Objects.requireNonNull(commit.tree()),
          command(commit).withIf(inRebase, "--no-post-rewrite"),
          git);
      tip = repo.require("HEAD");
      made.put(commit.label(), tip);
    }
    if (!TreeListing.between(repo, start, tip).isEmpty()) {
      // All uncommitted work is parked, so this overwrites only what a hook has just committed.
      new Action.AfterRefresh(Action.git(GitCommand.of("read-tree", "--reset", "-u", tip)))
          .apply(git);
    }
    if (inRebase) {
      noteRewritten(repo, made);
    }
    return made;
  }

  /** Git lists there only the commits that its own lines replaced. */
  private void noteRewritten(Repo repo, Map<String, String> made) {
    List<String> lines = new ArrayList<>();
    plan.successors.forEach(
        (old, place) -> {
          if (made.containsKey(place)) {
            lines.add(old.hash() + " " + made.get(place));
          }
        });
    Path list = repo.layout().gitDir().resolve("rebase-merge/rewritten-list");
    try {
      Files.write(list, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Failure.io("write " + list, e);
    }
  }
}
