package gitagent.toolbox.raw;

import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.loss.InTheWay;
import gitagent.loss.Losses;
import gitagent.parking.HiddenEdits;
import gitagent.text.Words;
import gitagent.tool.Loss;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The verbs of git stash that change something. */
final class Stashes {
  private Stashes() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "stash push", "stash save" ->
          Rule.closed(
              "-m|--message= -u|--include-untracked -a|--all -k|--keep-index -S|--staged -q|--quiet",
              Stashes::push);
      case "stash pop" ->
          Rule.closed("--index -q|--quiet", run -> run.handTo("stash_pop", "stash", named(run)));
      case "stash drop" ->
          Rule.closed("-q|--quiet", run -> run.handTo("stash_drop", "stash", named(run)));
      case "stash apply" -> Rule.closed("--index -q|--quiet", Stashes::apply);
      case "stash clear" -> Rule.closed("", Stashes::clear);
      default -> null;
    };
  }

  private static String named(Run run) {
    String name = run.line().names(0, 1, "one stash").stream().findFirst().orElse("0");
    return name.matches("\\d{1,6}") ? "stash@{" + name + "}" : name;
  }

  private static Plan push(Run run) {
    Line line = run.line();
    Repo repo = run.repo();
    run.requireNoOperation(Operation.BISECT);
    boolean saves = line.name().endsWith("save");
    List<String> paths = saves ? List.of() : run.pathspecs().fromRoot(line.all());
    Effects effects = new Effects(repo);
    Set<String> changed = effects.changedAmong(paths);
    Set<String> files = new TreeSet<>(changed);
    if (line.has("--include-untracked", "--all")) {
      GitCommand others =
          GitCommand.of("ls-files", "-z", "--others")
              .withIf(!line.has("--all"), "--exclude-standard");
      repo.records(others.with("--").with(paths)).stream()
          .filter(path -> !path.endsWith("/"))
          .forEach(files::add);
    }
    // A file that stands where HEAD has another is overwritten without being stashed.
    InTheWay inTheWay = InTheWay.of(repo, changed);
    List<Loss> overwritten =
        new InTheWay(
                line.has("--include-untracked", "--all") ? List.of() : inTheWay.untracked(),
                line.has("--all") ? List.of() : inTheWay.ignored())
            .losses(repo);
    List<String> rest = saves ? line.all() : paths;
    return run.change(
        Step.git(
                "Stash " + Words.count(files.size(), "file"),
                line.start().withIf(!rest.isEmpty(), "--").with(rest))
            .touching(line.has("--all") ? Scope.paths(files).withIgnored() : Scope.paths(files))
            .losing(overwritten)
            // Without paths, git ends a stash with a hard reset.
            .losing(
                paths.isEmpty() && !line.has("--staged")
                    ? HiddenEdits.in(repo).losses()
                    : List.of())
            .detailed(Words.list(files, 20)));
  }

  private static Plan apply(Run run) {
    Repo repo = run.repo();
    run.requireNoOperation(Operation.BISECT);
    String name = named(run);
    String stash = repo.require(name);
    GitCommand names = GitCommand.of("diff", "-z", "--name-only", "--no-renames");
    List<String> files = new ArrayList<>(repo.records(names.with(stash + "^", stash, "--")));
    repo.resolve(stash + "^3")
        .map(untracked -> GitCommand.of("ls-tree", "-z", "-r", "--name-only", untracked))
        .ifPresent(list -> files.addAll(repo.records(list)));
    return run.change(
        Step.git("Apply " + name + " and keep it", run.line().start().with(name))
            .touching(Scope.paths(files).plus(Scope.trees(List.of(stash))))
            .losing(new Effects(repo).ignored(InTheWay.of(repo, files))));
  }

  private static Plan clear(Run run) {
    Repo repo = run.repo();
    run.requireNoOperation(Operation.BISECT);
    return run.change(
        Step.git("Delete every stash", run.line().start().with(run.line().names(0, 0, "no name")))
            .rated(Risk.DESTRUCTIVE)
            .losing(repo.stashes().stream().map(stash -> Losses.stash(repo, stash)).toList()));
  }
}
