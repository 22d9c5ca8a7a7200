package gitagent.loop;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.wording.Language;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutModelTest {
  @TempDir Path temp;

  @Test
  void theStashRoundTripEndsAsItBegan() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();

    assertThat(Driver.person(box).ask("stash, switch to main, come back").exitCode()).isZero();

    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void theRoundTripOnACleanTreeLeavesAnOldStashAlone() {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("git add -A && git commit -qm work");
    String before = box.state();

    assertThat(Driver.person(box).ask("stash, switch to main, come back and restore").exitCode())
        .isZero();

    assertThat(box.state()).isEqualTo(before).contains("older work");
  }

  @Test
  void goBackInAnotherConversationRestoresTheWork() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();
    Driver.person(box).ask("let me look at main");
    assertThat(box.branch()).isEqualTo("main");
    assertThat(box.status()).isEmpty();

    assertThat(Driver.person(box).ask("ok, go back").exitCode()).isZero();

    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aChineseRequestIsDoneAndAnsweredInChinese() {
    Sandbox box = Sandbox.fixture(temp);
    List<String> before = box.status();
    Driver driver = Driver.person(box);

    RequestReport ending = driver.ask("帮我暂存当前工作，切到 main 拉取最新，再切回来恢复");

    assertThat(ending.error()).isNull();
    assertThat(driver.conversation.language()).isEqualTo(Language.CHINESE);
    assertThat(driver.previews).hasSize(1);
    assertThat(box.git("rev-parse", "main")).isEqualTo(box.git("rev-parse", "origin/main"));
    assertThat(box.status()).isEqualTo(before);
    assertThat(Shell.run(box, "", "当前在哪个分支").out()).isEqualTo("当前在 feature/login 分支。\n");
  }

  @Test
  void undoIsAQuestionUntilWeHaveChangedSomething() {
    Sandbox box = Sandbox.fixture(temp);
    String before = box.state();
    Driver driver = Driver.person(box);

    RequestReport unclear = driver.ask("undo");
    assertThat(unclear.exitCode()).isEqualTo(4);
    assertThat(unclear.reply()).contains("Which do you mean");

    driver.ask("commit my changes");
    assertThat(driver.ask("undo that").exitCode()).isZero();
    assertThat(box.state()).isEqualTo(before);
  }
}
