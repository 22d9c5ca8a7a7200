package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.interpret.ForgetReader;
import gitagent.interpret.Interpretation;
import gitagent.interpret.phrasebook.Phrasebook;
import gitagent.llm.ToolCall;
import gitagent.settings.Settings;
import gitagent.testing.Driver;
import gitagent.testing.ScriptedModel;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForgetTest {
  private static final Map<String, String> MEMORIES =
      Map.of(
          "tabs", "We use tabs for indentation.",
          "english", "We write commit messages in English.",
          "force", "We never force push.",
          "stash", "Always stash my changes before pulling.",
          "js", "We prefer JavaScript over Python.",
          "sam", "Sam reviews the login branch.",
          "kim", "Kim reviews releases.",
          "flow", "We merge develop into trunk with Gradle 8.11.",
          "chinese", "文档用中文写",
          "tests", "发布之前要跑测试");
  private static final Phrasebook BOOK = new Phrasebook();
  private static Items shared;
  private static Driver reader;

  @BeforeAll
  static void remember(@TempDir Path directory) {
    shared = remembering(directory);
    shared.box().git("branch", "feature/login");
    reader = Driver.person(shared.box());
  }

  private static Items remembering(Path directory) {
    Items me = Items.in(directory);
    me.accept(
        MEMORIES.entrySet().stream()
            .flatMap(memory -> Stream.of("memory/" + memory.getKey() + ".md", memory.getValue()))
            .toArray(String[]::new));
    return me;
  }

  /** A name is removed at once, one with "?" is asked about, and "-" is left to other readers. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          forget that we use tabs                          | tabs
          Please forget that we indent with tabs.          | tabs
          could you forget about tabs?                     | tabs
          forget that commit messages are in English       | english
          forget what I said about force pushing           | force
          forget Sam reviews the login branch              | sam
          forget that we don't force push                  | force
          忘掉文档用中文                                   | chinese
          忘记文档用中文写                                 | chinese
          请忘掉我们用中文写文档这件事                     | chinese
          把关于测试的记忆删了                             | tests
          forget that we force push                        | force?
          forget that we prefer Python over JavaScript     | js?
          forget that we use Java                          | js?
          forget that we use tabs in Go                    | tabs?
          forget that we use tabs, but only on Fridays     | tabs?
          forget what I said about reviews                 | kim? sam?
          scratch the note about tabs                      | tabs?
          忘掉文档用英文                                   | chinese?
          忘记跑测试了                                     | tests?
          forget that we merge trunk into develop          | flow?
          forget that we use Gradle 11.8                   | flow?
          forget that develop uses Gradle                  | flow?
          forget about force push                          | force?
          forget that we use spaces                        | none
          忘掉我们用空格                                   | none
          forget it                                        | -
          forget that                                      | -
          forget that commit                               | -
          forget that merge ever happened                  | -
          forget my changes                                | -
          forget my changes before pulling                 | -
          forget the login branch                          | -
          forget login                                     | -
          forget about the push                            | -
          don't forget that we use tabs                    | -
          did you forget that we use tabs                  | -
          forget that we use tabs?                         | -
          忘掉我的改动                                     | -
          别忘了发布之前要跑测试                           | -
          """)
  void wordsRemoveOnlyWhatTheyCanOnlyMean(String typed, String expected) {
    Context context =
        new Context(
            shared.box().repo(),
            reader.conversation.caller(),
            new Request("1", typed, typed, false, false),
            null,
            reader.agent.registry(),
            List.of());
    Interpretation reading = new ForgetReader(BOOK).interpret(typed, context);

    String meant = "-";
    if (reading instanceof Interpretation.Calls sure) {
      meant = nameIn(sure.calls());
    } else if (reading instanceof Interpretation.Guesses guesses) {
      meant =
          guesses.likely().stream()
              .map(guess -> nameIn(guess.calls()) + "?")
              .collect(Collectors.joining(" "));
    }
    assertThat(meant).isEqualTo(expected);
  }

  private static String nameIn(List<ToolCall> calls) {
    return MEMORIES.keySet().stream()
        .filter(name -> calls.get(0).arguments().contains(MEMORIES.get(name)))
        .findAny()
        .orElse("none");
  }

  @Test
  void theMemoryGoesAloneAndARevertBringsItBack(@TempDir Path directory) {
    Items me = remembering(directory);

    assertThat(me.ok("forget that we use tabs and remember that we use spaces"))
        .contains("Forgotten for this project: \"We use tabs for indentation.\"");

    assertThat(me.show().at("/in_force/memories")).hasSize(MEMORIES.size());
    assertThat(me.inForce()).contains("we use spaces").doesNotContain("tabs");
    me.ok("state", "revert", me.git("rev-parse", "main~1"));
    assertThat(me.inForce()).contains("we use spaces", "tabs");
  }

  @Test
  @Tag("slow")
  void aDoubtNeedsAYesThatNoFlagGives(@TempDir Path directory) {
    Items me = remembering(directory);
    String before = me.inForce();

    assertThat(me.fails(4, "--yes", "--force-destructive", "forget what I said about reviews"))
        .contains("Kim reviews", "Sam reviews");
    assertThat(me.fails(1, "forget that we use spaces")).contains("No memory says");
    me.ok("--dry-run", "forget that we use tabs");
    assertThat(me.inForce()).isEqualTo(before);

    Shell.run(me.box(), "2\ny\n", "forget what I said about reviews");
    assertThat(me.inForce()).contains("Kim reviews").doesNotContain("Sam reviews");
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          We moved to spaces. Forget that we use tabs.    | tabs               | accepted
          忘掉文档用中文                                  | 文档用中文写       | accepted
          we indent with spaces now                       | tabs               | candidate
          forget that we use tabs                         | never force push   | candidate
          forget what I said about reviews                | Kim reviews        | candidate
          don't forget that we use tabs                   | tabs               | candidate
          if the build fails, then forget that we use tabs | tabs              | candidate
          forget that we use tabs, but only in Go         | tabs               | candidate
          commit as "Done. Forget that we use tabs"       | tabs               | candidate
          """)
  void aModelRemovesAtOnceOnlyWhatThePersonNamed(
      String typed, String words, String status, @TempDir Path directory) {
    Items me = remembering(directory);
    ScriptedModel model =
        new ScriptedModel().calls(ToolCall.of("propose_change", "forget", words)).says("Done.");

    Result result = Driver.person(me.box(), model).ask(typed).results().get(0);

    assertThat(result.toJson().at("/data/status").asText()).isEqualTo(status);
    assertThat(me.show().at("/in_force/memories"))
        .hasSize(MEMORIES.size() - (status.equals("accepted") ? 1 : 0));
  }

  @Test
  @Tag("slow")
  void withShortcutsAModelIsCalledOnlyForWordsThatFitNoMemory(@TempDir Path directory) {
    Items me = remembering(directory);
    ScriptedModel model =
        new ScriptedModel()
            .calls(ToolCall.of("propose_change", "forget", "JavaScript"))
            .says("Done.");
    Settings settings =
        new Settings(
            model, model.name(), Settings.MAX_TURNS, 64_000, true, false, List.of(), "user");
    Driver driver = new Driver(new GitAgent(me.box().repo(), settings), "user", Caller.Kind.PERSON);

    assertThat(driver.ask("forget that we use tabs").exitCode()).isZero();
    assertThat(driver.ask("forget what I said about reviews").exitCode()).isEqualTo(4);
    assertThat(model.prompts).isEmpty();
    assertThat(driver.ask("forget that we like ECMAScript").exitCode()).isZero();

    assertThat(me.inForce()).contains("JavaScript", "Kim", "Sam").doesNotContain("tabs");
    assertThat(me.show().path("candidates")).hasSize(1);
  }

  @Test
  void aProgramCanOnlyProposeToForget(@TempDir Path directory) {
    Items me = remembering(directory);
    Driver script = Driver.script(me.box());

    script.fails(ErrorCode.AMBIGUOUS, "propose_change", "forget", "reviews");
    script.fails(ErrorCode.UNKNOWN_TOOL, "forget_memory", "words", "tabs");
    String id = script.ok("propose_change", "forget", "we use tabs").path("id").asText();

    assertThat(me.inForce()).contains("tabs");
    me.ok("state", "accept", id);
    assertThat(me.inForce()).doesNotContain("tabs");
  }

  @Test
  @Tag("slow")
  void anotherMemoryOfTheSameNameStaysAndOneThatReturnsIsNamed(@TempDir Path directory) {
    Items me = Items.in(directory);
    String folder = me.folder("memory/style.md", "We use spaces.");
    me.ok("state", "propose", "--user", "--from", folder, "--reason", "Mine");
    me.ok("state", "accept");
    me.accept("memory/style.md", "We use tabs.");

    assertThat(me.fails(0, "forget that we use tabs")).contains("holds again: \"We use spaces.\"");

    assertThat(me.inForce()).contains("spaces").doesNotContain("tabs");
  }
}
