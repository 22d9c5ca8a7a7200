package gitagent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.knowledge.item.ItemFolder;
import gitagent.knowledge.item.Policy;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The policy in force: the accepted one, and the team's rules that only restrict.
 *
 * @param unaccepted the team's commit checks that do not run, since nobody has accepted them
 * @param fault why the work tree's policy.yaml cannot be read
 */
record Rules(Policy policy, List<String> unaccepted, @Nullable Failure fault) {
  private static final String TEAM_FILE = ItemFolder.TEAM + "/" + Policy.FILE;

  static Rules of(Repo repo, View view) {
    String edited = "";
    Policy team = Policy.NONE;
    Failure fault = null;
    try {
      edited =
          ItemFolder.team(repo.root())
              .filter(
                  folder -> Files.exists(folder.resolve(Policy.FILE), LinkOption.NOFOLLOW_LINKS))
              .map(folder -> ItemFolder.text(folder, Policy.FILE))
              .orElse("");
      team = edited.isEmpty() ? team : Policy.parse(TEAM_FILE, edited);
    } catch (Failure unreadable) {
      fault = unreadable;
    }
    Policy accepted = view.policy();
    // The first policy that names a convention wins. With this order, an edit that nobody has
    // accepted cannot replace the project's accepted convention.
    Policy project = view.project() == null ? Policy.NONE : view.project().index().policy();
    return new Rules(
        project.and(committed(repo, edited).and(team).restrictions()).and(accepted),
        team.checks().stream().filter(check -> !accepted.checks().contains(check)).toList(),
        fault);
  }

  /** The policy in force, leaving out a team file that cannot be read. */
  static Policy readable(Repo repo, View view) {
    return of(repo, view).policy;
  }

  /** HEAD's rules hold too, so neither an uncommitted edit nor a sparse checkout lifts them. */
  private static Policy committed(Repo repo, String edited) {
    Exit<String> blob =
        repo.stream(
            GitCommand.of("cat-file", "blob", "HEAD:" + TEAM_FILE),
            out -> new String(out.readNBytes(ItemFolder.MAX_FILE_BYTES + 1), UTF_8));
    try {
      return !blob.ok() || blob.out().equals(edited)
          ? Policy.NONE
          : Policy.parse(TEAM_FILE, ItemFolder.clean(TEAM_FILE, blob.out()));
    } catch (Failure broken) {
      // A broken policy in HEAD is ignored, or it would block the commit that repairs it.
      return Policy.NONE;
    }
  }
}
