package gitagent.state.review;

import gitagent.git.Repo;
import gitagent.state.disk.Home;
import gitagent.state.disk.Project;
import gitagent.state.store.Note;
import gitagent.state.store.Store;
import gitagent.tool.Registry;
import java.io.IOException;

/** Opens transactions for one project and one actor. */
record Desk(Repo repo, Registry registry, String actor) {
  interface Work<T> {
    T run(Ledger ledger) throws IOException;
  }

  Home home() {
    return Home.of(repo.environment());
  }

  <T> T transact(Work<T> work) {
    return Store.transact(
        home(),
        store -> work.run(new Ledger(store, Project.enrol(repo).scope(), new Validator(registry))));
  }

  /** The note of a change that the person made by a command. */
  Note command(String reason, String command) {
    return Note.of(actor, reason, "said by the user: " + command, "high");
  }
}
