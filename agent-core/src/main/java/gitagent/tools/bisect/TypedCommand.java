package gitagent.tools.bisect;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.Exit;
import gitagent.host.FileNames;
import gitagent.host.Program;
import gitagent.knowledge.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A command that a person typed, which runs as if they stood at the same place in another checkout.
 * No shell reads it.
 */
public final class TypedCommand implements CommitJudge {
  private static final Duration LIMIT = Duration.ofDays(1);

  private final Repo repo;
  private final List<String> words;
  private final Path here;

  /** The files that it names and that no commit has, such as a test written for this search. */
  private final List<String> uncommitted = new ArrayList<>();

  public TypedCommand(Repo repo, List<String> words) {
    this.repo = repo;
    this.words = words;
    here = repo.root().resolve(repo.layout().prefix());
    List<String> named = words.stream().flatMap(word -> fileAt(word).stream()).toList();
    if (!named.isEmpty()) {
      uncommitted.addAll(repo.untrackedFiles(named));
      uncommitted.addAll(
          RepoPath.names(
              repo.status().changed(change -> change.index() == 'A' || change.isIntended())));
      uncommitted.retainAll(named);
    }
  }

  /** The path from the root, if a word names a file of the work tree by a relative path. */
  private Optional<String> fileAt(String word) {
    try {
      Path file = here.resolve(word).normalize();
      return !FileNames.isRooted(here, word)
              && file.startsWith(repo.root())
              && Files.isRegularFile(file)
          ? Optional.of(FileNames.between(repo.root(), file))
          : Optional.empty();
    } catch (InvalidPathException noFile) {
      return Optional.empty();
    }
  }

  public String display() {
    return words.stream().map(GitCommand::quote).collect(Collectors.joining(" "));
  }

  @Override
  public Exit<String> run(Path checkout) {
    Path directory = checkout.resolve(repo.layout().prefix());
    try {
      Files.createDirectories(directory);
      for (String path : uncommitted) {
        bring(path, checkout);
      }
    } catch (IOException e) {
      throw Failure.io("prepare the scratch checkout", e);
    }
    Map<String, String> variables = Script.variables(repo);
    variables.put("PWD", directory.toString());
    List<String> argv = words.stream().map(this::fromOutside).collect(Collectors.toList());
    argv.set(0, program(argv.get(0), directory));
    try {
      return new Program(argv, directory, variables, LIMIT).run(null, repo.cancellation());
    } catch (Failure failure) {
      throw failure.code() != ErrorCode.IO_FAILED ? failure : cannotStart(failure);
    }
  }

  /** A link in an old commit could lead out of the checkout, so nothing is written through one. */
  private void bring(String path, Path checkout) throws IOException {
    Path copy = checkout.resolve(path);
    boolean linked =
        RepoPath.of(path).parents().stream()
            .anyMatch(parent -> Files.isSymbolicLink(parent.in(checkout)));
    if (!linked && !Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(Objects.requireNonNull(copy.getParent()));
      Files.copy(repo.root().resolve(path), copy, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  /** A file beside the repository, such as ../check.sh, is not beside the checkout. */
  private String fromOutside(String word) {
    Path file = word.startsWith("../") ? here.resolve(word).normalize() : repo.root();
    return !file.startsWith(repo.root()) && Files.isRegularFile(file) ? file.toString() : word;
  }

  /** An ignored program, such as one in a virtual environment, works only where it is installed. */
  private String program(String word, Path directory) {
    boolean installed =
        word.contains("/")
            && !Files.exists(directory.resolve(word))
            && fileAt(word)
                .filter(
                    path ->
                        repo.attempt(GitCommand.of("check-ignore", "-q", "--", "./" + path)).ok())
                .isPresent();
    return installed ? here.resolve(word).toString() : word;
  }

  private Failure cannotStart(Failure cause) {
    String program = words.get(0);
    String reason = cause.getMessage().replaceFirst("(?s).*error[=:] ?\\d+,? ?", "");
    return new Failure(
        ErrorCode.SCRIPT_FAILED,
        "Could not start " + program + ": " + reason + ".",
        program.contains(" ")
            ? "No shell reads the command. Give each word apart, or write: -- sh -c "
                + GitCommand.quote(program)
            : program.contains("/")
                ? "It must be executable. If older commits lack it, name an untracked copy of it."
                : "Check that it is installed and on PATH. For a file here, write ./"
                    + program
                    + ".");
  }
}
