package gitagent.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Forecast;
import gitagent.contract.Preview;
import gitagent.guard.Channel;
import gitagent.guard.Events;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForecastTest {
  @TempDir Path directory;

  /** Runs the calls as one plan, for a front end that wants a forecast. */
  private static Forecast run(Driver driver, ToolCall... calls) {
    List<Preview> previews = new ArrayList<>();
    Events events =
        new Events() {
          @Override
          public boolean wantsForecast() {
            return true;
          }

          @Override
          public void previewed(Preview preview) {
            previews.add(preview);
          }
        };
    RequestReport report =
        driver.conversation.command(
            List.of(calls), "test", "", new Channel(driver.consent, events, driver.cancellation));
    assertThat(report.error()).isNull();
    assertThat(previews).hasSize(1);
    return previews.get(0).forecast();
  }

  private static Forecast run(Sandbox box, ToolCall... calls) {
    return run(Driver.person(box), calls);
  }

  private static ToolCall git(String... args) {
    return ToolCall.of("run_git", "args", List.of(args));
  }

  /** Each row's subject or count, with a star if it is new or leaves, and its labels. */
  private static List<String> rows(Forecast.Sketch sketch) {
    return sketch.rows().stream()
        .map(
            row ->
                (row.only() ? "*" : "")
                    + (row.count() > 1 ? row.count() : row.subject())
                    + row.labels().stream()
                        .map(ref -> ref.replaceFirst("refs/\\w+/", " @"))
                        .collect(Collectors.joining()))
        .toList();
  }

  /** Each diff's name and its changed lines. */
  private static List<String> lines(Forecast.Diffs diffs) {
    return diffs.pieces().stream()
        .map(
            piece ->
                piece.name().replaceFirst("^\\p{XDigit}{7} ", "")
                    + piece.text().lines().filter(line -> line.matches("[+-][^+-].*")).toList())
        .toList();
  }

  @Test
  void onlyAFrontEndThatAsksGetsOne() {
    Sandbox box = Sandbox.empty(directory).commit("f", "a\n", "One");
    Driver driver = Driver.person(box).dryRun();
    driver.call("create_tag", "name", "v1");
    assertThat(driver.lastPreview().forecast()).isNull();
    assertThat(rows(run(driver, ToolCall.of("create_tag", "name", "v1")).after()))
        .containsExactly("One @main @v1");
  }

  @Tag("slow")
  @Test
  void itSpansTheWholePlanWithItsPush() {
    Sandbox box = Sandbox.fixture(directory);
    Forecast forecast =
        run(
            box,
            ToolCall.of("create_branch", "name", "docs"),
            git("commit", "-m", "Explain the login"),
            ToolCall.of("push"));
    assertThat(rows(forecast.before())).containsExactly("wip @feature/login");
    assertThat(rows(forecast.after()))
        .containsExactly("*Explain the login @docs @origin/docs", "wip @feature/login");
    assertThat(forecast.after().head()).isEqualTo(box.git("rev-parse", "origin/docs"));
    assertThat(lines(forecast.committed())).singleElement().asString().contains("+## Login");
    assertThat(forecast.partial()).isFalse();
  }

  @Tag("slow")
  @Test
  void aFirstCommitHasNothingBeforeIt() {
    Forecast forecast =
        run(
            Sandbox.empty(directory).write("f", "a\n"),
            ToolCall.of("commit_changes", "message", "Start the notes"));
    assertThat(forecast.before().rows()).isEmpty();
    assertThat(rows(forecast.after())).containsExactly("*Start the notes @main");
    assertThat(lines(forecast.committed())).containsExactly("[+a]");
  }

  @Tag("slow")
  @Test
  void eachKindOfLossHasItsDiff() {
    Sandbox box = Sandbox.empty(directory).commit("f", "a\n", "One").commit("g", "b\n", "Two");
    box.sh(
        "echo stashed > s; git stash -qu; echo staged > f; git add f; echo edited > f; echo loose > u; echo hidden > .env; mkdir .git/info; echo .env > .git/info/exclude");
    Forecast forecast =
        run(
            box,
            ToolCall.of("force_reset", "hash", "HEAD~1"),
            git("clean", "-fx"),
            ToolCall.of("stash_drop"));
    assertThat(lines(forecast.lost()))
        .satisfiesExactly(
            staged -> assertThat(staged).isEqualTo("f[-a, +staged]"),
            edited -> assertThat(edited).isEqualTo("f[-staged, +edited]"),
            ignored -> assertThat(ignored).isEqualTo(".env[]"),
            untracked -> assertThat(untracked).isEqualTo("u[+loose]"),
            commit -> assertThat(commit).isEqualTo("Two[+b]"),
            stash -> assertThat(stash).endsWith("[+stashed]"));
  }

  @Tag("slow")
  @Test
  void undoAndRewindAreForeseenThoughTheyAreNotRehearsed() {
    Sandbox box = Sandbox.empty(directory).commit("f", "a\n", "One").write("f", "b\n");
    Driver driver = Driver.person(box);
    driver.ok("checkpoint", "name", "start");
    driver.plan(git("commit", "-am", "Change the letter"));
    Forecast undone = run(driver, ToolCall.of("undo"));
    assertThat(rows(undone.before())).containsExactly("*Change the letter @main", "One");
    assertThat(rows(undone.after())).containsExactly("One @main");

    box.write("f", "b\nnewer\n");
    Forecast rewound = run(driver.dryRun(), ToolCall.of("rewind", "to", "start"));
    assertThat(rewound.after().rows()).isEmpty();
    assertThat(lines(rewound.lost())).containsExactly("f[+newer]");
    assertThat(box.read("f")).isEqualTo("b\nnewer\n");
  }

  @Tag("slow")
  @Test
  void aStepThatShowsItsOwnDiffGetsNoSecond() {
    Sandbox box = Sandbox.empty(directory).commit("f", "a\n", "One").write("f", "a\nb\nc\n");
    assertThat(run(box, ToolCall.of("discard_changes", "path", "f", "lines", "2")).lost().pieces())
        .isEmpty();
  }

  @Tag("slow")
  @Test
  void aLongHistoryAndALargeDiffAreShortened() {
    Sandbox box = Sandbox.empty(directory).commit("f", "a\n", "Base");
    box.sh("for i in $(seq 20); do git commit -q --allow-empty -m C$i; done; seq 100000 > f");
    Forecast forecast = run(box, ToolCall.of("force_reset", "hash", "HEAD~20"));
    assertThat(rows(forecast.before()))
        .containsExactly("*C20 @main", "*C19", "*C18", "*17", "Base");
    assertThat(forecast.before().rows().get(3).parents()).containsExactly(forecast.after().head());
    assertThat(forecast.lost().cut()).isTrue();
    assertThat(Json.write(Json.of(forecast)).length()).isBetween(40_000, 64_000);
  }

  @Tag("slow")
  @Test
  void aPlanRunsThoughGitCannotGiveItsDiff() {
    Sandbox box = Sandbox.empty(directory).commit("f", "a\n", "One").write("u", "loose\n");
    box.git("config", "diff.orderFile", "missing");
    Forecast forecast = run(box, ToolCall.of("clean_untracked"));
    assertThat(lines(forecast.lost())).containsExactly("u[]");
    assertThat(box.exists("u")).isFalse();
  }
}
