package gitagent.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @TempDir Path directory;

  private Exit<String> doctor(ModelServer.Answer answer) {
    Sandbox box = Sandbox.empty(directory);
    try (ModelServer server = new ModelServer().serving(box).then(answer)) {
      Exit<String> exit = Shell.run(box, "", "doctor");
      assertThat(server.last().body().path("tools")).isNotEmpty();
      return exit;
    }
  }

  private static ModelServer.Answer callAfterReading(int tokens) {
    String call = "{\"tool_calls\":[{\"id\":\"a\",\"function\":{\"name\":\"git_status\"}}]}";
    return ModelServer.events(
        ModelServer.delta(Json.parse(call)), ModelServer.finish("tool_calls", tokens));
  }

  @Test
  void aModelThatCallsAToolPasses() {
    Exit<String> exit = doctor(callAfterReading(7_400));
    assertThat(exit.out()).contains("made a tool call", "Alice").doesNotContain("failed");
    assertThat(exit.code()).isZero();
  }

  @Test
  void aModelThatOnlyTalksFails() {
    Exit<String> exit = doctor(ModelServer.text("I would run git status."));
    assertThat(exit.out()).contains("cannot use tools");
    assertThat(exit.code()).isOne();
  }

  @Test
  void aPromptThatWasCutSilentlyIsRecognised() {
    Exit<String> exit = doctor(callAfterReading(4_096));
    assertThat(exit.out()).contains("too small", "OLLAMA_CONTEXT_LENGTH");
    assertThat(exit.code()).isOne();
  }

  @Test
  void aPromptThatWasRefusedAsTooLongIsRecognised() {
    assertThat(doctor(ModelServer.error(400, "exceed_context_size_error")).out())
        .contains("context is too small");
  }

  @Test
  void worksOutsideARepositoryAndAsJson() {
    Sandbox box = Sandbox.empty(directory).at("..");
    JsonNode report = Json.parse(Shell.run(box, "", "doctor", "--json").out());
    assertThat(report.path("ok").asBoolean()).isTrue();
    assertThat(report.findValuesAsText("name"))
        .containsExactly("java", "git", "repository", "identity", "model");

    box.git("config", "--global", "agent.baseUrl", "ftp://localhost");
    Exit<String> wrong = Shell.run(box, "", "doctor");
    assertThat(wrong.out()).contains("agent.baseUrl does not start with http");
    assertThat(wrong.code()).isEqualTo(2);
    box.git("config", "--global", "agent.baseUrl", "localhost");
    Exit<String> half = Shell.run(box, "", "doctor");
    assertThat(half.out()).contains("GIT_AGENT_MODEL is not set");
    assertThat(half.code()).isEqualTo(2);
  }
}
