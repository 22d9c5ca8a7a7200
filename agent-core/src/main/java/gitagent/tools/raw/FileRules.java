package gitagent.tools.raw;

import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import gitagent.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The subcommands that change named files or their place in the index. */
final class FileRules {
  private FileRules() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "add" ->
          Rule.open(
              "-A|--all -u|--update -N|--intent-to-add -f|--force -n|--dry-run -v|--verbose"
                  + " --renormalize --chmod= --ignore-removal --sparse",
              "-i -p -e --edit",
              FileRules::add);
      case "rm" ->
          Rule.closed(
              "--cached -r -f|--force -q|--quiet -n|--dry-run --ignore-unmatch", FileRules::remove);
      case "mv" -> Rule.closed("-f|--force -k -v|--verbose -n|--dry-run", FileRules::move);
      case "restore" ->
          Rule.open(
              "-s|--source= -S|--staged -W|--worktree -q|--quiet --ours --theirs -m|--merge"
                  + " --conflict= --overlay --no-overlay",
              "-p",
              FileRules::restore);
      case "clean" ->
          Rule.closed(
              "-n|--dry-run -f|--force -d -x -X -q|--quiet -e|--exclude=", FileRules::clean);
      default -> null;
    };
  }

  private static String listed(List<String> pathspecs) {
    return pathspecs.isEmpty() || pathspecs.contains(".") ? "all files" : Words.list(pathspecs, 10);
  }

  private static Plan add(RawCall run) {
    GitLine line = run.line();
    List<String> paths = run.pathspecs().fromRoot(line.all());
    GitCommand command = line.start().withIf(!paths.isEmpty(), "--").with(paths);
    if (line.has("--dry-run")) {
      return run.read(command);
    }
    String what = line.has("--update") ? "Stage the tracked changes in " : "Stage ";
    Step step =
        Step.git(what + listed(paths) + (line.has("--force") ? ", ignored or not" : ""), command);
    return run.change(
        step.tried(
            Trial.WHOLE.with(
                line.has("--renormalize", "--chmod") ? run.allOf(paths) : run.matchesOf(paths))));
  }

  private static Plan remove(RawCall run) {
    GitLine line = run.line();
    List<String> paths = run.pathspecs().fromRoot(line.all());
    GitCommand command = line.start().with("--").with(paths);
    if (line.has("--dry-run")) {
      return run.read(command);
    }
    if (paths.isEmpty()) {
      throw line.usage("a path");
    }
    Trial trial = Trial.WHOLE.with(run.allOf(paths));
    if (line.has("--cached")) {
      return run.change(
          Step.git("Stop tracking " + listed(paths) + ", leaving the disk as it is", command)
              .tried(trial));
    }
    List<RepoPath> submodules = SubmoduleRules.among(run, paths);
    if (submodules.isEmpty()) {
      return run.change(
          Step.git("Delete " + listed(paths) + " and stage that", command).tried(trial));
    } else if (paths.size() > submodules.size() || trial.paths().size() > submodules.size()) {
      throw GitLine.refusal(
          "That names the submodule " + Words.list(submodules, 10) + " and other files at once.",
          "Remove the submodule by itself first, then the rest.");
    }
    return run.change(SubmoduleRules.remove(run, submodules));
  }

  private static Plan move(RawCall run) {
    GitLine line = run.line();
    List<String> given = line.all();
    if (given.size() < 2) {
      throw line.usage("a source and a destination");
    }
    Path root = run.repo().root();
    List<String> sources = run.pathspecs().fromRoot(given.subList(0, given.size() - 1));
    String last = given.get(given.size() - 1);
    // The destination does not exist yet, so it is read from where the source was found.
    boolean fromHere =
        run.pathspecs()
            .here()
            .resolve(given.get(0))
            .normalize()
            .equals(FileNames.typed(root, sources.get(0)));
    boolean plain = !last.matches("(?s)(\\.\\.?(/|$)|/|:/).*");
    String target = run.pathspecs().fromRoot(plain ? (fromHere ? "./" : ":/") + last : last);
    GitCommand command =
        line.start().with("--").with(sources).with(target + (last.endsWith("/") ? "/" : ""));
    if (line.has("--dry-run")) {
      return run.read(command);
    }
    for (String source : sources) {
      if (!Files.exists(FileNames.typed(root, source), LinkOption.NOFOLLOW_LINKS)
          && run.allOf(List.of(source)).isEmpty()) {
        throw new Failure(ErrorCode.NOT_FOUND, source + " does not exist.", "Check the path.");
      }
    }
    Step step = Step.git("Move " + Words.list(sources, 10) + " to " + target, command);
    return run.change(
        step.rated(line.has("--force") ? Risk.DESTRUCTIVE : Risk.WRITE)
            .tried(Trial.WHOLE.with(sources.stream().map(RepoPath::of).toList())));
  }

  private static Plan restore(RawCall run) {
    GitLine line = run.line();
    List<String> paths = run.pathspecs().fromRoot(line.all());
    if (paths.isEmpty()) {
      throw line.usage("a path");
    }
    GitCommand command = line.start().with("--").with(paths);
    String source = line.value("--source").orElse(line.has("--staged") ? "HEAD" : null);
    return line.has("--staged") && !line.has("--worktree")
        ? unstage(run, command, source, paths)
        : overwrite(run, command, source, paths);
  }

  static Plan unstage(
      RawCall run, GitCommand command, @Nullable String source, List<String> paths) {
    return run.changeFiles(
        Step.git("Reset what is staged of " + listed(paths), command), needed(run, source, paths));
  }

  /**
   * Files are written from a commit or, without a source, from the index. From there or from HEAD,
   * that is a discard.
   */
  static Plan overwrite(
      RawCall run, GitCommand command, @Nullable String source, List<String> paths) {
    boolean discards =
        source == null || run.repo().resolve(source).equals(run.repo().resolve("HEAD"));
    Step step =
        Step.git(
            "Overwrite " + listed(paths) + " from " + (source == null ? "the index" : source),
            command);
    return run.changeFiles(
        step.rated(discards ? Risk.DESTRUCTIVE : Risk.WRITE), needed(run, source, paths));
  }

  /**
   * Git passes over a file that the shadow has left out, so those that differ from the source must
   * be there.
   */
  private static List<RepoPath> needed(RawCall run, @Nullable String source, List<String> paths) {
    Set<RepoPath> differing = new HashSet<>();
    Optional.ofNullable(source)
        .flatMap(name -> run.repo().verify(name + "^{tree}"))
        .map(
            tree ->
                GitCommand.of("diff-index", "--cached", "-z", "--name-only", tree, "--")
                    .with(paths))
        .ifPresent(diff -> differing.addAll(RawRecords.paths(run.repo(), diff)));
    return run.matchesOf(paths, differing);
  }

  private static Plan clean(RawCall run) {
    GitLine line = run.line();
    Repo repo = run.repo();
    List<String> paths = run.pathspecs().fromRoot(line.all());

    String prefix = repo.layout().prefix();
    GitCommand others =
        GitCommand.of("ls-files", "-z", "--others")
            .withIf(!line.has("-x"), "--exclude-standard")
            .withIf(line.has("-X"), "--ignored")
            .with(line.values("--exclude").stream().map(p -> "--exclude=" + p).toList());
    GitCommand command = line.start().withIf(!paths.isEmpty(), "--").with(paths);
    if (paths.isEmpty() && !prefix.isEmpty()) {
      // Git cleans only the directory that it stands in, and a named one it cleans all the way
      // down.
      paths = List.of(":(literal)" + prefix);
      if (!line.has("-d")) {
        paths = filesOnly(repo.records(others.with("--directory", "--").with(paths)));
      }
      if (paths.isEmpty()) {
        return Plan.answer(RawRead.outcome(command.display(), 0, ""));
      }
      command = command.with("--").with(paths);
    }
    if (line.has("--dry-run")) {
      return run.read(command);
    } else if (line.values("--force").size() > 1) {
      throw GitLine.refusal(
          "git clean with a second -f removes nested repositories, which no snapshot holds.",
          "Use one -f.");
    }
    // The options pick among files that the shadow may have left out, so git lists what they pick.
    List<RepoPath> needed =
        RawRecords.paths(
            repo,
            others
                .withIf(!line.has("-d", "-X") && paths.isEmpty(), "--directory")
                .with("--")
                .with(paths));
    List<RepoPath> files =
        needed.stream()
            .filter(path -> !Files.isDirectory(path.in(repo.root()), LinkOption.NOFOLLOW_LINKS))
            .toList();
    return run.change(
        Step.git("Delete untracked files", command)
            .rated(Risk.DESTRUCTIVE)
            .tried(Trial.WHOLE.with(files)));
  }

  private static List<String> filesOnly(List<String> entries) {
    return entries.stream().filter(e -> !e.endsWith("/")).map(e -> ":(literal)" + e).toList();
  }
}
