package gitagent.knowledge.review;

import gitagent.contract.Context;
import gitagent.contract.Registry;
import gitagent.git.Repo;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.VersionNote;
import java.io.IOException;

/** The agent's state as one actor changes it from one project. Each use is a transaction. */
public record ProjectState(Repo repo, Registry registry, String actor) {
  interface Work<T> {
    T run(ProjectTransaction transaction) throws IOException;
  }

  /** For a tool, which gets the real repository's state even while it is rehearsed. */
  public static ProjectState of(Context context) {
    return new ProjectState(
        context.repo().original(), context.registry(), context.caller().actor());
  }

  StateHome home() {
    return StateHome.of(repo.environment());
  }

  <T> T transact(Work<T> work) {
    return StateStore.transact(
        home(),
        store -> work.run(new ProjectTransaction(store, Project.enrol(repo).scope(), this)));
  }

  /** The note of a change that the person made by a command. */
  VersionNote command(String reason, String command) {
    return VersionNote.of(actor, reason, "said by the user: " + command, "high");
  }
}
