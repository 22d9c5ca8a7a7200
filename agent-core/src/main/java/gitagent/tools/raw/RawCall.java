package gitagent.tools.raw;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Action;
import gitagent.contract.Arguments;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tools.remote.LatestTip;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call of run_git, and the ways in which a rule can end it. */
record RawCall(GitLine line, Context context) {
  Repo repo() {
    return context.repo();
  }

  Pathspecs pathspecs() {
    return new Pathspecs(repo().layout());
  }

  /** What these revisions will stand for once their remotes have been fetched. */
  List<LatestTip> latest(List<String> revisions) {
    return revisions.stream().map(revision -> LatestTip.of(repo(), revision)).toList();
  }

  /** A command that only reads. It runs now, unless one of its options is in doubt. */
  Plan read(GitCommand command) {
    return read(command, UnaryOperator.identity());
  }

  Plan read(GitCommand command, UnaryOperator<String> filter) {
    RawRead reading = new RawRead(command, filter);
    return line.doubtful().isEmpty()
        ? Plan.of(List.of(), (repo, output) -> reading.outcome(repo))
        : change(Step.of("Show " + command.display(), reading).tried(Trial.IMPOSSIBLE));
  }

  /** A change, which is destructive if one of its options is in doubt. */
  Plan change(Step step) {
    // A ref of ours that keeps what a push overwrites is no part of the caller's command.
    String command =
        step.action().commands().stream()
            .filter(each -> !each.startsWith("git update-ref refs/git-agent/"))
            .collect(Collectors.joining(" && "));
    List<String> doubtful = line.doubtful();
    Step verbatim = step.wrapped("", new Action.Verbatim(step.action()));
    Plan plan =
        Plan.of(
            doubtful.isEmpty() ? verbatim : verbatim.rated(Risk.DESTRUCTIVE),
            (after, output) -> RawRead.outcome(command, 0, output));
    if (step.reach() == Step.Reach.OUTSIDE) {
      plan =
          plan.warning(List.of("This goes beyond the snapshot, so undo may not take it all back."));
    }
    return doubtful.isEmpty()
        ? plan
        : plan.warning(
            List.of(
                Words.list(doubtful, 5)
                    + ": an abbreviated or unknown option counts as destructive."));
  }

  /** A command that moves only refs or settings. */
  Plan changeRefs(Step step) {
    return change(step.tried(Trial.REFS_ONLY));
  }

  /**
   * A command that may write files.
   *
   * @param needed unchanged files that it must find in a rehearsal
   */
  Plan changeFiles(Step step, List<RepoPath> needed) {
    return change(
        step.wrapped("", new Action.AfterRefresh(step.action())).tried(Trial.WHOLE.with(needed)));
  }

  /**
   * Every tracked file that the pathspecs match, for a command that works on unchanged files too.
   */
  List<RepoPath> allOf(List<String> pathspecs) {
    return RawRecords.paths(repo(), GitCommand.of("ls-files", "-z", "--").with(pathspecs));
  }

  /**
   * What git must find for its pathspecs to match as they will for real: one tracked file for each,
   * since it fails at one that matches nothing, and all the other files that a pattern picks out.
   */
  List<RepoPath> matchesOf(List<String> pathspecs) {
    return matchesOf(pathspecs, Set.of());
  }

  /** The same, with these files, none of which can be the one that a pathspec is sure to match. */
  List<RepoPath> matchesOf(List<String> pathspecs, Set<RepoPath> differing) {
    List<RepoPath> needed = new ArrayList<>(differing);
    needed.addAll(line.unknown().isEmpty() ? List.of() : allOf(pathspecs));
    pathspecs.stream()
        .filter(
            pathspec ->
                !Files.isRegularFile(
                    FileNames.typed(repo().root(), pathspec), LinkOption.NOFOLLOW_LINKS))
        .flatMap(
            pathspec ->
                allOf(List.of(pathspec)).stream()
                    .filter(path -> !differing.contains(path))
                    .limit(1))
        .forEach(needed::add);
    if (pathspecs.stream().anyMatch(pathspec -> pathspec.matches("(?s):.*|.*[*?\\[].*"))) {
      GitCommand others =
          GitCommand.of("ls-files", "-z", "--others")
              .withIf(!line.has("--force", "--all"), "--exclude-standard");
      needed.addAll(RawRecords.paths(repo(), others.with("--").with(pathspecs)));
    }
    return needed;
  }

  /** Hands over to the typed tool that does this with more care. */
  Plan handTo(String name, @Nullable Object... arguments) {
    if (!line.doubtful().isEmpty()) {
      throw GitLine.refusal(
          Words.list(line.doubtful(), 5) + " is abbreviated or unknown.", "Use " + name + ".");
    }
    return planWith(context.registry().find(name).orElseThrow(), Json.object(arguments));
  }

  private <A extends Record> Plan planWith(Tool<A> tool, JsonNode arguments) {
    if (!tool.spec().has(Spec.Trait.DURING_OPERATION)) {
      requireNoOperation();
    }
    A bound = Arguments.bind(tool.spec(), arguments, repo().layout());
    Plan plan = tool.plan(bound, context);
    // What that tool pinned are not arguments of run_git.
    return new Plan(plan.steps(), plan.report(), plan.warnings(), plan.findings(), Map.of());
  }

  void requireNoOperation(Operation... harmless) {
    repo().requireNoOperation("git " + line.name(), harmless);
  }
}
