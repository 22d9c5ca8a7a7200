package gitagent.tools.stash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectInserter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Git reads {@code git stash apply 1234567} as the entry of that number, and not as an id. */
class StashIdOfDigitsTest {
  @TempDir Path directory;
  private Sandbox box;
  private String stash;

  @BeforeEach
  void makeAStashWhoseIdBeginsWithDigits() {
    box = Sandbox.empty(directory).commit("file", "base\n", "First").write("file", "edited\n");
    String commit = box.sh("git cat-file commit $(git stash create); git reset -q --hard");
    String text =
        IntStream.iterate(0, n -> n + 1)
            .mapToObj(n -> commit + " " + n + "\n")
            .filter(candidate -> idOf(candidate).matches("\\d{12}.*"))
            .findFirst()
            .orElseThrow();
    stash = box.write("../commit", text).git("hash-object", "-w", "-t", "commit", "../commit");
  }

  private static String idOf(String commit) {
    try (ObjectInserter.Formatter formatter = new ObjectInserter.Formatter()) {
      return formatter.idFor(Constants.OBJ_COMMIT, commit.getBytes(UTF_8)).name();
    }
  }

  @Test
  void itCanBePoppedFromBetweenTwoOthers() {
    // Git reads a large number as a date, which leads to the oldest entry or to the newest.
    box.write("file", "older\n").git("stash", "-q", "-m", "older");
    box.git("stash", "store", "-m", "digits", stash);
    box.write("file", "newer\n").git("stash", "-q", "-m", "newer");
    Driver.script(box).ok("stash_pop", "stash", "stash@{1}");
    assertThat(box.read("file")).isEqualTo("edited\n");
    assertThat(box.git("stash", "list", "--format=%gs"))
        .isEqualTo("On main: newer\nOn main: older");
  }

  @Test
  void theAdviceAfterItsRescueWorks() {
    String said = Driver.script(box).call("find_lost_work", "rescue", stash).outcome().summary();
    box.sh(said.split("`", -1)[1]);
    assertThat(box.read("file")).isEqualTo("edited\n");
  }
}
