package gitagent.knowledge.store;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.SideRepository;
import gitagent.host.Exit;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Signs versions with the user's own git and key, if their git signs commits. */
public record VersionSigner(Repo project) {
  /** The state belongs to the person, so one project's choice not to sign does not count. */
  public boolean signs() {
    return project.isOn("commit.gpgsign") || project.isOnForTheUser("commit.gpgsign");
  }

  /** A signed copy of a commit, on this parent. */
  public String copy(StateStore store, String commit, @Nullable String parent) throws IOException {
    Version version = store.version(commit);
    GitCommand command =
        GitCommand.of("commit-tree", "-S", commit + "^{tree}")
            .with(parent == null ? List.of() : List.of("-p", parent))
            .input(version.note().message())
            .variable("GIT_AUTHOR_DATE", "@" + version.time().getEpochSecond() + " +0000")
            .variable("GIT_COMMITTER_DATE", "@" + version.time().getEpochSecond() + " +0000");
    Exit<String> exit = new SideRepository(store.home.repository(), project).attempt(command);
    if (!exit.ok()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "Your git could not sign the version: " + exit.err().strip(),
          "Check that `git commit -S` works here, then try again.");
    }
    return exit.out().strip();
  }

  /**
   * The commit, signed if the user signs. A key that is out of reach must not cost them a change on
   * their own machine, so the version is then kept and says that it is not signed.
   */
  public String signedIfPossible(StateStore store, String commit) throws IOException {
    if (!signs()) {
      return commit;
    }
    Version version = store.version(commit);
    try {
      return copy(store, commit, version.parent());
    } catch (Failure failure) {
      project.cancellation().check();
      return store.commit(
          version.parent(),
          store.edits(version),
          version.note().with(Field.SIGNATURE, failure.getMessage()),
          version.time());
    }
  }
}
