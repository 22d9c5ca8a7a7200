package gitagent.testing;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.store.StateStore;
import java.util.List;

/** Builds a state with a long history in one {@code git fast-import}, for tests and benchmarks. */
public final class LargeState {
  private LargeState() {}

  /** Gives the sandbox's project so many memories, written and rewritten over so many versions. */
  public static void build(Sandbox box, int memories, int versions) {
    StateHome home = StateHome.of(box.environment());
    String project = StateStore.transact(home, store -> Project.enrol(box.repo()).scope());
    StringBuilder script = new StringBuilder();
    for (int version = 0; version < Math.max(memories, versions); version++) {
      int memory = version % memories;
      script.append(
          """
          commit refs/heads/main
          committer git-agent <git-agent@localhost> %d +0000
          data <<END
          Version %d

          Reason: Version %d
          Scope: %s
          Risk: low
          END
          M 100644 inline %s/memory/m%d.md
          data <<END
          Module %d was last tuned in round %d, and its owner wants small commits.
          END

          """
              .formatted(
                  1_700_000_000 + version,
                  version,
                  version,
                  project,
                  project,
                  memory,
                  memory,
                  version));
    }
    Exit<String> imported =
        box.at(home.repository())
            .attempt(script.toString(), List.of("git", "fast-import", "--quiet"));
    assertThat(imported.code()).as(imported.err()).isZero();
    StateStore.transact(
        home,
        store -> {
          store.activate(store.ref(StateStore.MAIN));
          return true;
        });
  }
}
