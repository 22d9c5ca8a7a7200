package gitagent.knowledge.sync;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.git.SideRepository;
import gitagent.host.Exit;
import gitagent.host.Janitor;
import gitagent.host.Platform;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.store.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jgit.lib.Config;
import org.jspecify.annotations.Nullable;

/**
 * A throw-away copy of the remote's branch. Each attempt fetches a new one, so nothing that was
 * purged lingers here, and syncs that run side by side share nothing.
 */
final class RemoteCopy implements AutoCloseable {
  static final String BRANCH = "refs/heads/git-agent-state-v1";

  private static final String NAME = "git-agent-state";

  private final Repo project;
  private final RemoteAddress address;
  private final Scratch scratch;
  private final Janitor janitor;
  private final StateHome home;

  RemoteCopy(Repo project, RemoteAddress address) throws IOException {
    this.project = project;
    this.address = address;
    scratch = new Scratch(project);
    home = new StateHome(scratch.file("remote"));
    janitor = new Janitor(Platform.CURRENT, scratch.file(""));
  }

  /** Gives the branch's tip, or null if the remote does not have the branch yet. */
  @Nullable String fetch() {
    open(
        store -> {
          // On a command line, a token in the address would show under --verbose.
          Config config = new Config();
          config.setString("remote", NAME, "url", address.text());
          return Files.writeString(
              home.repository().resolve("config"), config.toText(), StandardOpenOption.APPEND);
        });
    // A pattern may match nothing, where a plain name would be an error.
    Exit<String> exit =
        git()
            .attempt(
                GitCommand.of(
                    "fetch",
                    "--quiet",
                    "--no-tags",
                    "--no-auto-maintenance",
                    NAME,
                    "+" + BRANCH + "*:" + StateStore.MAIN + "*"));
    if (!exit.ok()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "Could not read "
              + address.shown()
              + ", so nothing was changed: "
              + address.hiddenIn(exit.err().strip()),
          "Check the address, the network and your credentials with `git ls-remote`, then sync again.");
    }
    return open(store -> Optional.ofNullable(store.ref(StateStore.MAIN))).orElse(null);
  }

  /**
   * Moves the branch, provided that it is still where it was seen. Gives git's words if it did not
   * move.
   */
  Optional<String> push(@Nullable String seen, String tip) {
    // The user's pre-push hooks are written for their projects.
    Exit<String> exit =
        git()
            .attempt(
                GitCommand.of(
                    "push",
                    "--quiet",
                    "--no-verify",
                    "--force-with-lease=" + BRANCH + ":" + Objects.toString(seen, ""),
                    NAME,
                    tip + ":" + BRANCH));
    return exit.ok() ? Optional.empty() : Optional.of(address.hiddenIn(exit.err().strip()));
  }

  <T> T open(StateStore.Transaction<T> work) {
    return StateStore.transact(home, work);
  }

  SideRepository git() {
    return new SideRepository(home.repository(), project);
  }

  @Override
  public void close() {
    scratch.close();
    janitor.dismiss(true);
  }
}
