package gitagent.toolbox.raw;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.RefNames;
import gitagent.text.Words;
import gitagent.tool.Intent;
import gitagent.tool.Loss;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** git branch and git tag. */
final class Refs {
  private static final String TAGS = "refs/tags/";
  private static final String[] FILTERS = {
    "--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at"
  };

  private Refs() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "branch" ->
          Rule.open(
              Reads.LISTING
                  + """
                  -l|--list -a|--all -r|--remotes -v|--verbose -q|--quiet --show-current --abbrev
                  --no-abbrev -i|--ignore-case -d|--delete -D -m|--move -M -c|--copy -C -f|--force
                  -t|--track? --no-track -u|--set-upstream-to= --unset-upstream
                  """,
              "--edit-description",
              Refs::branch);
      case "tag" ->
          Rule.open(
              Reads.LISTING
                  + "-l|--list -n? -i|--ignore-case -d|--delete -a|--annotate -m|--message="
                  + " -s|--sign -f|--force",
              "-F -e --edit -v --verify -u --local-user",
              Refs::tag);
      default -> null;
    };
  }

  private static Plan branch(Run run) {
    Line line = run.line();
    if (line.has("-d", "-D")) {
      return deleteBranches(run);
    } else if (line.has("-m", "-M", "-c", "-C")) {
      return renameOrCopy(run);
    } else if (line.has("--set-upstream-to", "--unset-upstream")) {
      List<String> names = line.names(0, 1, "at most one branch");
      String branch = names.isEmpty() ? run.branch().orElse("HEAD") : names.get(0);
      String words =
          line.value("-u")
              .map(upstream -> "Make " + branch + " track " + upstream)
              .orElse("Remove the upstream of " + branch);
      return run.change(Step.git(words, line.start().with(names)));
    } else if (line.has("--show-current")) {
      return run.read(line.start());
    } else if (line.all().isEmpty() || line.has(FILTERS) || line.has("-a", "-r")) {
      return list(run);
    }
    List<String> names = line.names(1, 2, "a name, and perhaps a commit");
    String name = branchName(run, names.get(0));
    String commit = run.commit(names.size() == 2 ? names.get(1) : "HEAD");
    boolean exists = run.repo().refs().containsKey(Effects.HEADS + name);
    if (!exists || !line.has("--force")) {
      RefNames.requireNew(run.repo(), Effects.HEADS, "branch", name);
    }
    String words =
        exists ? "Move the branch " + name + " to " : "Create the branch " + name + " at ";
    Step step = Step.git(words + Commit.abbreviate(commit), line.start().with(names));
    return run.change(new Effects(run.repo()).settingBranch(step, name, commit));
  }

  private static Plan list(Run run) {
    Line line = run.line();
    return run.read(
        line.inOrder(line.has("--list") ? List.of() : List.of("--list"), UnaryOperator.identity())
            .withIf(line.isSeparated(), "--")
            .with(line.paths()));
  }

  /** Git also takes "@{-1}" and the like for a branch, and policy must see which one is meant. */
  static String branchName(Run run, String given) {
    String name = given.equals("-") ? "@{-1}" : given;
    return name.contains("@{")
        ? run.repo().text(GitCommand.of("check-ref-format", "--branch", name)).strip()
        : name;
  }

  private static Plan deleteBranches(Run run) {
    Line line = run.line();
    List<String> names =
        line.names(1, Integer.MAX_VALUE, "a branch").stream()
            .map(name -> branchName(run, name))
            .toList();
    boolean tracking = line.has("--remotes");
    String what = tracking ? "Forget the remote-tracking branch " : "Delete the branch ";
    Step step = Step.git(what + Words.list(names, 10), line.start().with(names));
    for (String name : tracking ? List.<String>of() : names) {
      step = step.meaning(new Intent.DeletesBranch(name));
    }
    String prefix = tracking ? "refs/remotes/" : Effects.HEADS;
    if (tracking || line.has("-D", "--force")) {
      List<String> refs = names.stream().map(name -> prefix + name).toList();
      step = step.rated(Risk.DESTRUCTIVE).losing(new Effects(run.repo()).deleting(refs));
    }
    return run.change(tracking ? step.reaching(Step.Reach.OUTSIDE) : step);
  }

  private static Plan renameOrCopy(Run run) {
    Line line = run.line();
    run.requireNoOperation();
    List<String> names = line.names(1, 2, "the new name, after the old one");
    String from =
        names.size() == 2
            ? branchName(run, names.get(0))
            : run.branch().orElseThrow(() -> line.usage("the old name when HEAD is detached"));
    String to = branchName(run, names.get(names.size() - 1));
    boolean renames = line.has("-m", "-M");
    Step step =
        Step.git(
            (renames ? "Rename" : "Copy") + " the branch " + from + " to " + to,
            line.start().with(names));
    String tip = run.repo().refs().get(Effects.HEADS + from);
    if (!from.equals(to)) {
      step = renames && tip != null ? step.meaning(new Intent.DeletesBranch(from)) : step;
      step =
          tip != null && line.has("-M", "-C", "--force")
              ? new Effects(run.repo()).settingBranch(step, to, tip)
              : step.meaning(new Intent.CreatesBranch(to));
    }
    Plan plan = run.change(step);
    return renames && run.branch().equals(Optional.of(from)) ? plan.landingOn(to) : plan;
  }

  private static Plan tag(Run run) {
    Line line = run.line();
    Effects effects = new Effects(run.repo());
    if (line.has("--delete")) {
      List<String> names = line.names(1, Integer.MAX_VALUE, "a tag");
      return run.change(
          Step.git("Delete the tag " + Words.list(names, 10), line.start().with(names))
              .losing(effects.deleting(names.stream().map(name -> TAGS + name).toList())));
    } else if (line.all().isEmpty() || line.has(FILTERS) || line.has("-n")) {
      return list(run);
    }
    List<String> names = line.names(1, 2, "a name, and perhaps a commit");
    String name = names.get(0);
    String commit = run.commit(names.size() == 2 ? names.get(1) : "HEAD");
    String old = run.repo().refs().get(TAGS + name);
    if (old == null || !line.has("--force")) {
      RefNames.requireNew(run.repo(), TAGS, "tag", name);
    }
    Step step =
        Step.git("Tag " + Commit.abbreviate(commit) + " as " + name, line.start().with(names));
    if (old != null) {
      String words = "the tag " + name + " at " + Commit.abbreviate(old);
      step =
          step.losing(List.of(new Loss(words, "tag " + name + " " + old)))
              .losing(effects.deleting(List.of(TAGS + name)));
    }
    return run.change(step);
  }
}
