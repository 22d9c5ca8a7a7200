package gitagent.tools.commit;

import gitagent.contract.Action;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.ScratchIndex;
import gitagent.host.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stages and commits. If git makes no commit, the index goes back to what it was. */
public record MakeCommit(@Nullable GitCommand staging, GitCommand commit) implements Action {
  /** Linux allows 128 KB for one argument. */
  static final int LONGEST_MESSAGE = 30_000;

  /** Whatever commit.cleanup says, a line that starts with # stays. */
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
    git.awaitIndex();
    Optional<String> head = git.repo().resolve("HEAD");
    try (ScratchIndex before = ScratchIndex.copyOf(git.repo())) {
      try {
        if (staging != null) {
          git.run(staging);
        }
        return run(commit, git);
      } catch (Failure failure) {
        GitWriter after = git.uninterruptible();
        if (after.repo().resolve("HEAD").equals(head)) {
          restore(before.file(), after);
        }
        throw failure;
      }
    }
  }

  /** Runs a commit once. A refusal by a hook or the signer is final. */
  static String run(GitCommand commit, GitWriter git) {
    Exit<String> exit = git.attempt(commit);
    String output = (exit.out() + exit.err()).strip();
    if (!exit.ok()) {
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

  /** Through git's own lock file, so that no other git sees half an index. */
  private static void restore(Path saved, GitWriter git) {
    git.awaitIndex();
    Path index = git.repo().layout().gitDir().resolve("index");
    try {
      if (!Files.exists(saved)) {
        Files.deleteIfExists(index);
      } else if (!Files.exists(index) || Files.mismatch(saved, index) >= 0) {
        Path lock =
            Files.copy(
                saved, index.resolveSibling("index.lock"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.move(lock, index, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw Failure.io("put the index back after the failed commit", e);
    }
  }
}
