package gitagent.guard;

import gitagent.contract.Effect;
import gitagent.contract.Plan;
import gitagent.diff.HiddenFiles;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.worktree.FileState;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Says so if a rehearsed plan stages, commits or removes a hidden file that the call did not name.
 */
final class HiddenFilesTaken {
  private HiddenFilesTaken() {}

  static List<String> warning(Plan plan, Call call, Repo real) {
    if (plan.effects().isEmpty() || !real.isOff("status.showuntrackedfiles")) {
      return List.of();
    }
    List<String> named =
        call.words()
            .flatMap(
                word ->
                    Stream.of(word.replaceFirst("^(:/|\\./)", ""), real.layout().prefix() + word))
            .map(word -> word.replaceFirst("/$", ""))
            .toList();
    HiddenFiles hidden = HiddenFiles.of(real, named);
    long taken =
        plan.effects().stream()
            .flatMap(HiddenFilesTaken::paths)
            .filter(hidden::hides)
            .distinct()
            .count();
    return taken == 0
        ? List.of()
        : List.of(
            "This takes "
                + Words.count(taken, "untracked file")
                + " that status.showUntrackedFiles hides.");
  }

  private static Stream<RepoPath> paths(Effect effect) {
    return Stream.concat(
        effect.index().keySet().stream(),
        effect.net().files().entrySet().stream()
            .filter(file -> !file.getValue().from().equals(FileState.ABSENT))
            .map(Map.Entry::getKey));
  }
}
