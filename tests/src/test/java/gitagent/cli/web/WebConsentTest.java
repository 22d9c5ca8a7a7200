package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebConsentTest {
  @TempDir Path directory;
  private Sandbox box;
  private Served web;

  @BeforeEach
  void serve() {
    box = Sandbox.fixture(directory);
    web = new Served(box);
  }

  @AfterEach
  void stop() throws IOException {
    web.close();
  }

  @Test
  void anApprovedPlanRunsOnceWhateverElseTheAnswerHolds() {
    String id = web.ask("create a branch called topic");
    assertThat(box.branch()).isEqualTo("feature/login");
    Served.Reply reply =
        web.post("/api/answer", "id", id, "answer", "yes", "args", Map.of("name", "other"));
    assertThat(reply.status()).isEqualTo(200);
    assertThat(web.next("ended").path("exit_code").asInt()).isZero();
    assertThat(box.branch()).isEqualTo("topic");
    assertThat(web.answer(id, "yes")).isEqualTo(409);
  }

  @Test
  void aChineseRequestGetsItsPlanAndItsButtonsInChinese() {
    web.post("/api/ask", "text", "放弃 src/app.py 的修改");

    assertThat(web.next("labels").at("/labels/Approve").asText()).isEqualTo("同意");
    JsonNode step = web.next("plan").at("/plan/steps/0");
    assertThat(step.path("description").asText()).isEqualTo("丢弃 src/app.py 的改动");
    assertThat(step.path("risk").asText()).isEqualTo("destructive");
    web.answer(web.next("question").path("id").asText(), "yes");
    assertThat(web.next("question").at("/about/losses/0").asText()).startsWith("src/app.py 的改动");
  }

  @Test
  void aNewRequestWithdrawsThePlanBeforeIt() {
    String before = box.state();
    String old = web.ask("create a branch called first");
    String current = web.ask("create a branch called second");
    assertThat(web.answer(old, "yes")).isEqualTo(409);
    assertThat(web.answer(current, "no")).isEqualTo(200);
    assertThat(web.next("ended").path("exit_code").asInt()).isEqualTo(3);
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aYesIsRefusedOnceHeadHasMoved() {
    String id = web.ask("create a branch called topic");
    box.commit("other.txt", "x\n", "Made elsewhere");
    assertThat(web.answer(id, "yes")).isEqualTo(409);
    assertThat(web.next("plan").path("revised").asBoolean()).isTrue();
    assertThat(box.git("branch", "--list", "topic")).isEmpty();
  }

  @Test
  void aDestructivePlanNeedsASecondAnswerAndDropsNothingNewerThanItShowed() {
    String first = web.ask("discard my changes to src/app.py");
    assertThat(web.answer(first, "always")).isEqualTo(200);
    JsonNode second = web.next("question");
    assertThat(second.at("/about/losses/0").asText()).contains("src/app.py");
    assertThat(web.answer(first, "yes")).isEqualTo(409);

    box.write("src/app.py", "typed since\n");
    assertThat(web.answer(second.path("id").asText(), "yes")).isEqualTo(409);
    assertThat(web.next("plan").path("revised").asBoolean()).isTrue();
    assertThat(box.read("src/app.py")).isEqualTo("typed since\n");
  }

  @Test
  void theJournalOffersUndoWhichAsksLikeAnyChange() {
    String before = box.state();
    web.answer(web.ask("stash"), "yes");
    web.next("ended");
    JsonNode entry = web.get("/api/journal").json().at("/entries/0");
    assertThat(entry.path("undoable").asBoolean()).isTrue();

    web.post("/api/undo", "id", entry.path("request_id"));
    String id = web.next("question").path("id").asText();
    assertThat(box.status()).isEmpty();
    web.answer(id, "yes");
    web.next("ended");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aReplyStreamsBeforeItEndsAndStopEndsIt() throws IOException {
    ModelServer.Answer slow =
        ModelServer.stall(ModelServer.delta(Json.object("content", "Let me see")));
    try (ModelServer model = new ModelServer().serving(box).then(slow);
        Served chat = new Served(box)) {
      chat.post("/api/ask", "text", "what do you make of this project?");
      assertThat(chat.next("text").path("text").asText()).startsWith("Let me");
      assertThat(chat.post("/api/ask", "text", "stash").status()).isEqualTo(409);
      chat.post("/api/stop");
      assertThat(chat.next("ended").path("exit_code").asInt()).isEqualTo(130);
      assertThat(model.requests).hasSize(1);
    }
  }
}
