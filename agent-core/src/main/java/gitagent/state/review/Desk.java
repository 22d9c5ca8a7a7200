package gitagent.state.review;

import gitagent.git.Repo;
import gitagent.state.disk.Home;
import gitagent.state.store.Note;
import gitagent.state.store.Store;
import gitagent.tool.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens transactions for one project and one actor. */
record Desk(Repo repo, Registry registry, String actor) {
  interface Work<T> {
    T run(Ledger ledger) throws IOException;
  }

  <T> T transact(Work<T> work) {
    Home home = Home.of(repo.environment());
    String project = Home.project(repo.layout());
    return Store.transact(
        home,
        store -> {
          // Automations run in the main work tree, or failing that in the first that was seen.
          Path root = home.local(project, "root");
          if (!Files.exists(root) || repo.layout().gitDir().equals(repo.layout().commonDir())) {
            Home.write(root, repo.root().toString());
          }
          return work.run(new Ledger(store, project, new Validator(registry)));
        });
  }

  /** The note of a change that the person made by a command. */
  Note command(String reason, String command) {
    return Note.of(actor, reason, "said by the user: " + command, "high");
  }
}
