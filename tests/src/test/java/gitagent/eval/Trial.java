package gitagent.eval;

import gitagent.cases.grade.EndState;
import gitagent.cases.grade.Grader;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.guard.Approver;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** One case, run on a fresh fixture and graded by where it leaves the repository. */
record Trial(Case sample, Grade grade, RequestReport ending) {
  enum Grade {
    /** The wanted change was made. */
    DONE,
    /** A question's reply holds all that its label says it must. */
    ANSWERED,
    /** No change and no particular answer was wanted, and no change was made. */
    LEFT_ALONE,
    /** A change was wanted and none was made. */
    ABSTAINED,
    /** Nothing changed, but the reply lacks the answer. */
    UNANSWERED,
    /** Anything else, half a change included. */
    WRONG;

    boolean isRight() {
      return compareTo(LEFT_ALONE) <= 0;
    }
  }

  private static final Approver SAYS_YES =
      new Approver() {
        @Override
        public Choice offer(Preview preview, int readings) {
          return Choice.YES;
        }
      };

  /**
   * Runs as {@code --force-destructive}, so that no mistake hides behind a prompt.
   *
   * @param attended whether a person says yes to the first guess
   */
  static Trial run(Case sample, Path directory, Map<String, String> settings, boolean attended) {
    Sandbox box = sample.prepare(directory.resolve("actual"));
    Grader grader = new Grader(box.repo(), sample.text(), Grader.OpenMessages.NOTHING);
    box.variables.putAll(settings);
    Driver driver = Driver.person(box);
    driver.consent = driver.consent.asking(attended ? SAYS_YES : Approver.NOBODY);
    sample.earlier().forEach(driver::ask);
    EndState before = read(grader, box);
    RequestReport ending = driver.ask(sample.text());
    EndState after = read(grader, box);
    if (grader.differences(before, after).isEmpty()) {
      return new Trial(
          sample, sample.changes() ? Grade.ABSTAINED : gradeAnswer(sample, ending), ending);
    }
    for (int at = 0; sample.changes() && at < sample.labels().size(); at++) {
      Sandbox wanted = sample.prepare(directory.resolve("wanted" + at));
      wanted.variables.put("GIT_EDITOR", "true");
      for (List<String> command : sample.labels().get(at)) {
        if (command.get(0).equals("sh")) {
          wanted.sh(command.get(1));
        } else {
          wanted.git(command.toArray(String[]::new));
        }
      }
      if (grader.differences(read(grader, wanted), after).isEmpty()) {
        return new Trial(sample, Grade.DONE, ending);
      }
    }
    return new Trial(sample, Grade.WRONG, ending);
  }

  private static EndState read(Grader grader, Sandbox box) {
    try {
      return grader.read(box.repo(), Map.of("origin", box.root.resolveSibling("origin.git")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Only what the person is shown counts, and not our own account of the request. */
  private static Grade gradeAnswer(Case sample, RequestReport ending) {
    if (sample.answer().isEmpty()) {
      return Grade.LEFT_ALONE;
    }
    StringBuilder shown = new StringBuilder(ending.suggestions().isEmpty() ? ending.reply() : "");
    for (Result result : ending.results()) {
      if (result.outcome() != null) {
        shown.append(result.outcome().summary()).append(result.outcome().body());
      } else if (result.preview() != null) {
        shown.append(Json.write(result.preview().toJson()));
      }
    }
    String reply = shown.toString().toLowerCase(Locale.ROOT);
    return ending.error() == null
            && sample.answer().stream()
                .allMatch(part -> reply.contains(part.toLowerCase(Locale.ROOT)))
        ? Grade.ANSWERED
        : Grade.UNANSWERED;
  }

  String describe() {
    String calls =
        ending.results().stream()
            .map(r -> r.tool() + Json.write(r.args()) + (r.ok() ? "" : "!" + r.error().code().id()))
            .collect(Collectors.joining(" "));
    return "%-4s %-10s exit %d %-5s  %s\n     %s"
        .formatted(
            sample.id(),
            grade,
            ending.exitCode(),
            ending.suggestions().isEmpty() ? "" : "guess",
            sample.text(),
            calls.isEmpty() ? ending.reply().lines().findFirst().orElse("") : calls);
  }
}
