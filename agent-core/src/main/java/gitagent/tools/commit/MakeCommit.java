package gitagent.tools.commit;

import gitagent.contract.Action;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.git.ScratchIndex;
import gitagent.host.Exit;
import gitagent.worktree.EditedTree;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stages and commits. If git makes no commit, the index goes back to what it was. */
public record MakeCommit(@Nullable GitCommand staging, GitCommand commit) implements Action {
  /** Linux allows 128 KB for one argument. */
  static final int LONGEST_MESSAGE = 30_000;

  /** The message is stored as it was shown, so git must not take comments out of it again. */
  static GitCommand command(String message) {
    if (message.length() > LONGEST_MESSAGE) {
      throw new Failure(
          ErrorCode.BAD_MESSAGE,
          "The message is longer than " + LONGEST_MESSAGE + " characters.",
          "Shorten it, and put the rest in a file of the commit.");
    }
    boolean commentable =
        message.lines().anyMatch(l -> !l.isEmpty() && "#;@!$%^&|:".indexOf(l.charAt(0)) >= 0);
    return GitCommand.of("commit", "-q")
        .withIf(commentable, "--cleanup=whitespace")
        .with("-m", message);
  }

  @Override
  public List<String> commands() {
    return Stream.of(staging, commit).filter(Objects::nonNull).map(MakeCommit::display).toList();
  }

  /** With only a message's subject, since the preview shows the whole of it below. */
  static String display(GitCommand command) {
    return GitCommand.of(
            command.args().stream().map(arg -> arg.replaceFirst("(?s)\n.*", " …")).toList())
        .display();
  }

  @Override
  public String apply(GitWriter git) {
    return IndexRollback.around(
        git,
        () -> {
          if (staging != null) {
            git.run(staging);
          }
          return commit.args().contains("--only")
              ? HookEdits.around(git, () -> run(commit, git))
              : run(commit, git);
        });
  }

  /** Commits a tree through a copy of the index, which is what the hooks then see. */
  public static String ofTree(EditedTree tree, GitCommand commit, GitWriter git) {
    Repo repo = git.repo();
    try (ScratchIndex index = ScratchIndex.copyOf(repo, Scratch.inside(repo.layout()))) {
      tree.loadInto(index, repo);
      return run(index.on(commit), git);
    }
  }

  /** Runs a commit once. A refusal by a hook or the signer is final. */
  static String run(GitCommand commit, GitWriter git) {
    Exit<String> exit = git.attempt(commit);
    String output = (exit.out() + exit.err()).strip();
    if (!exit.ok() && !git.repo().attempt(GitCommand.of("var", "GIT_COMMITTER_IDENT")).ok()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "Git does not know your name and address, so no commit was made.",
          "Tell git who you are with `git config user.name NAME` and `git config user.email ADDRESS`.");
    } else if (!exit.ok()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "git commit failed, so no commit was made"
              + (output.isEmpty()
                  ? ". It printed nothing, so a hook probably refused."
                  : ":\n" + output),
          "Mend what git, the hook or the signer reports, then commit again.");
    }
    return output;
  }
}
