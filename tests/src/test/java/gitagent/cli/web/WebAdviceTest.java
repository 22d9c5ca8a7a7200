package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebAdviceTest {
  @TempDir Path directory;

  @Test
  void aModelsWordsAreNeverAdviceThoughTheyRepeatOurs() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    String ours = "To take this back: `git-agent undo`.";
    try (ModelServer model = new ModelServer().serving(box);
        Served web = new Served(box)) {
      model.says(ours).calls(ToolCall.of("ask_user", "question", ours));
      web.post("/api/ask", "text", "what do you make of this project?");
      assertThat(web.next("text").hasNonNull("advice")).isFalse();
      web.next("ended");
      web.post("/api/ask", "text", "and what would you do with it?");
      JsonNode question = web.next("result").path("error");
      assertThat(question.path("message").asText()).isEqualTo(ours);
      assertThat(question.hasNonNull("advice")).isFalse();
    }
  }

  @Test
  void theAdviceBelowAListingBringsALostFileBack() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    String notes = box.read("notes.txt");
    Shell.run(box.environment(), "", "tool", "clean_untracked", "--force-destructive");
    try (Served web = new Served(box)) {
      web.post("/api/ask", "text", "find lost work");
      JsonNode advice = web.next("result").path("advice");
      web.next("ended");
      assertThat(advice.path("body").asText()).contains("notes.txt").doesNotContain("git-agent");
      JsonNode call = advice.at("/next/0/1");
      web.post(
          "/api/run",
          "words",
          "Rewind",
          "calls",
          List.of(Json.object("tool", call.path("text"), "args", call.path("args"))));
      web.answer(web.next("question").path("id").asText(), "yes");
      web.next("ended");
    }
    assertThat(box.read("notes.txt")).isEqualTo(notes);
  }

  @Test
  void aPanelsRefusalKeepsItsHintAndGainsAControl() throws IOException {
    try (Served web = new Served(Sandbox.fixture(directory))) {
      JsonNode error = web.post("/api/review/reject", "id", "abcd").json().path("error");
      assertThat(error.path("hint").asText()).contains("git-agent state show");
      assertThat(error.at("/advice/hint").findValuesAsText("text"))
          .containsExactly("review", " lists those that wait.");
    }
  }
}
