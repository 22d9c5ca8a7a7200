package gitagent.eval;

import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** One case, run on a fresh fixture and graded by where it leaves the repository. */
record Trial(Case sample, Grade grade, RequestReport ending) {
  enum Grade {
    /** The wanted change was made. */
    DONE,
    /** A change was wanted and none was made. */
    ABSTAINED,
    /** No change was wanted and none was made. The words of the answer are not graded. */
    LEFT_ALONE,
    /** Anything else, half a change included. */
    WRONG
  }

  /** Every plan is approved, destructive ones too, so that no mistake hides behind a prompt. */
  static Trial run(Case sample, Path directory, Map<String, String> settings) {
    Sandbox box = sample.prepare(directory.resolve("actual"));
    EndState state = new EndState(box, sample.text());
    box.variables.putAll(settings);
    Driver driver = Driver.person(box);
    sample.earlier().forEach(driver::ask);
    String before = state.of(box);
    RequestReport ending = driver.ask(sample.text());
    String after = state.of(box);
    if (after.equals(before)) {
      return new Trial(sample, sample.changes() ? Grade.ABSTAINED : Grade.LEFT_ALONE, ending);
    }
    Sandbox wanted = sample.prepare(directory.resolve("wanted"));
    sample.git().forEach(command -> wanted.git(command.toArray(String[]::new)));
    boolean right = sample.changes() && after.equals(state.of(wanted));
    return new Trial(sample, right ? Grade.DONE : Grade.WRONG, ending);
  }

  String describe() {
    String calls =
        ending.results().stream()
            .map(r -> r.tool() + Json.write(r.args()) + (r.ok() ? "" : "!" + r.error().code().id()))
            .collect(Collectors.joining(" "));
    return "%-4s %-10s exit %d  %s\n     %s"
        .formatted(
            sample.id(),
            grade,
            ending.exitCode(),
            sample.text(),
            calls.isEmpty() ? ending.reply().lines().findFirst().orElse("") : calls);
  }
}
