package gitagent.tools.raw;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.util.stream.Stream;

/** Calls run_git with a command written as one string, in which "_" stands for a space. */
record RawGit(Sandbox box, Driver driver) {
  RawGit(Sandbox box) {
    this(box, Driver.script(box));
  }

  static ToolCall call(String command) {
    return ToolCall.of(
        "run_git",
        "args",
        Stream.of(command.split(" ", -1)).map(w -> w.replace('_', ' ')).toList());
  }

  Result run(Consent.Level level, String command) {
    return driver.level(level).conversation.call(call(command), driver.channel());
  }

  /** Runs a command that must succeed at exactly this risk, and gives its output. */
  String ok(Risk risk, String command) {
    Result result = run(Consent.Level.EVERYTHING, command);
    assertThat(result.error()).as(command).isNull();
    assertThat(result.risk()).as(command).isEqualTo(risk);
    return result.outcome().body();
  }

  void fails(Consent.Level level, ErrorCode code, String command) {
    Result result = run(level, command);
    assertThat(result.failedWith(code)).as(command + ": " + Json.write(result.toJson())).isTrue();
  }

  /** Runs a change, and checks that undo takes back every byte of it. */
  void undoable(Risk risk, String command) {
    String before = box.state();
    ok(risk, command);
    assertThat(box.state()).as(command).isNotEqualTo(before);
    driver.ok("undo");
    assertThat(box.state()).as(command).isEqualTo(before);
  }

  String losses() {
    return String.join("\n", driver.lastPreview().losses());
  }
}
