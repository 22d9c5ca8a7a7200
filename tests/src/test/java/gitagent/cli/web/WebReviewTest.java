package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebReviewTest {
  @TempDir Path directory;

  private Sandbox sharing(String path, String text) {
    Sandbox box = Sandbox.fixture(directory).write(".git-agent/" + path, text);
    box.sh("chmod -R +x .git-agent && git add .git-agent && git commit -qm Share");
    return box;
  }

  @Test
  void aHighRiskChangeIsShownWholeNeedsASecondStepAndCanBeRolledBack() throws IOException {
    try (Served web = new Served(sharing("scripts/lint", "#!/bin/sh\necho checked\n"))) {
      JsonNode change = web.get("/api/review").json().at("/candidates/0");
      assertThat(change.path("risk").asText()).isEqualTo("high");
      assertThat(change.at("/groups/0/files/0/diff").asText()).contains("+echo checked");

      JsonNode first =
          web.post("/api/review/accept", "id", change.path("id"), "ticket", "guess").json();
      assertThat(web.get("/api/review").json().path("versions")).isEmpty();
      web.post("/api/review/accept", "id", change.path("id"), "ticket", first.path("ticket"));
      JsonNode version = web.get("/api/review").json().at("/versions/0");
      assertThat(version.path("status").asText()).isEqualTo("active");

      assertThat(web.post("/api/review/rollback", "id", version.path("id")).status())
          .isEqualTo(200);
      assertThat(web.get("/api/review").json().at("/versions/0/groups/0/files/0/action").asText())
          .isEqualTo("removed");

      JsonNode back = web.post("/api/review/rollback", "id", version.path("id")).json();
      assertThat(back.at("/change/groups/0/files/0/diff").asText()).contains("+echo checked");
      assertThat(web.get("/api/review").json().path("versions")).hasSize(2);
      web.post("/api/review/rollback", "id", version.path("id"), "ticket", back.path("ticket"));
      assertThat(web.get("/api/review").json().path("versions")).hasSize(3);
    }
  }

  @Test
  void aMoveIsListedFirstAndOnlyThatListIsConfirmed() throws IOException {
    Sandbox box = Sandbox.empty(directory);
    Shell.run(box, "remember that we like A\nremember that we like B\n");
    try (Served web = new Served(box)) {
      JsonNode first = web.get("/api/review").json().at("/versions/1/id");
      JsonNode shown = web.post("/api/review/preview", "move", "rollback", "id", first).json();
      assertThat(shown.findValuesAsText("words")).containsExactly("we like B");

      Shell.run(box, "", "remember that we like C");
      JsonNode again = web.post("/api/review/confirm", "ticket", shown.path("ticket")).json();
      assertThat(again.path("ok").asBoolean()).isFalse();
      assertThat(again.findValuesAsText("words")).containsExactly("we like B", "we like C");
      assertThat(web.get("/api/review").json().path("versions")).hasSize(3);

      web.post("/api/review/confirm", "ticket", again.path("ticket"));
      assertThat(web.post("/api/review/confirm", "ticket", again.path("ticket")).status())
          .isEqualTo(404);
      web.post("/api/review/rollback", "id", web.get("/api/review").json().at("/versions/0/id"));
      assertThat(Shell.run(box, "", "state", "show").out()).contains("like A", "like B", "like C");
    }
  }

  @Test
  void aRejectedChangeCannotBeAcceptedFromAnOldPage() throws IOException {
    try (Served web = new Served(sharing("memory/language.md", "Write in English.\n"))) {
      JsonNode id = web.get("/api/review").json().at("/candidates/0/id");
      assertThat(web.post("/api/review/reject", "id", id).status()).isEqualTo(200);
      assertThat(web.post("/api/review/accept", "id", id).status()).isEqualTo(404);
      assertThat(web.get("/api/review").json().path("candidates")).isEmpty();
    }
  }

  @Test
  void thePageReadsNoOtherRepository() throws IOException {
    try (Served web = new Served(Sandbox.empty(directory))) {
      web.post("/api/ask", "text", "show repos");
      assertThat(web.next("result").toString()).contains("not_allowed", "locked to one repository");
    }
  }

  @Test
  void theStatusTellsOfAProposalFromElsewhereAndOfItsEnd(@TempDir Path elsewhere)
      throws IOException {
    Sandbox own = Sandbox.fixture(elsewhere);
    try (Served served = new Served(own)) {
      Supplier<String> version =
          () -> served.get("/api/status").json().path("state_version").asText();
      String before = version.get();
      Shell.run(
          own.environment(),
          "",
          "tool",
          "propose_change",
          "{\"memory\": \"Prefer small commits\", \"reason\": \"Seen twice\"}");
      String proposed = version.get();
      String id = served.get("/api/review").json().at("/candidates/0/id").asText();
      assertThat(proposed).isNotEqualTo(before).isEqualTo(version.get());
      served.post("/api/review/reject", "id", id);
      assertThat(version.get()).isNotEqualTo(proposed);
    }
  }
}
