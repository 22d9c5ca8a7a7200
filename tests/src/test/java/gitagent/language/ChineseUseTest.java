package gitagent.language;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.guard.Consent;
import gitagent.host.Exit;
import gitagent.journal.ContractTest;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.text.wording.Language;
import gitagent.text.wording.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a person really sees in a Chinese conversation. */
class ChineseUseTest {
  private static final Wording CHINESE = new Wording(Language.CHINESE);

  /** Words that the fixture's names and subjects lack, and that hardly a sentence of ours does. */
  private static final Pattern ENGLISH =
      Pattern.compile(
          "(?<![-/\\w])(the|is|are|not|of|your|by|with|from|files?|commits?|lines?|changes)(?![-/.\\w])");

  private static final String CONFLICT =
      """
      git commit -qam ours; git switch -qc theirs main; echo theirs >> README.md
      git commit -qam theirs; git switch -q -
      """;

  @Test
  void aPlanItsQuestionsAndItsOutcomeAreInChinese(@TempDir Path dir) {
    Sandbox box = Sandbox.fixture(dir);

    Exit<String> exit = Shell.run(box, "是\n是\n", "放弃 src/app.py 的修改");

    assertThat(exit.code()).isZero();
    assertThat(exit.out())
        .contains(
            "计划：",
            "丢弃 src/app.py 的改动  [破坏性]",
            "以下内容将会丢失：",
            "确定吗？ [y/N]",
            "已丢弃 src/app.py 的改动。",
            "要撤销，请运行 `git-agent undo`。");
  }

  @Test
  void aLineWithNoLanguageKeepsThatOfTheConversation(@TempDir Path dir) {
    Sandbox box = Sandbox.fixture(dir).write("说明.txt", "text\n");

    String out = Shell.run(box, "暂存 notes.txt\n/undo\nstage 说明.txt\n/undo\n", "--yes").out();

    assertThat(out)
        .containsSubsequence(
            "已把 notes.txt 加入暂存区。", "要撤销，请运行 /undo。", "已撤销 ", "Staged 说明.txt.", "Undid ");
  }

  @Test
  void jsonKeepsItsEnglishButForTheReplyAndTheNotes(@TempDir Path dir) {
    JsonNode json =
        Json.parse(Shell.run(Sandbox.fixture(dir), "", "--json", "--yes", "暂存 notes.txt").out());

    assertThat(json.at("/results/0/summary").asText()).isEqualTo("Staged notes.txt.");
    assertThat(json.path("reply").asText()).isEqualTo("已把 notes.txt 加入暂存区。");
    assertThat(json.at("/notes/0").asText()).startsWith("要撤销");
  }

  @Test
  void aProgramIsToldOfToolsAndAPersonOfWords(@TempDir Path dir) {
    Sandbox box = Sandbox.fixture(dir);
    box.sh(CONFLICT + "! git merge theirs");

    assertThat(Shell.run(box, "", "tool", "continue_operation", "--yes").out())
        .contains("Resolve each with resolve_conflict");
    assertThat(Shell.run(box, "", "continue", "--yes").err())
        .contains("Say \"resolve the conflicts\"")
        .doesNotContain("_");
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("gitagent.journal.ContractTest#samples")
  void noChangingToolLeavesEnglish(ContractTest.Sample sample, @TempDir Path dir) {
    Sandbox box = Sandbox.fixture(dir);
    box.sh(sample.setUp());
    Driver agent = Driver.person(box);
    sample.earlier().forEach(agent::plan);

    assertAllChinese(
        box,
        agent.level(Consent.Level.READS).plan(sample.call()),
        agent.level(Consent.Level.EVERYTHING).plan(sample.call()),
        agent.plan(ToolCall.of("undo")));
  }

  @Tag("slow")
  @Test
  void noReadOrCommonFailureLeavesEnglish(@TempDir Path dir) {
    Sandbox box = Sandbox.fixture(dir);
    Driver agent = Driver.person(box);
    Stream<String> before =
        Stream.of(
            "show status",
            "list branches",
            "show the log",
            "show the diff",
            "show stashes",
            "show the last commit",
            "compare with main",
            "find lost work",
            "undo the merge",
            "redo",
            "abort the merge",
            "merge main",
            "delete old-experiment",
            "create a branch called main",
            "commit as \"wip\"",
            "fetch",
            "prepare a release",
            "checkpoint",
            "undo my last commit");
    List<RequestReport> reports = new ArrayList<>(before.map(agent::ask).toList());
    box.sh(CONFLICT);
    Stream.of(
            "merge theirs and push",
            "show status",
            "show conflicts",
            "continue",
            "skip",
            "switch to main",
            "commit",
            "stash",
            "keep mine",
            "abort")
        .map(agent::ask)
        .forEach(reports::add);
    box.hook("pre-commit", "exit 1").write("new.txt", "text\n");
    reports.add(agent.ask("commit everything as \"Add a text\""));

    assertThat(reports).allMatch(report -> !report.results().isEmpty());
    assertAllChinese(box, reports.toArray(RequestReport[]::new));
  }

  @Test
  void theReplsOwnCommandsFollowTheConversation(@TempDir Path dir) {
    String script =
        "我在哪个分支\n/commit\ne\nGreet\ny\ngit log | head\nn\n!touch new; false\n/journal\n/help\n";

    Exit<String> exit = Shell.run(Sandbox.fixture(dir), script);

    assertThat(exit.out())
        .containsSubsequence(
            "要提交吗？",
            "提交信息：Greet",
            "要在没有保护的情况下运行吗？",
            "要撤销，请输入 /undo。",
            "成功  可撤销",
            "改动：HEAD, 分支 feature/login",
            "撤销上一个请求的改动。",
            "查看状态");
    assertThat(exit.err()).contains("错误：这行命令需要 shell。", "错误：命令的退出码是 1。");
  }

  private static void assertAllChinese(Sandbox box, RequestReport... reports) {
    List<String> subjects =
        new ArrayList<>(
            box.git("log", "--all", "--reflog", "--format=%s")
                .lines()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList());
    List<String> shown =
        Stream.of(reports).flatMap(ChineseUseTest::shown).filter(text -> !text.isBlank()).toList();

    assertThat(shown).isNotEmpty();
    assertThat(shown)
        .filteredOn(
            text -> {
              String ours =
                  subjects.stream()
                      .reduce(text, (rest, subject) -> rest.replace(subject, ""))
                      .replaceAll("`[^`]*`|\"[^\"]*\"|git commit|pre-commit", "");
              return ENGLISH.matcher(ours).find() || (ours.endsWith(".") && !Words.isChinese(ours));
            })
        .isEmpty();
  }

  private static Stream<String> shown(RequestReport report) {
    List<String> messages = new ArrayList<>(report.closing());
    List<String> shown = new ArrayList<>();
    for (Result result : report.results()) {
      messages.addAll(result.warnings());
      if (result.error() != null) {
        messages.addAll(List.of(result.error().getMessage(), result.error().hint()));
      }
      if (result.outcome() != null) {
        messages.add(result.outcome().summary());
        shown.addAll(worded(result.outcome().ownLines()));
      }
      for (Step step : result.preview() == null ? List.<Step>of() : result.preview().steps()) {
        assertThat(CHINESE.step(step.words())).matches(Words::isChinese);
        shown.add(CHINESE.step(step.words()));
        step.losses().forEach(loss -> shown.add(CHINESE.loss(loss.words())));
        shown.addAll(worded(step.ownLines()));
      }
    }
    return Stream.concat(shown.stream(), messages.stream().map(CHINESE::message));
  }

  private static List<String> worded(List<String> lines) {
    return CHINESE.lines(String.join("\n", lines), lines).lines().toList();
  }
}
