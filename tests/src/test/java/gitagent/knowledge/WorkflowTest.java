package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.host.Exit;
import gitagent.knowledge.schedule.ScheduledAutomation;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkflowTest {
  private static final String SHIP =
      """
      inputs: [message]
      steps:
        - script: lint
        - tool: commit_changes
          args: {message: "${message}"}
      """;
  private Items me;
  private Sandbox box;

  @BeforeEach
  void start(@TempDir Path directory) {
    me = Items.in(directory);
    box = me.box().write("a.txt", "changed\n");
  }

  @Test
  void aWorkflowIsOnePreviewedPlanThatUndoTakesBack() {
    me.accept("workflows/ship.yaml", SHIP, "scripts/lint", "#!/bin/sh\ntest -f a.txt\n");
    String before = box.state();
    assertThat(me.fails(3, "run", "ship")).contains("scripts/lint", "git commit", "outside undo");
    assertThat(box.state()).isEqualTo(before);
    Exit<String> once = Shell.run(box, "y\n", "run", "ship");
    assertThat(once.code()).as(once.err()).isZero();
    assertThat(box.git("log", "-1", "--format=%s")).contains("a.txt");
    me.ok("undo", "--yes");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void itStopsAtTheFirstFailingStepAndShowsItsOutput() {
    me.accept("workflows/ship.yaml", SHIP, "scripts/lint", "printf 'bad %s' indent >&2; exit 7");
    assertThat(me.fails(1, "run", "ship", "message=fix: mend a", "--yes"))
        .contains("exited with 7", "bad indent");
    assertThat(box.git("rev-list", "--count", "HEAD")).isEqualTo("1");
  }

  @Test
  void aStepThatIsAlsoACheckRunsOnce() {
    assertThat(whatLintSaw("{script: lint}, {script: other}", "true")).containsExactly("changed");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"echo later > a.txt", "echo new > b.txt"})
  void aCheckRunsAgainOnWhatALaterStepChanges(String change) {
    assertThat(whatLintSaw("{script: lint}, {script: other}", change))
        .containsExactly("changed", box.git("show", "HEAD:a.txt"));
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(
      strings = {
        "{tool: stage_files, args: {paths: [a.txt]}}",
        "{tool: create_branch, args: {name: fix}}"
      })
  void aStepThatChangesNoFileDoesNotRepeatTheCheck(String step) {
    assertThat(whatLintSaw("{script: lint}, " + step, "true")).containsExactly("changed");
  }

  @Test
  @Tag("slow")
  void aCheckOfWhatIsStagedRunsAgainAfterStaging() {
    me.accept(
        "scripts/lint", "git diff --cached --quiet",
        "policy.yaml", "commit: {checks: [lint]}",
        "workflows/w.yaml",
            "steps: [{script: lint}, {tool: stage_files, args: {paths: [a.txt]}}, {tool: commit_changes}]");
    assertThat(me.fails(1, "run", "w", "--yes")).contains("lint exited with 1");
  }

  @Test
  @Tag("slow")
  void aStepWithOtherArgumentsDoesNotStandForTheCheck() {
    assertThat(whatLintSaw("{script: lint, args: [--quick]}", "true")).hasSize(2);
  }

  @Test
  @Tag("slow")
  void aCheckThatTheWorkflowRunsOnlyAfterTheCommitStillGuardsIt() {
    me.accept(
        "scripts/lint", "exit 1",
        "policy.yaml", "commit: {checks: [lint]}",
        "workflows/w.yaml",
            "steps: [{tool: commit_changes, args: {message: Mend a}}, {script: lint}]");
    assertThat(Shell.run(box, "y\n", "run", "w").err()).contains("lint exited with 1");
    assertThat(box.git("rev-list", "--count", "HEAD")).isEqualTo("1");
  }

  private List<String> whatLintSaw(String steps, String other) {
    me.accept(
        "scripts/lint",
        "cat a.txt >> ../seen",
        "scripts/other",
        other,
        "policy.yaml",
        "commit: {checks: [lint]}",
        "workflows/w.yaml",
        "steps: [" + steps + ", {tool: commit_changes, args: {message: Mend a}}]");
    me.ok("run", "w", "--yes");
    return box.read("../seen").lines().toList();
  }

  @Test
  void anInputIsNeverShellText() {
    me.accept(
        "workflows/w.yaml",
        "inputs: [text]\nsteps:\n  - script: s\n    args: [\"${text}\"]\n",
        "scripts/s",
        "printf '%s|%s' \"$1\" \"$GIT_AGENT_INPUT_TEXT\" > got");
    String text = "a=b; touch x `touch y` $(touch z) ${text} '\"";
    new Items(box.write("sub/f", "").at("sub")).ok("run", "w", "text=" + text, "--yes");
    assertThat(box.read("got")).isEqualTo(text + "|" + text);
    assertThat(box.status()).containsExactly(" M a.txt", "?? got", "?? sub/f");
    assertThat(me.fails(2, "run", "w", "--yes")).contains("needs the input text");
    Driver.script(box).fails(ErrorCode.UNKNOWN_TOOL, "run_script", "name", "s");
  }

  @Test
  void aLeftOutMessageIsGeneratedForAScriptToo() {
    me.accept(
        "workflows/w.yaml",
        "inputs: message\nsteps: [{script: s, args: \"${message}\"}]",
        "scripts/s",
        "echo \"$1\" > ../got");
    me.ok("run", "w", "--yes");
    assertThat(box.read("../got")).contains("a.txt");
  }

  @Test
  void anUnattendedRunDoesOnlyWhatIsGrantedAndNothingDestructive() {
    me.accept(
        "scripts/s", "touch ../ran",
        "workflows/script.yaml", "steps: [{script: s}]",
        "workflows/reset.yaml", "steps: [{tool: force_reset, args: {hash: HEAD}}]",
        "workflows/branch.yaml", "steps: [{tool: create_branch, args: {name: new-year}}]",
        "automations/script.yaml", "{schedule: '* * * * *', workflow: script}",
        "automations/reset.yaml", "{schedule: '* * * * *', workflow: reset}",
        "automations/rare.yaml", "{schedule: '0 0 29 2 *', workflow: branch}",
        "policy.yaml", "permissions: {unattended: [force_reset, create_branch]}");
    String before = box.state();
    assertThat(
            new Items(box.at(box.base)).fails(1, "automations", "run-due", "--force-destructive"))
        .contains("s may not run unattended", "destructive step never runs");
    assertThat(box.state()).isEqualTo(before);
    assertThat(box.exists("../ran")).isFalse();
    assertThat(Json.parse(me.ok("automations", "list", "--json"))).hasSize(3);
  }

  @Test
  void missedTimesMakeOneRunThatOnlyOneProcessGets() {
    me.accept(
        "workflows/w.yaml",
        "steps: [{tool: fetch}]",
        "automations/a.yaml",
        "{schedule: '@hourly', workflow: w}");
    ScheduledAutomation hourly = ScheduledAutomation.all(me.home()).get(0);
    java.time.ZonedDateTime later =
        java.time.ZonedDateTime.now(java.time.ZoneOffset.UTC).plusDays(3);
    assertThat(
            List.of(
                hourly.claim(me.home(), later),
                hourly.claim(me.home(), later),
                hourly.claim(me.home(), later.plusHours(1))))
        .containsExactly(true, false, true);
    java.time.ZonedDateTime setBack = later.minusDays(1).withMinute(2);
    assertThat(List.of(hourly.claim(me.home(), setBack), hourly.claim(me.home(), setBack)))
        .containsExactly(true, false);
  }
}
