package gitagent.git;

import gitagent.host.Program;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One git command as data: its arguments, its input and any extra variables. */
public record GitCommand(
    List<String> args, Program.@Nullable Feed feed, Map<String, String> variables) {
  /** Git tries every pathspec on every file, so a longer list is slower than reading all. */
  public static final int MOST_PATHS = 100;

  private static final String LITERAL = ":(literal)";
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./^~{}-]+");

  public static GitCommand of(String... args) {
    return of(List.of(args));
  }

  public static GitCommand of(List<String> args) {
    return new GitCommand(List.copyOf(args), null, Map.of());
  }

  public GitCommand with(String... more) {
    return with(List.of(more));
  }

  public GitCommand with(List<String> more) {
    return new GitCommand(Stream.concat(args.stream(), more.stream()).toList(), feed, variables);
  }

  public GitCommand withIf(boolean wanted, String... more) {
    return wanted ? with(more) : this;
  }

  /**
   * Ends the arguments with paths that match only themselves. Each carries its own magic, since
   * GIT_LITERAL_PATHSPECS would reach the user's hooks and breaks {@code stash -u}.
   */
  public GitCommand paths(Collection<String> paths) {
    return with("--").with(paths.stream().map(path -> LITERAL + path).toList());
  }

  /** As {@link #paths}, through standard input when they might not fit a command line. */
  public GitCommand manyPaths(Collection<String> paths) {
    return files(paths.stream().map(RepoPath::of).toList());
  }

  /** As {@link #manyPaths}, for names in any encoding. */
  public GitCommand files(Collection<RepoPath> paths) {
    return fit(paths)
        ? paths(RepoPath.names(paths))
        : with("--pathspec-from-file=-", "--pathspec-file-nul")
            .input(
                RawRecords.feed(paths.stream().map(path -> LITERAL + path.raw()).toList(), '\0'));
  }

  /** Whether the paths can be arguments, which must be few and can only be text. */
  static boolean fit(Collection<RepoPath> paths) {
    return paths.size() <= MOST_PATHS && paths.stream().allMatch(RepoPath::isText);
  }

  /** Gives a command that has {@code --stdin} some tips, and others whose history to leave out. */
  public GitCommand revisions(Collection<String> tips, Collection<String> others) {
    return input(
        Stream.concat(tips.stream(), others.stream().map("^"::concat))
            .map(line -> line + "\n")
            .collect(Collectors.joining()));
  }

  public GitCommand input(String text) {
    return input(Program.Feed.of(text));
  }

  public GitCommand input(Program.Feed input) {
    return new GitCommand(args, input, variables);
  }

  public GitCommand variable(String name, String value) {
    Map<String, String> all = new HashMap<>(variables);
    all.put(name, value);
    return new GitCommand(args, feed, all);
  }

  /** As a person would type it. */
  public String display() {
    return args.stream()
        .map(arg -> quote(arg.startsWith(LITERAL) ? arg.substring(LITERAL.length()) : arg))
        .collect(Collectors.joining(" ", "git ", ""));
  }

  /** One word, safe to paste into a POSIX shell. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
