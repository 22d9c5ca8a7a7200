package gitagent.git;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The newest commits of all branches and tags, each before its parents.
 *
 * @param labels the full names of the refs at each commit that has any
 * @param more whether older commits follow
 */
public record Graph(
    List<Commit> commits, Map<String, List<String>> labels, @Nullable String head, boolean more) {

  public static Graph of(Repo repo, int count) {
    String head = repo.resolve("HEAD").orElse(null);
    List<String> args =
        new ArrayList<>(
            List.of("--date-order", "-n", "" + (count + 1), "--branches", "--tags", "--remotes"));
    if (head != null) {
      args.add(head);
    }
    List<Commit> found = repo.log(args);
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
