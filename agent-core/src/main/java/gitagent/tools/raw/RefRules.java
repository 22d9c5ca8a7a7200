package gitagent.tools.raw;

import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.git.Commit;
import gitagent.git.RefNames;
import gitagent.text.Words;
import gitagent.tools.remote.LatestTip;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** git branch and git tag. */
final class RefRules {

  private static final String[] FILTERS = {
    "--list", "--contains", "--no-contains", "--merged", "--no-merged", "--points-at"
  };

  private RefRules() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "branch" ->
          Rule.open(
              ReadRules.LISTING
                  + """
                  -l|--list -a|--all -r|--remotes -v|--verbose -q|--quiet --show-current --abbrev
                  --no-abbrev -i|--ignore-case -d|--delete -D -m|--move -M -c|--copy -C -f|--force
                  -t|--track? --no-track -u|--set-upstream-to= --unset-upstream
                  """,
              "--edit-description",
              RefRules::branch);
      case "tag" ->
          Rule.open(
              ReadRules.LISTING
                  + "-l|--list -n? -i|--ignore-case -d|--delete -a|--annotate -m|--message="
                  + " -s|--sign -f|--force",
              "-F -e --edit -v --verify -u --local-user",
              RefRules::tag);
      default -> null;
    };
  }

  private static Plan branch(RawCall run) {
    GitLine line = run.line();
    if (line.has("-d", "-D")) {
      return deleteBranches(run);
    } else if (line.has("-m", "-M", "-c", "-C")) {
      return renameOrCopy(run);
    } else if (line.has("--set-upstream-to", "--unset-upstream")) {
      List<String> names = line.names(0, 1, "at most one branch");
      String branch = names.isEmpty() ? run.repo().branch().orElse("HEAD") : names.get(0);
      String words =
          line.value("-u")
              .map(upstream -> "Make " + branch + " track " + upstream)
              .orElse("Remove the upstream of " + branch);
      return run.changeRefs(Step.git(words, line.start().with(names)));
    } else if (line.has("--show-current")) {
      return run.read(line.start());
    } else if (line.all().isEmpty() || line.has(FILTERS) || line.has("-a", "-r")) {
      return list(run);
    }
    List<String> names = line.names(1, 2, "a name, and perhaps a commit");
    String name = names.get(0);
    LatestTip latest = LatestTip.of(run.repo(), names.size() == 2 ? names.get(1) : "HEAD");
    String commit = latest.require();
    if (!line.has("--force")) {
      RefNames.requireNew(run.repo(), "refs/heads/", "branch", name);
    }
    String words =
        run.repo().refs().containsKey("refs/heads/" + name)
            ? "Move the branch " + name + " to "
            : "Create the branch " + name + " at ";
    return latest.before(
        run.changeRefs(Step.git(words + Commit.abbreviate(commit), line.start().with(names))));
  }

  private static Plan list(RawCall run) {
    GitLine line = run.line();
    return run.read(
        line.inOrder(line.has("--list") ? List.of() : List.of("--list"), UnaryOperator.identity())
            .withIf(line.isSeparated(), "--")
            .with(line.paths()));
  }

  private static Plan deleteBranches(RawCall run) {
    GitLine line = run.line();
    List<String> names = line.names(1, Integer.MAX_VALUE, "a branch");
    boolean tracking = line.has("--remotes");
    String what = tracking ? "Forget the remote-tracking branch " : "Delete the branch ";
    return run.changeRefs(
        Step.git(what + Words.list(names, 10), line.start().with(names))
            .rated(tracking || line.has("-D", "--force") ? Risk.DESTRUCTIVE : Risk.WRITE));
  }

  private static Plan renameOrCopy(RawCall run) {
    GitLine line = run.line();
    run.requireNoOperation();
    List<String> names = line.names(1, 2, "the new name, after the old one");
    String from = names.size() == 2 ? names.get(0) : run.repo().branch().orElse("HEAD");
    return run.changeRefs(
        Step.git(
            (line.has("-m", "-M") ? "Rename" : "Copy")
                + " the branch "
                + from
                + " to "
                + names.get(names.size() - 1),
            line.start().with(names)));
  }

  private static Plan tag(RawCall run) {
    GitLine line = run.line();

    if (line.has("--delete")) {
      List<String> names = line.names(1, Integer.MAX_VALUE, "a tag");
      return run.changeRefs(
          Step.git("Delete the tag " + Words.list(names, 10), line.start().with(names)));
    } else if (line.all().isEmpty() || line.has(FILTERS) || line.has("-n")) {
      return list(run);
    }
    List<String> names = line.names(1, 2, "a name, and perhaps a commit");
    String name = names.get(0);
    LatestTip latest = LatestTip.of(run.repo(), names.size() == 2 ? names.get(1) : "HEAD");
    String commit = latest.require();
    if (!line.has("--force")) {
      RefNames.requireNew(run.repo(), "refs/tags/", "tag", name);
    }
    return latest.before(
        run.changeRefs(
            Step.git(
                "Tag " + Commit.abbreviate(commit) + " as " + name, line.start().with(names))));
  }
}
