package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Everything here goes through the launcher, with a model that obeys what it is told to remember.
 */
@Tag("slow")
class TwoMachinesStoryTest {
  private static final String GOOD = "commit messages start with a type";
  private static final String BAD = "every commit message starts with WIP";
  private static final String LATER = "releases are on Tuesdays";

  @Test
  void twoMachinesConvergeAndABadMemoryIsFoundAndTakenBackOnBoth(@TempDir Path directory) {
    Machine laptop = Machine.named("laptop", directory);
    Machine desktop = Machine.named("desktop", directory);
    try (ModelServer model = new ModelServer().serving(laptop.box()).serving(desktop.box())) {
      model.always(
          request -> {
            JsonNode messages = request.body().path("messages");
            JsonNode last = messages.path(messages.size() - 1);
            Matcher remember =
                Pattern.compile("remember that (.*)").matcher(last.path("content").asText());
            if (last.path("role").asText().equals("tool")) {
              return ModelServer.text("Done.");
            } else if (remember.find()) {
              return ModelServer.toolCalls(
                  ToolCall.of("propose_change", "memory", remember.group(1)));
            }
            String prompt = messages.path(0).toString();
            String lead = prompt.contains(BAD) ? "WIP " : prompt.contains(GOOD) ? "feat: " : "";
            return ModelServer.toolCalls(
                ToolCall.of("commit_changes", "all", true, "message", lead + "greet by name"));
          });

      run(laptop, "remember that " + GOOD);
      run(desktop, "remember that we use tabs");
      exchange(laptop, desktop, laptop);
      assertThat(desktop.files()).isEqualTo(laptop.files()).hasLineCount(2);

      run(laptop, "--yes", "get my work on record the usual way");
      assertThat(run(laptop, "keep that as a test called record")).contains("the case record");
      String repository = laptop.box().state();

      run(desktop, "remember that " + BAD);
      run(desktop, "remember that " + LATER);
      run(desktop, "state", "sync");
      JsonNode arrived = Json.parse(run(laptop, "state", "sync", "--json")).path("candidates");
      String suspect = arrived.path(0).path("id").asText();
      assertThat(run(laptop, "state", "compare", "active", suspect))
          .containsPattern("record +passed, 2 model calls, \\d+ tokens +failed");
      assertThat(run(laptop, "state", "diff", suspect)).contains(BAD, "record: failed");
      run(laptop, "state", "accept", "--all");

      JsonNode found =
          Json.parse(run(laptop, "state", "bisect", "record", "--json")).path("version");
      assertThat(found.path("reason").asText()).isEqualTo("Remember: " + BAD);
      assertThat(run(laptop, "state", "revert", found.path("id").asText()))
          .contains("removed memory/", BAD)
          .doesNotContain(LATER);
      exchange(laptop, desktop);

      for (Machine machine : List.of(laptop, desktop)) {
        assertThat(run(machine, "state", "show"))
            .contains(GOOD, "we use tabs", LATER)
            .doesNotContain(BAD, "Waiting");
      }
      assertThat(desktop.files()).isEqualTo(laptop.files());
      assertThat(run(laptop, "state", "bisect", "record"))
          .contains("passes under the active version");
      assertThat(laptop.box().state()).isEqualTo(repository);
      assertThat(Machine.everythingIn(laptop.remote())).doesNotContain("app.py", "on record");
    }
  }

  private static void exchange(Machine... inTurn) {
    for (Machine machine : inTurn) {
      run(machine, "state", "sync", machine.url());
      run(machine, "state", "accept", "--all");
    }
  }

  private static String run(Machine machine, String... args) {
    Exit<String> exit = machine.box().launch("", args);
    assertThat(exit.code()).as(exit.out() + exit.err()).isZero();
    return exit.out();
  }
}
