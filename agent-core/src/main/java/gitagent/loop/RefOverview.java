package gitagent.loop;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tools.branch.Branches;
import gitagent.tools.stack.Trunk;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The branches and tags for the model's status, those that matter most first. Dates and distances
 * are left out once the time for them is up, so that a huge repository holds no request up.
 */
final class RefOverview {
  private static final Duration TIME_ALLOWED = Duration.ofSeconds(2);
  private static final int COMPARED = 6;
  private static final int DATED = 20;
  private static final String TAGS = "refs/tags/";

  private final Repo repo;
  private final Optional<Trunk> trunk;
  private final long deadline;

  RefOverview(Repo repo) {
    this.repo = repo;
    trunk = Trunk.find(repo);
    deadline = System.nanoTime() + TIME_ALLOWED.toNanos();
  }

  /** The local branches but the current one: the main branch, then the latest worked on. */
  List<String> otherBranches() {
    List<String> names = ordered(Branches.LOCAL, trunk.map(Trunk::name), "-committerdate");
    repo.branch().ifPresent(names::remove);
    return compared(Branches.LOCAL, names, COMPARED);
  }

  /** In the same order. Only the first, which is usually the main branch, is compared. */
  List<String> remoteBranches() {
    List<String> names =
        ordered(
            Branches.REMOTE,
            trunk.map(main -> main.remote() + "/" + main.name()),
            "-committerdate");
    // The status gives the upstream and its distance by itself.
    names.removeIf(name -> name.endsWith("/HEAD") || name.equals(repo.status().upstream()));
    return compared(Branches.REMOTE, names, 1);
  }

  List<String> tags() {
    return ordered(TAGS, Optional.empty(), "-creatordate");
  }

  private List<String> ordered(String prefix, Optional<String> first, String order) {
    List<String> all = repo.names(prefix);
    Set<String> names = new LinkedHashSet<>();
    first.filter(all::contains).ifPresent(names::add);
    if (all.size() > 1) {
      // The last key counts most. Among refs of the same second, v1.10 comes before v1.9.
      GitCommand latest =
          GitCommand.of(
                  "for-each-ref", "--sort=-version:refname", "--sort=" + order, "--count=" + DATED)
              .with("--format=%(refname:strip=2)", prefix);
      inTime(latest).ifPresent(lines -> lines.lines().forEach(names::add));
    }
    names.addAll(all);
    return new ArrayList<>(names);
  }

  private List<String> compared(String prefix, List<String> names, int most) {
    String head = repo.status().head();
    for (int at = 0; head != null && at < Math.min(most, names.size()); at++) {
      names.set(at, names.get(at) + distance(repo.refs().get(prefix + names.get(at)), head));
    }
    return names;
  }

  private String distance(@Nullable String tip, String head) {
    if (head.equals(tip)) {
      return " (at HEAD)";
    }
    return inTime(GitCommand.of("rev-list", "--count", "--left-right", tip + "..." + head, "--"))
        .map(counts -> counts.strip().split("\t", 2))
        .map(counts -> " (" + counts[0] + " ahead of HEAD, " + counts[1] + " behind)")
        .orElse("");
  }

  private Optional<String> inTime(GitCommand command) {
    long left = deadline - System.nanoTime();
    return left <= 0 ? Optional.empty() : repo.within(Duration.ofNanos(left), command);
  }
}
