package gitagent.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Guard;
import gitagent.host.Exit;
import gitagent.interpret.Interpretation;
import gitagent.interpret.Interpreter;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuessOfferTest {
  private static final String GUESSED = "jump onto fix/typo for me, would you";

  @TempDir Path temp;

  @Test
  void noFlagOrSettingRunsAGuess() {
    Sandbox box = Sandbox.fixture(temp);
    box.git("config", "agent.autoApprove", "local");
    String before = box.state();
    Exit<String> exit = Shell.run(box, "", "--force-destructive", "--json", GUESSED);
    assertThat(exit.code()).isEqualTo(4);
    assertThat(Json.parse(exit.out()).at("/suggestions/0/calls/0/args/name").asText())
        .isEqualTo("fix/typo");
    assertThat(exit.err())
        .contains("I read this as: switch (fix/typo).", "git switch fix/typo")
        .doesNotContain("--yes");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void alwaysDoesNotCoverAGuessAndAScriptsNextLineIsNoAnswer() {
    Sandbox box = Sandbox.fixture(temp);
    Shell.run(box, "stage notes.txt\na\n" + GUESSED + "\nstage src/app.py\n");
    assertThat(box.branch()).isEqualTo("feature/login");
    assertThat(box.status()).contains("M  src/app.py");
  }

  @Test
  void aYesRunsItAndANoDeclinesIt() {
    Sandbox box = Sandbox.fixture(temp);
    assertThat(Shell.run(box, "n\n", GUESSED).code()).isEqualTo(3);
    assertThat(box.branch()).isEqualTo("feature/login");
    assertThat(Shell.run(box, "y\n", GUESSED).code()).isZero();
    assertThat(box.branch()).isEqualTo("fix/typo");
  }

  @Test
  void aDestructiveGuessStillNamesItsLoss() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();
    Exit<String> exit = Shell.run(box, "y\n", "--yes", "my app.py edits are rubbish, chuck them");
    assertThat(exit.code()).isEqualTo(3);
    assertThat(exit.out()).contains("I read this as", "This would be lost");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aGuessThatOnlyReadsRunsAndSaysHowItWasRead() {
    Exit<String> exit = Shell.run(Sandbox.fixture(temp), "", "who touched utils last");
    assertThat(exit.code()).isZero();
    assertThat(exit.out()).contains("I read this as: show who last changed each line", "Bob");
  }

  @Test
  void aNumberPicksAnotherReadingWhichNeedsItsOwnYes() {
    Sandbox box = Sandbox.fixture(temp);
    Interpreter twoReadings =
        (text, context) ->
            text.equals("2")
                ? new Interpretation.Unclear("?")
                : new Interpretation.Guesses(
                    Stream.of("one", "two")
                        .map(
                            name ->
                                new Interpretation.Guess(
                                    name, List.of(ToolCall.of("create_tag", "name", name))))
                        .toList());
    Driver driver = Driver.person(box);
    Conversation conversation =
        new Conversation(
            box.repo(),
            driver.agent.settings(),
            driver.agent.registry(),
            twoReadings,
            new Guard(List.of()),
            driver.conversation.caller());
    Approver person = mock(Approver.class);
    when(person.offer(any(), anyInt()))
        .thenReturn(new Approver.Choice(true, false, 2), Approver.Choice.NO, Approver.Choice.YES);
    Channel channel = driver.asking(person).channel();

    assertThat(conversation.ask("tag", channel).exitCode()).isEqualTo(3);
    assertThat(box.git("tag")).isEqualTo("v1.0.0");
    assertThat(conversation.ask("2", channel).exitCode()).isZero();
    assertThat(box.git("tag").lines()).containsExactly("two", "v1.0.0");
  }

  @Test
  void howDoIShowsThePlanAndRunsNothing() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();
    Exit<String> exit =
        Shell.run(box, "y\ny\n", "--force-destructive", "how do I undo my last commit?");
    assertThat(exit.code()).isZero();
    assertThat(exit.out()).contains("Plan:", "git reset --soft");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aModelIsToldTheGuessAndDecidesForItself() {
    Sandbox box = Sandbox.fixture(temp);
    try (ModelServer server = new ModelServer().serving(box).says("No.")) {
      assertThat(Shell.run(box, "", "--yes", GUESSED).out()).doesNotContain("I read this as");
      assertThat(server.last().text()).contains("these calls, in order: switch_branch");
    }
    assertThat(box.branch()).isEqualTo("feature/login");
  }
}
