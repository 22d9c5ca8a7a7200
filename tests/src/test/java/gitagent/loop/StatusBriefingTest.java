package gitagent.loop;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.interpret.Interpretation;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusBriefingTest {
  @TempDir Path temp;

  @Test
  void itGivesTagsRemotesDistancesAndWhatUndoWouldTakeBack() {
    Sandbox box = Sandbox.fixture(temp);

    assertThat(StatusBriefing.of(box.repo(), new Interpretation.Unclear("")))
        .contains(
            "\"other_branches\":\"main (0 ahead of HEAD, 3 behind), ",
            "old-experiment (1 ahead of HEAD, 5 behind)",
            "\"remotes\":\"origin\"",
            "origin/main (1 ahead of HEAD, 3 behind)",
            "\"to_undo\":\"nothing\"")
        .doesNotContain("origin.git", "can_redo");

    Driver agent = Driver.script(box);
    agent.ok("create_tag", "name", "v1.1.0");
    assertThat(StatusBriefing.of(box.repo(), new Interpretation.Unclear("")))
        .contains("\"v1.1.0, v1.0.0\"", "\"to_undo\":\"create_tag");
    agent.ok("undo");
    assertThat(StatusBriefing.of(box.repo(), new Interpretation.Unclear("")))
        .contains("\"to_undo\":\"nothing\"", "\"can_redo\":true");
  }

  @Test
  void itStaysSmallAmongThousandsOfRefsAndWorksBeforeTheFirstCommit() {
    Sandbox box = Sandbox.empty(temp);
    assertThat(StatusBriefing.of(box.repo(), new Interpretation.Unclear("")))
        .contains("\"branch\":\"main\"");

    box.commit("a", "a", "long ".repeat(2_000));
    String head = box.git("rev-parse", "HEAD");
    box.write(
        "../refs",
        Stream.of("heads/b", "remotes/origin/b", "tags/v")
            .flatMap(
                kind -> IntStream.range(0, 3_000).mapToObj(n -> head + " refs/" + kind + n + "\n"))
            .collect(Collectors.joining()));
    // As files, git would take seconds to write so many refs one by one.
    box.sh(
        box.exists(".git/reftable")
            ? "awk '{print \"create\", $2, $1}' ../refs | git update-ref --stdin"
            : "mv ../refs .git/packed-refs");

    assertThat(StatusBriefing.of(box.repo(), new Interpretation.Unclear("")))
        .contains("and 2995 more", "and 2985 more")
        .hasSizeLessThan(1_500);
  }
}
