package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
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
  private final Map<String, String> variables;
  private final @Nullable Repo original;
  private final LastCounts lastCounts;
  private final Map<GitCommand, Optional<String>> timelyAnswers = new HashMap<>();
  private @Nullable Head head;
  private @Nullable Status status;
  private @Nullable Map<String, String> refs;
  private @Nullable List<Stash> stashes;
  private @Nullable List<ConfigEntry> configEntries;
  private @Nullable Map<String, String> config;

  private Repo(
      Layout layout,
      Environment environment,
      Cancellation cancellation,
      Map<String, String> variables,
      @Nullable Repo original,
      LastCounts lastCounts) {
    this.layout = layout;
    this.environment = environment;
    this.cancellation = cancellation;
    this.variables = variables;
    this.original = original;
    this.lastCounts = lastCounts;
  }

  /** The repository that holds the environment's directory. */
  public static Repo open(Environment environment) {
    return new Repo(
        Layout.find(environment),
        environment,
        new Cancellation(),
        Map.of(),
        null,
        new LastCounts());
  }

  /** One whose layout is known already. */
  static Repo at(Layout layout, Environment environment, Cancellation cancellation) {
    return new Repo(layout, environment, cancellation, Map.of(), null, new LastCounts());
  }

  public Repo fresh() {
    return fresh(cancellation);
  }

  public Repo fresh(Cancellation other) {
    return new Repo(layout, environment, other, variables, original, lastCounts);
  }

  /**
   * A fresh view in which git dates all that it makes at one moment, so that a commit gets the same
   * id in a rehearsal and for real. A date in the user's environment still wins.
   */
  public Repo dated(Instant moment) {
    Map<String, String> dates = new HashMap<>();
    for (String name : List.of("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE")) {
      dates.put(name, environment.get(name).orElse("@" + moment.getEpochSecond()));
    }
    return new Repo(layout, environment, cancellation, dates, original, lastCounts);
  }

  /** A view of a throw-away copy of this repository, in which git runs with more variables. */
  public Repo shadow(Layout copy, Map<String, String> more) {
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(more);
    return new Repo(copy, environment, cancellation, all, original(), lastCounts);
  }

  /**
   * A fresh view in which git takes its objects from another directory, and puts new ones there.
   */
  public Repo withObjects(Path directory) {
    Map<String, String> all = new HashMap<>(variables);
    all.put("GIT_OBJECT_DIRECTORY", directory.toString());
    return new Repo(layout, environment, cancellation, all, original, lastCounts);
  }

  /**
   * The user's own repository. Only that may reach a remote, or stand for the project in the
   * agent's state.
   */
  public Repo original() {
    return original == null ? this : original;
  }

  /** The command with this view's variables, where it has none of the same name. */
  GitCommand prepared(GitCommand command) {
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(command.variables());
    return new GitCommand(command.args(), command.feed(), all);
  }

  /** Shared by every view that comes from this one. */
  public LastCounts lastCounts() {
    return lastCounts;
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
    // A tool must plan by the user's settings, and not by those that only make a shadow safe.
    boolean ownSettings = original != null && command.args().get(0).equals("config");
    GitCommand whole = prepared(ownSettings ? command.variable("GIT_CONFIG_COUNT", "0") : command);
    return GitProcess.reading(whole, root(), environment).stream(
        command.feed(), reader, cancellation);
  }

  /** A read whose exit code is an answer. */
  public Exit<String> attempt(GitCommand command) {
    return stream(command, out -> new String(out.readAllBytes(), UTF_8));
  }

  /**
   * A read that the caller can do without, which is empty if git fails or takes too long. This view
   * remembers the answer, so nobody waits twice.
   */
  public Optional<String> within(Duration limit, GitCommand command) {
    return timelyAnswers.computeIfAbsent(command, unused -> read(limit, command));
  }

  private Optional<String> read(Duration limit, GitCommand command) {
    Program git = GitProcess.reading(prepared(command), root(), environment);
    try {
      Exit<String> exit =
          new Program(git.argv(), root(), git.variables(), limit, git.trace())
              .stream(command.feed(), out -> new String(out.readAllBytes(), UTF_8), cancellation);
      return exit.ok() ? Optional.of(exit.out()) : Optional.empty();
    } catch (Failure late) {
      cancellation.check();
      return Optional.empty();
    }
  }

  /** The configured remotes, without the cost of a process of their own. */
  public List<String> remotes() {
    return config().keySet().stream()
        .filter(key -> key.matches("remote\\..+\\.url"))
        .map(key -> key.substring("remote.".length(), key.lastIndexOf('.')))
        .toList();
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
    read(command, out -> RawRecords.each(out, raw -> consumer.accept(RawRecords.text(raw))));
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

  /** Whether there are untracked files that the user's own {@code git status} does not show. */
  public boolean hidesUntracked() {
    return !status().untracked().isEmpty() && isOff("status.showuntrackedfiles");
  }

  /** The status to show. Whatever guards against a loss needs the whole one. */
  public Status shownStatus() {
    return hidesUntracked() ? status().withoutUntracked() : status();
  }

  /** The current branch, born or not, without the cost of a status. Empty when detached. */
  public Optional<String> branch() {
    if (status != null) {
      return Optional.ofNullable(status.branch());
    } else if (head != null) {
      return Optional.ofNullable(head.ref()).map(ref -> ref.substring("refs/heads/".length()));
    }
    return line(GitCommand.of("symbolic-ref", "-q", "HEAD"))
        .map(ref -> ref.substring("refs/heads/".length()));
  }

  public Optional<Operation> operation() {
    return Operation.underWay(this);
  }

  /** Fails if a merge, rebase or the like is under way, other than those that do no harm. */
  public void requireNoOperation(String wanted, Operation... harmless) {
    Operation operation = operation().orElse(null);
    if (operation != null && !List.of(harmless).contains(operation)) {
      throw new Failure(
          ErrorCode.OPERATION_IN_PROGRESS,
          "A " + operation.id() + " is under way, so " + wanted + " cannot run.",
          operation == Operation.BISECT
              ? "End it with abort_operation, which returns to your branch, or go on by marking this commit with bisect."
              : "Finish it with continue_operation or leave it with abort_operation; show_conflicts shows what is open.");
    }
  }

  /** Every ref's full name and object id, in name order. */
  public Map<String, String> refs() {
    if (refs == null) {
      Map<String, String> found = new LinkedHashMap<>();
      for (String line :
          text(GitCommand.of("for-each-ref", "--format=%(HEAD)%(refname) %(objectname)"))
              .lines()
              .toList()) {
        String[] ref = line.substring(1).split(" ", 2);
        found.put(ref[0], ref[1]);
        if (line.startsWith("*")) {
          head = new Head(ref[0], ObjectId.of(ref[1]));
        }
      }
      refs = Collections.unmodifiableMap(found);
    }
    return refs;
  }

  public Head head() {
    // Listing the refs finds HEAD too, unless it is detached or its branch has no commit.
    refs();
    if (head == null) {
      head =
          new Head(
              branch().map("refs/heads/"::concat).orElse(null),
              resolve("HEAD").map(ObjectId::of).orElse(null));
    }
    return head;
  }

  /** Whether git reads a config key as true. */
  public boolean isOn(String key) {
    return config(key).filter(Repo::isTrue).isPresent();
  }

  /** Whether a key is on in the user's or the system's config, whatever this repository says. */
  public boolean isOnForTheUser(String key) {
    return configEntries().stream()
        .filter(
            entry -> entry.key().equals(key) && List.of("system", "global").contains(entry.scope()))
        .reduce((earlier, later) -> later)
        .filter(entry -> isTrue(entry.value()))
        .isPresent();
  }

  private static boolean isTrue(String value) {
    return value.matches("(?i)true|yes|on|-?0*[1-9]\\d*");
  }

  /** Whether git reads a config key as false. One that is not set is neither on nor off. */
  public boolean isOff(String key) {
    return config(key).filter(value -> value.matches("(?i)false|no|off|0*")).isPresent();
  }

  /** The text of a file in this worktree's git directory, if it is there. */
  public Optional<String> gitFile(String name) {
    return Optional.of(Operation.read(layout.gitDir().resolve(name)).strip())
        .filter(text -> !text.isEmpty());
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
      configEntries()
          .forEach(
              entry -> found.put(RawRecords.text(entry.key()), RawRecords.text(entry.value())));
      config = Collections.unmodifiableMap(found);
    }
    return config;
  }

  /** Every line of the config in git's order, with where it came from. */
  public List<ConfigEntry> configEntries() {
    if (configEntries == null) {
      configEntries = ConfigEntry.read(this);
    }
    return configEntries;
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

  /**
   * The commits of some tips that none of the others reach, newest first. Both lists may be long.
   */
  public List<Commit> log(Collection<String> tips, Collection<String> others, String... options) {
    List<Commit> commits = new ArrayList<>();
    if (!tips.isEmpty()) {
      each(
          GitCommand.of("log", "-z", Commit.FORMAT, "--stdin")
              .with(options)
              .with("--")
              .revisions(tips, others),
          record -> commits.add(Commit.parse(record)));
    }
    return commits;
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
