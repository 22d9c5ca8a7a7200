package gitagent.git;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Git's notes on a rebase that is under way. The branch itself moves only at the end.
 *
 * @param branch the full name of the branch; empty if HEAD was detached
 * @param start the commit that the branch was at
 * @param todo the lines that git has yet to carry out
 */
public record StoppedRebase(String branch, String start, List<String> todo) {
  private static final Pattern COMMIT_LINE =
      Pattern.compile("^(?!exec |x |label |l |reset |t )[a-z]+ (?:-[cC] )?([0-9a-f]{4,})\\b");

  public static Optional<StoppedRebase> of(Repo repo) {
    return repo.gitFile("rebase-merge/orig-head")
        .map(
            start ->
                new StoppedRebase(
                    repo.gitFile("rebase-merge/head-name")
                        .filter(name -> name.startsWith("refs/"))
                        .orElse(""),
                    start,
                    repo.gitFile("rebase-merge/git-rebase-todo").orElse("").lines().toList()));
  }

  /** The commits that are still to be replayed. */
  public List<String> commits() {
    return commitsIn(todo);
  }

  /** The commits that these lines of a rebase's list replay. */
  public static List<String> commitsIn(List<String> lines) {
    return lines.stream()
        .flatMap(line -> COMMIT_LINE.matcher(line).results())
        .map(match -> match.group(1))
        .toList();
  }

  /** The commits that it has yet to go back to, and those that it will set other branches to. */
  public static List<String> awaited(Repo repo) {
    Stream<String> resets =
        repo.gitFile("rebase-merge/git-rebase-todo")
            .orElse("")
            .lines()
            .filter(line -> line.startsWith("reset "))
            .map(line -> line.substring("reset ".length()));
    // Each branch has three lines there: its name, its old tip and its new one.
    List<String> updates = repo.gitFile("rebase-merge/update-refs").orElse("").lines().toList();
    Stream<String> tips =
        IntStream.range(0, updates.size() / 3).mapToObj(branch -> updates.get(branch * 3 + 2));
    return Stream.concat(resets, tips).filter(id -> id.matches("(?!0+$)\\p{XDigit}{40,}")).toList();
  }

  /** The lines that run a shell command. */
  public List<String> scripts() {
    return todo.stream().filter(line -> line.matches("\\s*(exec|x)\\s.*")).toList();
  }
}
