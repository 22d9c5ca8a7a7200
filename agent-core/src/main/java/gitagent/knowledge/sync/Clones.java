package gitagent.knowledge.sync;

import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import java.nio.file.Path;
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
    for (Project project : Project.all(home)) {
      Path root = project.root().orElseThrow();
      try {
        if (Project.of(current).equals(Optional.of(project))) {
          clones.identified.put(project, ProjectIdentity.of(current));
        } else if (!project.isGone()) {
          clones.identified.put(
              project,
              ProjectIdentity.of(
                  Repo.open(current.environment().in(root)).fresh(current.cancellation())));
        }
      } catch (Failure unmatched) {
        current.cancellation().check();
        clones.reasons.put(
            project,
            "The items of "
                + root
                + " stay on this machine. "
                + unmatched.getMessage()
                + " "
                + unmatched.hint());
      }
    }
    return clones;
  }
}
