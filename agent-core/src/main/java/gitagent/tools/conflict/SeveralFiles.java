package gitagent.tools.conflict;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.text.Words;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps for several files as one, which is rehearsed and compared with its preview once. */
final class SeveralFiles {
  private static final int FILES_LISTED = 100;
  private static final int DIFFS_SHOWN = 20;

  static Step step(List<Step> steps) {
    if (steps.size() == 1) {
      return steps.get(0);
    }
    Stream<String> diffs =
        steps.stream().map(Step::detail).filter(diff -> !diff.isEmpty()).limit(DIFFS_SHOWN);
    String words = Words.lines(steps.stream().map(Step::words), steps.size(), FILES_LISTED);
    return Step.of(
            "Resolve the conflicts in " + steps.size() + " files",
            new Action.InTurn(steps.stream().map(Step::action).toList()))
        .showing(steps.stream().flatMap(step -> step.shown().stream()).toList())
        .detailed(Stream.concat(Stream.of(words + "\n"), diffs).collect(Collectors.joining("\n")))
        .owning(words);
  }

  private SeveralFiles() {}
}
