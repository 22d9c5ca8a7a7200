package gitagent.git;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The newest commits of all branches and tags, each before its parents.
 *
 * @param labels the full names of the refs at each commit that has any
 * @param more whether older commits follow
 */
public record Graph(
    List<Commit> commits, Map<String, List<String>> labels, @Nullable String head, boolean more) {

  /** Starts after the first {@code skip} commits. */
  public static Graph of(Repo repo, int skip, int count) {
    String head = repo.resolve("HEAD").orElse(null);
    GitCommand options = GitCommand.of("--skip=" + skip, "-" + (count + 1)).with(walk(head));
    return labelled(repo, repo.log(options.args()), count, head);
  }

  /** The same for the commits that a search finds, whose parents may be left out. */
  public static Graph of(Repo repo, CommitSearch search, int skip, int count) {
    String head = repo.resolve("HEAD").orElse(null);
    // Git's own --skip counts commits before it looks at their content.
    GitCommand log = GitCommand.of("log", "-z", "--format=%H", "-" + (skip + count + 1));
    List<String> hashes =
        repo.records(search.narrow(log.with(walk(head)))).stream().skip(skip).toList();
    // A search by path reports other parents than a commit has, so the commits are read apart.
    return labelled(repo, repo.log(hashes, List.of(), "--no-walk=unsorted"), count, head);
  }

  private static List<String> walk(@Nullable String head) {
    return Stream.concat(
            Stream.of("--date-order", "--branches", "--tags", "--remotes"), Stream.ofNullable(head))
        .toList();
  }

  private static Graph labelled(Repo repo, List<Commit> found, int count, @Nullable String head) {
    List<Commit> commits = found.stream().limit(count).toList();
    Set<String> hashes = commits.stream().map(Commit::hash).collect(Collectors.toSet());
    Map<String, List<String>> labels = new HashMap<>();
    repo.text(
            GitCommand.of(
                "for-each-ref",
                "--format=%(if)%(*objectname)%(then)%(*objectname)%(else)%(objectname)%(end) %(refname)",
                "refs/heads",
                "refs/remotes",
                "refs/tags"))
        .lines()
        .map(line -> line.split(" ", 2))
        .filter(ref -> hashes.contains(ref[0]) && !ref[1].endsWith("/HEAD"))
        .forEach(ref -> labels.computeIfAbsent(ref[0], hash -> new ArrayList<>()).add(ref[1]));
    return new Graph(commits, labels, head, found.size() > count);
  }
}
