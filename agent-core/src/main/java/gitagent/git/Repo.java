package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of a worktree at one moment. It remembers the status, refs, stashes and config
 * that it has read, so take a {@link #fresh} one after anything may have changed.
 */
public final class Repo {
  private final Layout layout;
  private final Environment environment;
  private final Cancellation cancellation;
  private @Nullable Status status;
  private @Nullable Map<String, String> refs;
  private @Nullable List<Stash> stashes;
  private @Nullable Map<String, String> config;

  private Repo(Layout layout, Environment environment, Cancellation cancellation) {
    this.layout = layout;
    this.environment = environment;
    this.cancellation = cancellation;
  }

  /** The repository that holds the environment's directory. */
  public static Repo open(Environment environment) {
    return new Repo(Layout.find(environment), environment, new Cancellation());
  }

  public Repo fresh() {
    return fresh(cancellation);
  }

  public Repo fresh(Cancellation other) {
    return new Repo(layout, environment, other);
  }

  public Layout layout() {
    return layout;
  }

  public Path root() {
    return layout.root();
  }

  public Environment environment() {
    return environment;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Streams a read's output, for anything that may be large. The caller judges the exit code. */
  public <T> Exit<T> stream(GitCommand command, Program.Reader<T> reader) {
    return GitProcess.reading(command, root(), environment).stream(
        command.feed(), reader, cancellation);
  }

  /** A read whose exit code is an answer. */
  public Exit<String> attempt(GitCommand command) {
    return stream(command, out -> new String(out.readAllBytes(), UTF_8));
  }

  /** Streams a read that must succeed to a reader that takes all of it. */
  public <T> T read(GitCommand command, Program.Reader<T> reader) {
    Exit<T> exit = stream(command, reader);
    if (!exit.ok()) {
      throw GitProcess.failed(command, exit.err(), "Check the names given, and `git status`.");
    }
    return exit.out();
  }

  /** A read that must succeed. */
  public String text(GitCommand command) {
    return read(command, out -> new String(out.readAllBytes(), UTF_8));
  }

  /** Hands over each NUL-terminated record of a read that must succeed. */
  public void each(GitCommand command, Consumer<String> consumer) {
    read(command, out -> NulRecords.each(out, consumer));
  }

  /** The NUL-separated records of a read that must succeed, without the empty ones. */
  public List<String> records(GitCommand command) {
    List<String> records = new ArrayList<>();
    each(command, records::add);
    records.removeIf(String::isEmpty);
    return Collections.unmodifiableList(records);
  }

  public Status status() {
    if (status == null) {
      status = read(Status.COMMAND, Status::read);
    }
    return status;
  }

  /** The current branch, born or not, without the cost of a status. Empty when detached. */
  public Optional<String> branch() {
    if (status != null) {
      return Optional.ofNullable(status.branch());
    }
    return line(GitCommand.of("symbolic-ref", "-q", "HEAD"))
        .map(ref -> ref.substring("refs/heads/".length()));
  }

  public Optional<Operation> operation() {
    return Operation.underWay(layout);
  }

  /** Every ref's full name and object id, in name order. */
  public Map<String, String> refs() {
    if (refs == null) {
      Map<String, String> found = new LinkedHashMap<>();
      text(GitCommand.of("for-each-ref", "--format=%(refname) %(objectname)"))
          .lines()
          .map(line -> line.split(" ", 2))
          .forEach(ref -> found.put(ref[0], ref[1]));
      refs = Collections.unmodifiableMap(found);
    }
    return refs;
  }

  /** The names below a prefix such as {@code refs/heads/}, without it. */
  public List<String> names(String prefix) {
    return refs().keySet().stream()
        .filter(ref -> ref.startsWith(prefix))
        .map(ref -> ref.substring(prefix.length()))
        .toList();
  }

  public List<Stash> stashes() {
    if (stashes == null) {
      stashes = records(Stash.LIST).stream().map(Stash::parse).toList();
    }
    return stashes;
  }

  /** The config in force, under git's spelling of each key: section and name in lower case. */
  public Map<String, String> config() {
    if (config == null) {
      Map<String, String> found = new LinkedHashMap<>();
      for (String record : records(GitCommand.of("config", "-z", "--list"))) {
        String[] pair = record.split("\n", 2);
        found.put(pair[0], pair.length == 2 ? pair[1] : "true");
      }
      config = Collections.unmodifiableMap(found);
    }
    return config;
  }

  public Optional<String> config(String key) {
    return Optional.ofNullable(config().get(key));
  }

  /** The commit that a revision names, if any. */
  public Optional<String> resolve(String revision) {
    // A search such as ":/text" would swallow the suffix.
    return verify(revision.startsWith(":/") ? revision : revision + "^{commit}");
  }

  /** The commit that a revision names, or {@code not_found}. */
  public String require(String revision) {
    return resolve(revision)
        .orElseThrow(
            () ->
                resolve("HEAD").isEmpty() && revision.startsWith("HEAD")
                    ? new Failure(
                        ErrorCode.NOT_FOUND, "There is no commit yet.", "Make a first commit.")
                    : new Failure(
                        ErrorCode.NOT_FOUND,
                        "No commit, branch or tag is called " + revision + ".",
                        "list_branches and show_commit_log show what there is."));
  }

  /** The object of any type that an expression names, if any. */
  public Optional<String> verify(String expression) {
    return line(GitCommand.of("rev-parse", "-q", "--verify", "--end-of-options", expression));
  }

  public boolean isAncestor(String ancestor, String descendant) {
    return attempt(GitCommand.of("merge-base", "--is-ancestor", ancestor, descendant)).ok();
  }

  /**
   * The commits that {@code git log} lists for these arguments. Bound the count if it may be huge.
   */
  public List<Commit> log(List<String> args) {
    GitCommand log = GitCommand.of("log", "-z", Commit.FORMAT).with(args);
    return records(log.withIf(!args.contains("--"), "--")).stream().map(Commit::parse).toList();
  }

  public Commit commit(String revision) {
    return log(List.of("-1", require(revision))).get(0);
  }

  /** Untracked files that are not ignored, at or below these paths (everywhere, given none). */
  public List<String> untrackedFiles(Collection<String> paths) {
    return records(GitCommand.of("ls-files", "-z", "--others", "--exclude-standard").paths(paths));
  }

  private Optional<String> line(GitCommand command) {
    Exit<String> exit = attempt(command);
    return exit.ok() ? Optional.of(exit.out().strip()) : Optional.empty();
  }
}
