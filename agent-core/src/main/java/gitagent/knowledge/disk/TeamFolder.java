package gitagent.knowledge.disk;

import gitagent.git.Repo;
import gitagent.knowledge.item.ItemFolder;
import gitagent.knowledge.item.Policy;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A work tree's {@code .git-agent/} as it is now. Nothing in it is trusted.
 *
 * @param verdict the fingerprint of the folder that the user last accepted or rejected
 */
public record TeamFolder(Map<String, String> files, @Nullable String verdict) {
  private static final String VERDICT = "team-settled";

  public static Optional<TeamFolder> read(Repo repo) {
    return ItemFolder.team(repo.root())
        .map(folder -> new TeamFolder(ItemFolder.read(folder), lastVerdict(repo)))
        .filter(team -> !team.files.isEmpty());
  }

  private static @Nullable String lastVerdict(Repo repo) {
    return Project.of(repo).flatMap(project -> StateHome.read(project.local(VERDICT))).orElse(null);
  }

  /**
   * Notes that the user has decided on the folder with this fingerprint. Call it under the lock.
   */
  public static void settle(Project project, String fingerprint) throws IOException {
    PrivateFiles.replace(project.local(VERDICT), fingerprint);
  }

  /**
   * A weak hash, used only to decide whether to offer the folder again. What is accepted is
   * compared in full.
   */
  public String fingerprint() {
    return StateHome.fingerprint(
        files.entrySet().stream()
            .flatMap(file -> Stream.of(file.getKey(), file.getValue()))
            .toList());
  }

  public boolean isSettled() {
    return fingerprint().equals(verdict);
  }

  public boolean hasWorkflow(String name) {
    return files.containsKey("workflows/" + name + ".yaml")
        || files.containsKey("workflows/" + name + ".yml");
  }

  /**
   * Whether the person should review the folder. A new one that only adds restrictions needs no
   * review, but any later edit does, since it may loosen what was accepted.
   */
  public boolean needsAttention() {
    return !isSettled() && (verdict != null || !onlyRestricts());
  }

  private boolean onlyRestricts() {
    if (!Set.of(Policy.FILE).containsAll(files.keySet())) {
      return false;
    }
    Policy policy = Policy.parse(Policy.FILE, files.getOrDefault(Policy.FILE, ""));
    return policy.equals(policy.restrictions());
  }
}
