package gitagent.toolbox.raw;

import gitagent.git.GitCommand;
import gitagent.loss.Losses;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Built-in commands whose effect is not worked out. They are destructive, and all is saved. */
final class Plumbing {
  private Plumbing() {}

  static @Nullable Rule rule(String name) {
    return switch (name) {
      case "update-ref" -> Rule.closed("-d -m=", Plumbing::updateRef);
      case "symbolic-ref" ->
          Rule.closed(
              "--short -q|--quiet",
              run ->
                  run.read(
                      run.line().start().with(run.line().names(1, 1, "one ref, to read it only"))));
      case "update-index" ->
          Rule.closed(
              "--assume-unchanged --no-assume-unchanged --skip-worktree --no-skip-worktree"
                  + " --chmod= --refresh --force-remove",
              run ->
                  run.change(
                      Step.git("Change entries of the index", withPaths(run))
                          .rated(Risk.DESTRUCTIVE)));
      case "checkout-index" ->
          Rule.closed("-a|--all -f|--force -u|--index -q|--quiet", r -> anyFile(r, withPaths(r)));
      case "read-tree" -> Rule.closed("-m -u --reset --empty", run -> anyFile(run, withNames(run)));
      case "apply" ->
          Rule.closed(
              "--index --cached -3|--3way -R|--reverse -p= --check --whitespace= -v|--verbose",
              Plumbing::apply);
      case "notes add", "notes append", "notes remove" ->
          Rule.closed(
              "-m|--message= -f|--force",
              run ->
                  run.change(
                      Step.git("Change a commit's note", withNames(run)).rated(Risk.DESTRUCTIVE)));
      case "gc" ->
          Rule.closed(
              "--prune --aggressive --auto -q|--quiet",
              run -> beyondUndo(run, "Repack, and delete old objects that nothing reaches"));
      case "prune" ->
          Rule.closed(
              "--expire= -v", run -> beyondUndo(run, "Delete objects that nothing reaches"));
      case "reflog expire", "reflog delete" ->
          Rule.closed(
              "--expire= --expire-unreachable= --all",
              run -> beyondUndo(run, "Delete reflog entries, and with them perhaps stashes"));
      default -> null;
    };
  }

  private static GitCommand withPaths(Run run) {
    return run.line().start().with("--").with(run.pathspecs().fromRoot(run.line().all()));
  }

  private static GitCommand withNames(Run run) {
    return run.line().start().with(run.line().names(0, Integer.MAX_VALUE, "names"));
  }

  private static Plan anyFile(Run run, GitCommand command) {
    return run.change(
        Step.git("Run git " + run.line().name() + ", which may overwrite any file", command)
            .rated(Risk.DESTRUCTIVE)
            .touching(Run.everything())
            .losing(Losses.uncommitted(run.repo(), List.of())));
  }

  private static Plan beyondUndo(Run run, String words) {
    return run.change(
        Step.git(words, withNames(run)).rated(Risk.DESTRUCTIVE).reaching(Step.Reach.OUTSIDE));
  }

  /** Git quotes a patch that it cannot read, so the file must be one that read_file would show. */
  private static Plan apply(Run run) {
    List<String> patches = run.pathspecs().fromRoot(run.line().names(1, 100, "a patch file"));
    for (String patch : patches) {
      if (!Files.isRegularFile(run.repo().root().resolve(patch), LinkOption.NOFOLLOW_LINKS)
          || run.repo().attempt(GitCommand.of("check-ignore", "-q", "--", patch)).ok()) {
        throw Line.refusal(
            patch + " is not a plain file that git tracks or would track.", "Apply it yourself.");
      }
    }
    return anyFile(run, withPaths(run));
  }

  private static Plan updateRef(Run run) {
    Line line = run.line();
    boolean deletes = line.has("-d");
    List<String> names = line.names(deletes ? 1 : 2, deletes ? 2 : 3, "a ref and its value");
    String ref =
        names.get(0).equals("HEAD") ? Effects.HEADS + run.branch().orElse("") : names.get(0);
    if (!ref.matches("refs/(heads|tags)/.+")) {
      throw Line.refusal(
          "run_git updates only refs/heads/… and refs/tags/….", "Name the ref in full.");
    }
    Effects effects = new Effects(run.repo());
    Step step = Step.git((deletes ? "Delete " : "Set ") + ref, withNames(run));
    String branch = ref.startsWith(Effects.HEADS) ? ref.substring(Effects.HEADS.length()) : null;
    if (branch != null && !deletes) {
      step = effects.settingBranch(step, branch, run.commit(names.get(1)));
    } else {
      step = step.losing(effects.deleting(List.of(ref)));
      step = branch == null ? step : step.meaning(new Intent.DeletesBranch(branch));
    }
    return run.change(step.rated(Risk.DESTRUCTIVE));
  }
}
