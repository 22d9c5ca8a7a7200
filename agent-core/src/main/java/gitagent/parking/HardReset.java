package gitagent.parking;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.loss.InTheWay;
import gitagent.tool.Action;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An action that writes tracked files whatever they hold. Git would rewrite even those that were
 * only touched, and so change line endings, permissions and filtered content that no snapshot
 * holds. A refreshed index keeps it off them.
 */
public record HardReset(Action action) implements Action {
  /**
   * Adds what checking out a commit over everything takes besides the edits that status shows:
   * hidden edits, and the untracked and ignored files in the way.
   */
  public static Step to(String commit, Step step, Repo repo) {
    List<String> edited = new ArrayList<>(repo.status().conflicts());
    repo.status().changes().forEach(change -> edited.add(change.path()));
    List<String> files = Carry.withoutSubmodules(edited, repo);
    InTheWay added = InTheWay.ofCommit(repo, commit);
    InTheWay replaced =
        InTheWay.of(
            repo,
            files.stream()
                .filter(
                    path ->
                        !Files.isRegularFile(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS))
                .toList());
    InTheWay others =
        new InTheWay(
            union(added.untracked(), replaced.untracked()),
            union(added.ignored(), replaced.ignored()));
    return sparingUnedited(step)
        .touching(Scope.trees(List.of(commit)))
        .touching(Scope.paths(union(files, union(others.untracked(), others.ignored()))))
        .losing(HiddenEdits.in(repo).losses())
        .losing(others.losses(repo));
  }

  public static Step sparingUnedited(Step step) {
    return new Step(
        step.words(),
        new HardReset(step.action()),
        step.risk(),
        step.reach(),
        step.scope(),
        step.losses(),
        step.shown(),
        step.intents(),
        step.detail());
  }

  private static List<String> union(List<String> one, List<String> other) {
    return Stream.concat(one.stream(), other.stream()).distinct().toList();
  }

  @Override
  public List<String> commands() {
    return action.commands();
  }

  @Override
  public String apply(GitWriter git) {
    git.attempt(GitCommand.of("update-index", "-q", "--unmerged", "--refresh"));
    return action.apply(git);
  }
}
