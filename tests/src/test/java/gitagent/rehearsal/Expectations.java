package gitagent.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Preview;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.util.List;

/** What the tests of this package expect of a plan again and again. */
final class Expectations {
  private Expectations() {}

  /** The preview of a plan that would run. */
  static Preview dryRun(Sandbox box, ToolCall... calls) {
    Driver agent = Driver.script(box).dryRun();
    assertThat(Prediction.cause(agent.plan(calls))).isNull();
    return agent.lastPreview();
  }

  /** Even with every consent, the plan fails and changes nothing. Gives the reason. */
  static Failure refused(Sandbox box, ToolCall... calls) {
    Observation before = Observation.of(box);
    RequestReport report = Driver.script(box).plan(calls);
    unchanged(box, before, List.of(calls).toString());
    assertThat(report.changed()).as(report.toJson().toString()).isFalse();
    assertThat(report.error()).as(report.toJson().toString()).isNotNull();
    return Prediction.cause(report);
  }

  /** The plan names a loss, does not run on {@code --yes} alone, and is undone exactly. */
  static void namedAndSaved(Sandbox box, String name, ToolCall... calls) {
    String what = List.of(calls).toString();
    Observation before = Observation.of(box);
    Driver agent = Driver.script(box).level(Consent.Level.WRITES);
    assertThat(Prediction.cause(agent.plan(calls)))
        .as(what)
        .isNotNull()
        .extracting(Failure::code)
        .isEqualTo(ErrorCode.APPROVAL_REQUIRED);
    assertThat(agent.lastPreview().losses()).as(what).anyMatch(words -> words.contains(name));
    unchanged(box, before, what);

    assertThat(agent.level(Consent.Level.EVERYTHING).plan(calls).changed()).as(what).isTrue();
    agent.ok("undo");
    unchanged(box, before, "undoing " + what);
  }

  static void unchanged(Sandbox box, Observation before, String after) {
    assertThat(Observation.difference(Observation.of(box).facts(), before.facts()))
        .as("after " + after)
        .isEmpty();
  }
}
