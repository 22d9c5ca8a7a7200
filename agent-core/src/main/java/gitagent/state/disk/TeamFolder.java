package gitagent.state.disk;

import gitagent.git.Repo;
import gitagent.state.item.Folder;
import gitagent.state.item.Policy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A work tree's {@code .git-agent/} as it is now. Nothing in it is trusted. */
public record TeamFolder(Map<String, String> files, Path verdict) {
  public static Optional<TeamFolder> read(Repo repo) {
    return Folder.team(repo.root())
        .map(folder -> new TeamFolder(Folder.read(folder), verdictFile(repo)))
        .filter(team -> !team.files.isEmpty());
  }

  /** Holds the fingerprint of the folder that the user last accepted or rejected. */
  public static Path verdictFile(Repo repo) {
    return Home.of(repo.environment()).local(Home.project(repo.layout()), "team-settled");
  }

  /** Only tells whether to offer the folder again; what is accepted is compared in full. */
  public String fingerprint() {
    return Home.fingerprint(
        files.entrySet().stream()
            .flatMap(file -> Stream.of(file.getKey(), file.getValue()))
            .toList());
  }

  public boolean isSettled() {
    return Home.read(verdict).filter(fingerprint()::equals).isPresent();
  }

  public boolean hasWorkflow(String name) {
    return files.containsKey("workflows/" + name + ".yaml")
        || files.containsKey("workflows/" + name + ".yml");
  }

  /**
   * A first folder that only restricts needs no review, but an edit may loosen what was accepted.
   */
  public boolean needsAttention() {
    return !isSettled() && (Files.exists(verdict) || !onlyRestricts());
  }

  private boolean onlyRestricts() {
    if (!Set.of(Policy.FILE).containsAll(files.keySet())) {
      return false;
    }
    Policy policy = Policy.parse(Policy.FILE, files.getOrDefault(Policy.FILE, ""));
    return policy.equals(policy.restrictions());
  }
}
