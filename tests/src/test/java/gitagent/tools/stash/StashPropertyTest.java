package gitagent.tools.stash;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StashPropertyTest {
  private static final List<String> FILES =
      List.of("a", "b c", "d/x", "d/e/y", "新", "d/new", "n/z", "d/e");
  private static final List<String> EDITS =
      List.of(
          "mkdir -p \"$(dirname \"$f\")\"; echo $n >> \"$f\"",
          "mkdir -p \"$(dirname \"$f\")\"; printf '%s\\r\\n' $n >> \"$f\"",
          "rm -rf \"$f\"; echo $n > \"$f\"",
          "rm -rf \"$f\"",
          "rm -rf \"$f\"; ln -s nowhere$n/x \"$f\"",
          "test -f \"$f\"; chmod 700 \"$f\"",
          "git add -A -- \"$f\"",
          "git add -A",
          "git add -N -- \"$f\"",
          "git rm -rqf --cached -- \"$f\"",
          "git restore --source=HEAD -- \"$f\"");

  static IntStream seeds() {
    return IntStream.of(0, 1, 2, 3, 13, 26);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyWorkSurvivesAPushAndAPop(int seed, @TempDir Path directory) {
    Random random = new Random(seed * 7919L);
    StringBuilder script =
        new StringBuilder(
            "mkdir -p d/e; for f in a 'b c' d/x d/e/y; do seq 5 > \"$f\"; done; git add .; git commit -qm start\n");
    for (int n = 0; n < 12; n++) {
      script.append(
          "f='%s'; n=%d; { %s; } || :\n".formatted(pick(FILES, random), n, pick(EDITS, random)));
    }
    Sandbox box = Sandbox.empty(directory);
    box.sh(script + "touch d.keep");
    String before = withoutDirectories(box.state());
    Driver driver = Driver.script(box);
    driver.ok("stash_push", "paths", random.nextInt(3) == 0 && box.exists("d") ? "d" : ".");
    driver.ok("stash_pop");
    assertThat(withoutDirectories(box.state())).as("%s", script).isEqualTo(before);
  }

  /** Git makes and removes directories as their files come and go. */
  private static String withoutDirectories(String state) {
    return state.replaceAll("\n.* directory", "");
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
