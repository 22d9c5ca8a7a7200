package gitagent.toolbox.raw;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.loss.InTheWay;
import gitagent.loss.Losses;
import gitagent.parking.HardReset;
import gitagent.parking.HiddenEdits;
import gitagent.text.Words;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The subcommands that change named files or their place in the index. */
final class Edits {
  private Edits() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "add" ->
          Rule.open(
              "-A|--all -u|--update -N|--intent-to-add -f|--force -n|--dry-run -v|--verbose"
                  + " --renormalize --chmod= --ignore-removal --sparse",
              "-i -p -e --edit",
              Edits::add);
      case "rm" ->
          Rule.closed(
              "--cached -r -f|--force -q|--quiet -n|--dry-run --ignore-unmatch", Edits::untrack);
      case "mv" -> Rule.closed("-f|--force -k -v|--verbose -n|--dry-run", Edits::move);
      case "restore" ->
          Rule.open(
              "-s|--source= -S|--staged -W|--worktree -q|--quiet --ours --theirs -m|--merge"
                  + " --conflict= --overlay --no-overlay",
              "-p",
              Edits::restore);
      case "clean" ->
          Rule.closed("-n|--dry-run -f|--force -d -x -X -q|--quiet -e|--exclude=", Edits::clean);
      default -> null;
    };
  }

  private static String listed(List<String> pathspecs) {
    return pathspecs.isEmpty() || pathspecs.contains(".") ? "all files" : Words.list(pathspecs, 10);
  }

  private static Plan add(Run run) {
    Line line = run.line();
    List<String> paths = run.pathspecs().fromRoot(line.all());
    GitCommand command = line.start().withIf(!paths.isEmpty(), "--").with(paths);
    if (line.has("--dry-run")) {
      return run.read(command);
    }
    String what = line.has("--update") ? "Stage the tracked changes in " : "Stage ";
    return run.change(
        Step.git(what + listed(paths) + (line.has("--force") ? ", ignored or not" : ""), command));
  }

  private static Plan untrack(Run run) {
    Line line = run.line();
    if (!line.has("--cached")) {
      throw Line.refusal(
          "git rm without --cached deletes files from the disk.",
          "Add --cached to stop tracking them and keep them, or delete them yourself.");
    }
    List<String> paths = run.pathspecs().fromRoot(line.all());
    GitCommand command = line.start().with("--").with(paths);
    if (line.has("--dry-run")) {
      return run.read(command);
    }
    Effects effects = new Effects(run.repo());
    return run.change(
        Step.git("Stop tracking " + listed(paths) + ", leaving the disk as it is", command)
            .losing(effects.stagedOnly(effects.changedAmong(paths)::contains)));
  }

  private static Plan move(Run run) {
    Line line = run.line();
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
            .equals(root.resolve(sources.get(0)));
    boolean plain = !last.matches("(?s)(\\.\\.?(/|$)|/|:/).*");
    String target = run.pathspecs().fromRoot(plain ? (fromHere ? "./" : ":/") + last : last);
    GitCommand command =
        line.start().with("--").with(sources).with(target + (last.endsWith("/") ? "/" : ""));
    if (line.has("--dry-run")) {
      return run.read(command);
    }
    boolean into = Files.isDirectory(root.resolve(target), LinkOption.NOFOLLOW_LINKS);
    List<String> targets = new ArrayList<>();
    for (String source : sources) {
      requireNoRepositoryIn(source, run.repo());
      String name = source.substring(source.lastIndexOf('/') + 1);
      targets.add(into ? (target.equals(".") ? "" : target + "/") + name : target);
    }
    Step step =
        Step.git("Move " + Words.list(sources, 10) + " to " + target, command)
            .touching(Scope.paths(sources).plus(Scope.paths(targets)).withIgnored());
    if (line.has("--force")) {
      step =
          step.rated(Risk.DESTRUCTIVE)
              .losing(new Effects(run.repo()).edits(targets))
              .losing(InTheWay.of(run.repo(), targets).losses(run.repo()));
    }
    return run.change(step);
  }

  private static void requireNoRepositoryIn(String path, Repo repo) {
    try (Stream<Path> all = Files.walk(repo.root().resolve(path))) {
      if (all.anyMatch(file -> file.endsWith(".git"))) {
        throw Line.refusal(
            path + " holds a repository of its own, which undo could not move back.",
            "Move it yourself.");
      }
    } catch (NoSuchFileException absent) {
      throw new Failure(ErrorCode.NOT_FOUND, path + " does not exist.", "Check the path.");
    } catch (IOException e) {
      throw Failure.io("look into " + path, e);
    }
  }

  private static Plan restore(Run run) {
    Line line = run.line();
    List<String> paths = run.pathspecs().fromRoot(line.all());
    if (paths.isEmpty()) {
      throw line.usage("a path");
    }
    Effects effects = new Effects(run.repo());
    GitCommand command = effects.sparingSubmodules(line.start()).with("--").with(paths);
    boolean staged = line.has("--staged");
    if (staged && !line.has("--worktree")) {
      return unstage(run, command, paths);
    }
    String source = line.value("--source").orElse(staged ? "HEAD" : null);
    return overwrite(run, command, source, paths, staged);
  }

  static Plan unstage(Run run, GitCommand command, List<String> paths) {
    Effects effects = new Effects(run.repo());
    return run.changeFiles(
        Step.git("Reset what is staged of " + listed(paths), command)
            .losing(effects.stagedOnly(effects.changedAmong(paths)::contains)));
  }

  /** Files are written from a commit or, without a source, from the index. */
  static Plan overwrite(
      Run run, GitCommand command, @Nullable String source, List<String> paths, boolean indexToo) {
    Repo repo = run.repo();
    Effects effects = new Effects(repo);
    Set<String> edited = effects.changedAmong(paths);
    Step step =
        Step.git(
            "Overwrite " + listed(paths) + " from " + (source == null ? "the index" : source),
            command);
    if (!indexToo) {
      // What is only staged stays in the index.
      Set<String> unstaged = new HashSet<>(repo.status().unstaged());
      unstaged.addAll(repo.status().conflicts());
      edited.retainAll(unstaged);
    }
    List<String> incoming =
        source == null
            ? List.copyOf(edited)
            : repo.records(
                GitCommand.of("diff", "-z", "--name-only", "--no-renames", run.commit(source), "--")
                    .with(paths));
    step =
        step.touching(Scope.paths(incoming).plus(Scope.paths(edited)))
            .losing(effects.edits(edited))
            .losing(InTheWay.of(repo, incoming).losses(repo));
    step =
        step.losing(
            (source == null ? HiddenEdits.in(repo, paths) : HiddenEdits.withSkipped(repo, paths))
                .losses());
    return run.changeFiles(
        HardReset.sparingUnedited(source == null ? step.rated(Risk.DESTRUCTIVE) : step));
  }

  private static Plan clean(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    List<String> paths = run.pathspecs().fromRoot(line.all());
    boolean recurses = line.has("-d", "-X") || !paths.isEmpty();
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
        return Plan.answer(Reading.outcome(command.display(), 0, ""));
      }
      command = command.with("--").with(paths);
    }
    if (line.has("--dry-run")) {
      return run.read(command);
    } else if (line.values("--force").size() > 1) {
      throw Line.refusal(
          "git clean with a second -f removes nested repositories, which no snapshot holds.",
          "Use one -f.");
    }
    List<String> tops = repo.records(others.with("--directory", "--").with(paths));
    List<String> found = recurses ? repo.records(others.with("--").with(paths)) : tops;
    List<String> files = found.stream().filter(path -> !path.endsWith("/")).toList();
    List<String> nested = found.stream().filter(path -> path.endsWith("/")).toList();
    // Directories too, for the empty ones; but a nested repository stays, and is not to be saved.
    List<String> directories =
        tops.stream()
            .filter(top -> top.endsWith("/") && nested.stream().noneMatch(n -> n.startsWith(top)))
            .map(top -> top.substring(0, top.length() - 1))
            .toList();
    Scope scope = Scope.paths(files).plus(Scope.paths(directories));
    boolean ignored = line.has("-x", "-X");
    return run.change(
        Step.git("Delete " + Words.count(files.size(), "untracked file"), command)
            .rated(Risk.DESTRUCTIVE)
            .touching(ignored ? scope.withIgnored() : scope)
            .losing(Losses.files(repo, ignored ? "untracked or ignored" : "untracked", files)));
  }

  private static List<String> filesOnly(List<String> entries) {
    return entries.stream().filter(e -> !e.endsWith("/")).map(e -> ":(literal)" + e).toList();
  }
}
