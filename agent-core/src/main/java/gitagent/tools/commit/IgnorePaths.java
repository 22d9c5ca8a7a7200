package gitagent.tools.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.host.FileNames;
import gitagent.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

public final class IgnorePaths implements Tool<IgnorePaths.Args> {
  private static final String FILE = ".gitignore";

  /** Plain text, since a path argument loses the last slash of a pattern such as build/. */
  record Args(List<String> paths) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of("ignore_paths", "Add files or folders to .gitignore.", Args.class, Risk.WRITE);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    List<String> paths =
        args.paths().stream().map(p -> WorkPath.resolve(p, repo.layout())).toList();
    if (paths.isEmpty() || paths.stream().anyMatch(p -> p.equals(".") || p.contains("\n"))) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "A path to ignore may not be missing, be the whole repository or hold a line break.",
          "Name the files or folders, or a pattern such as *.log.");
    }
    Path file = repo.root().resolve(FILE);
    if (Files.isSymbolicLink(file)) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          FILE + " is a symbolic link, which git does not read.",
          "Replace it with a plain file.");
    }
    List<String> present = read(file).lines().map(String::strip).toList();
    List<String> rules =
        args.paths().stream()
            .map(path -> rule(path, repo))
            .distinct()
            .filter(r -> !present.contains(r))
            .toList();
    List<String> tracked = repo.records(GitCommand.of("ls-files", "-z").paths(paths));
    List<String> warnings =
        tracked.isEmpty()
            ? List.of()
            : List.of(
                "Git still tracks "
                    + Words.list(tracked, 5)
                    + ". `git rm --cached` stops that and keeps the file.");
    if (rules.isEmpty()) {
      return Plan.answer(
          Outcome.of(FILE + " lists that already.").with("added", rules).warning(warnings));
    }
    String names = Words.list(rules, 10);
    return Plan.of(
            Step.of("Add " + names + " to " + FILE, new Append(rules)),
            (after, output) ->
                Outcome.of("Added " + names + " to " + FILE + ", which is not committed yet.")
                    .with("added", rules))
        .warning(warnings);
  }

  /** A path that exists is matched exactly; anything else is taken as a pattern. */
  private static String rule(String given, Repo repo) {
    String path = WorkPath.resolve(given, repo.layout());
    Path place = FileNames.typed(repo.root(), path);
    if (!Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
      return path.replaceFirst("^[#!]", "\\\\$0") + (given.endsWith("/") ? "/" : "");
    }
    String exact = "/" + path.replaceAll("[\\\\*?\\[]| $", "\\\\$0");
    return Files.isDirectory(place, LinkOption.NOFOLLOW_LINKS) ? exact + "/" : exact;
  }

  private static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      throw Failure.io("read " + FILE, e);
    }
  }

  private record Append(List<String> rules) implements Action {
    @Override
    public List<String> commands() {
      return rules.stream().map(rule -> "echo " + GitCommand.quote(rule) + " >> " + FILE).toList();
    }

    @Override
    public String apply(GitWriter git) {
      Path file = git.repo().root().resolve(FILE);
      String old = read(file);
      String end = old.contains("\r\n") ? "\r\n" : "\n";
      String text =
          (old.isEmpty() || old.endsWith("\n") ? "" : end) + String.join(end, rules) + end;
      try {
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw Failure.io("write " + FILE, e);
      }
      return "";
    }
  }
}
