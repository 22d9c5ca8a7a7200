package gitagent.knowledge.sync;

import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The projects of this machine, as a sync sees them.
 *
 * @param reasons for each that cannot be matched, a sentence that says why
 */
record Clones(Map<Project, ProjectIdentity> identified, Map<Project, String> reasons) {
  static Clones find(Repo current, StateHome home) {
    Clones clones = new Clones(new LinkedHashMap<>(), new LinkedHashMap<>());
    open(current, home)
        .forEach(
            (project, clone) -> {
              try {
                clones.identified.put(project, ProjectIdentity.of(clone));
              } catch (Failure unmatched) {
                current.cancellation().check();
                clones.reasons.put(
                    project,
                    "The items of "
                        + clone.root()
                        + " stay on this machine. "
                        + unmatched.getMessage()
                        + " "
                        + unmatched.hint());
              }
            });
    return clones;
  }

  /** Each project whose clone is still there. */
  static Map<Project, Repo> open(Repo current, StateHome home) {
    Map<Project, Repo> clones = new LinkedHashMap<>();
    for (Project project : Project.all(home)) {
      try {
        if (Project.of(current).equals(Optional.of(project))) {
          clones.put(project, current);
        } else if (!project.isGone()) {
          clones.put(
              project,
              Repo.open(current.environment().in(project.root().orElseThrow()))
                  .fresh(current.cancellation()));
        }
      } catch (Failure damaged) {
        // One clone that git cannot open must not hold up the others, and counts as gone.
        current.cancellation().check();
      }
    }
    return clones;
  }
}
