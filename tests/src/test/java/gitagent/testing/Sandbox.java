package gitagent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.Program;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real repository and a scratch HOME inside a test's temporary directory. */
public final class Sandbox {
  /**
   * How new repositories store refs. Git's own variable chooses it for a whole run of the tests.
   */
  public static final String REF_FORMAT =
      System.getenv().getOrDefault("GIT_DEFAULT_REF_FORMAT", "files");

  public final Path base;
  public final Path root;

  /** What git and the agent are started with. A test may add to it. */
  public final Map<String, String> variables;

  private Sandbox(Path base, Path root, Map<String, String> variables) {
    this.base = base;
    this.root = root;
    this.variables = variables;
  }

  private static Sandbox in(Path directory) {
    try {
      Path base = Files.createDirectories(directory).toRealPath();
      Map<String, String> variables = new HashMap<>();
      variables.put("PATH", System.getenv("PATH"));
      variables.put("JAVA_HOME", System.getProperty("java.home"));
      variables.put("HOME", Files.createDirectories(base.resolve("home")).toString());
      variables.put("LC_ALL", "C.UTF-8");
      variables.put("TZ", "UTC");
      variables.put("TMPDIR", System.getProperty("java.io.tmpdir"));
      variables.put("GIT_CONFIG_NOSYSTEM", "1");
      variables.put("GIT_CEILING_DIRECTORIES", base.getParent().toString());
      variables.put("GIT_DEFAULT_REF_FORMAT", REF_FORMAT);
      Files.writeString(
          base.resolve("home/.gitconfig"),
          """
          [user]
          name = Alice
          email = alice@example.com
          [init]
          defaultBranch = main
          [maintenance]
          auto = false
          """);
      return new Sandbox(base, base.resolve("work/repo"), variables);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A repository on main with no commit yet. */
  public static Sandbox empty(Path directory, String... initOptions) {
    Sandbox box = in(directory);
    box.at(box.base).sh("git init -q --template= " + String.join(" ", initOptions) + " work/repo");
    return box;
  }

  /** The same with its refs in a reftable. It skips the test if this git is too old for that. */
  public static Sandbox reftable(Path directory) {
    Sandbox box = in(directory);
    box.variables.put("GIT_DEFAULT_REF_FORMAT", "reftable");
    box.at(box.base).sh("git init -q --template= work/repo");
    assumeTrue(box.exists(".git/reftable"), "git 2.45 brought reftable");
    return box;
  }

  /** The repository of {@code fixture.sh}, with its remote at {@code ../origin.git}. */
  public static Sandbox fixture(Path directory) {
    Sandbox box = in(directory);
    box.at(box.base).run("cp", "-R", Template.DIRECTORY.resolve("work").toString(), "work");
    return box;
  }

  /** The HOME and the repositories that release 0.1.0 wrote, standing in the folder above them. */
  public static Sandbox released(Path directory) {
    Sandbox box = in(directory);
    Sandbox top = box.at(box.base);
    try (InputStream archive = Sandbox.class.getResourceAsStream("/released/0.1.0.tar.gz")) {
      Files.copy(archive, box.base.resolve("released.tar.gz"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    top.run("tar", "-xpzf", "released.tar.gz");
    return top;
  }

  /** Built once and copied, since building takes forty git commands. */
  private static final class Template {
    static final Path DIRECTORY = build();

    private static Path build() {
      try (InputStream script = Sandbox.class.getResourceAsStream("/fixture.sh")) {
        Sandbox box = in(Files.createTempDirectory("git-agent-fixture"));
        Sandbox top = box.at(box.base);
        Files.copy(script, box.base.resolve("fixture.sh"));
        top.sh("sh fixture.sh work && rm work/repo/.git/hooks/* work/origin.git/hooks/*");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> top.sh("rm -rf \"$PWD\"")));
        return box.base;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The same HOME, standing in another directory: a subdirectory, a worktree or a clone. */
  public Sandbox at(Path directory) {
    return new Sandbox(base, root.resolve(directory).normalize(), variables);
  }

  public Sandbox at(String directory) {
    return at(Path.of(directory));
  }

  public Environment environment() {
    return new Environment(variables, root, false);
  }

  public Repo repo() {
    return Repo.open(environment());
  }

  /** Runs git, which must succeed, and gives its output without the last line break. */
  public String git(String... args) {
    return run(Stream.concat(Stream.of("git"), Stream.of(args)).toArray(String[]::new));
  }

  /** Runs a shell script, which must succeed. */
  public String sh(String script) {
    return run("sh", "-ec", script);
  }

  public String run(String... argv) {
    Exit<String> exit = attempt("", List.of(argv));
    if (!exit.ok()) {
      throw new AssertionError(List.of(argv) + " exited " + exit.code() + ": " + exit.err());
    }
    return exit.out().stripTrailing();
  }

  public Exit<String> attempt(String input, List<String> argv) {
    return new Program(argv, root, variables, Duration.ofMinutes(3))
        .stream(
            input.isEmpty() ? null : Program.Feed.of(input),
            out -> new String(out.readAllBytes(), UTF_8),
            new Cancellation());
  }

  /** Runs the launcher in a process of its own. That is slow, so keep it for whole stories. */
  public Exit<String> launch(String input, String... args) {
    return attempt(input, Stream.concat(Stream.of(launcher()), Stream.of(args)).toList());
  }

  public static String launcher() {
    return Path.of(System.getProperty("gitagent.launcher", "../bin/git-agent"))
        .toAbsolutePath()
        .normalize()
        .toString();
  }

  public Sandbox write(String path, String text) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String path) {
    try {
      return Files.readString(root.resolve(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean exists(String path) {
    return Files.exists(root.resolve(path), LinkOption.NOFOLLOW_LINKS);
  }

  /** Writes a file and commits it alone. */
  public Sandbox commit(String path, String text, String message) {
    write(path, text).git("add", "--", path);
    git("commit", "-q", "-m", message, "--", path);
    return this;
  }

  /** Installs a shell script as a hook. */
  public Sandbox hook(String name, String script) {
    write(".git/hooks/" + name, "#!/bin/sh\n" + script + "\n");
    run("chmod", "+x", ".git/hooks/" + name);
    return this;
  }

  /** The lines of {@code git status --porcelain}. */
  public List<String> status() {
    return git("-c", "core.quotePath=false", "status", "--porcelain", "-uall").lines().toList();
  }

  public String branch() {
    return git("branch", "--show-current");
  }

  /** All that undo promises to restore, as text to compare. */
  public String state() {
    return RepoState.of(this);
  }
}
