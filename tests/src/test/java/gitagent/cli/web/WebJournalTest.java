package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.journal.log.JournalPaths;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebJournalTest {
  @Test
  void thePageSavesWhatChangesOutsideShowsItsDiffAndRewinds(@TempDir Path directory)
      throws IOException, InterruptedException {
    Sandbox box = Sandbox.fixture(directory);
    String before = box.state();
    try (Served web = new Served(box)) {
      web.post("/api/checkpoint", "name", "start");
      web.next("ended");
      box.sh("rm notes.txt");
      JsonNode newest = web.get("/api/journal").json().at("/entries/0");
      for (int i = 0; i < 600 && !newest.path("kind").asText().equals("outside"); i++) {
        Thread.sleep(100);
        newest = web.get("/api/journal").json().at("/entries/0");
      }

      assertThat(newest.at("/dropped/0").asText()).isEqualTo("notes.txt");
      assertThat(
              web.get("/api/journal/diff?id=" + newest.path("id").asText())
                  .json()
                  .path("files")
                  .asText())
          .contains("deleted file", "session expiry");
      web.post("/api/rewind", "to", "start");
      web.answer(web.next("question").path("id").asText(), "yes");
      web.next("ended");
    }
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void goingOnAnywayAgreesToNothingAndServesOnlyUndoAndRedo(@TempDir Path directory)
      throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    Shell.run(box.environment(), "", "tool", "stash_push", "--yes");
    box.write("src/app.py", "newer\n");
    String before = box.state();
    try (Served web = new Served(box)) {
      assertThat(web.post("/api/anyway", "tool", "force_reset").status()).isEqualTo(400);
      web.post("/api/anyway", "tool", "undo");
      web.answer(web.next("question").path("id").asText(), "yes");
      JsonNode second = web.next("question");
      assertThat(second.at("/about/losses").toString()).contains("src/app.py");
      web.answer(second.path("id").asText(), "no");
      web.next("ended");

      // The next undo is stopped again, and its released hint is as it was.
      web.post("/api/undo");
      JsonNode error = web.next("result").path("error");
      assertThat(error.path("hint").asText()).contains("--force-destructive");
      assertThat(error.at("/advice/hint")).isEmpty();
      assertThat(error.at("/advice/ways").findValuesAsText("kind")).containsExactly("anyway");
    }
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void theJournalTellsTheFrontEndsApartAndReadsOlderEntries(@TempDir Path directory)
      throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    Shell.run(box.environment(), "", "checkpoint", "old");
    Path log = new JournalPaths(box.repo().layout()).log();
    Files.writeString(log, Files.readString(log).replace("\"via\":\"terminal\",", ""));
    Shell.run(box.environment(), "", "checkpoint", "typed");
    Shell.run(
        box.environment(), "", "tool", "stage_files", "{\"paths\": [\"notes.txt\"]}", "--yes");
    try (Served web = new Served(box)) {
      web.answer(web.ask("unstage notes.txt"), "yes");
      web.next("ended");
      assertThat(web.get("/api/journal").json().path("entries"))
          .extracting(entry -> entry.path("actor").asText() + " " + entry.path("via").asText())
          .containsExactly("user page", "user script", "user terminal", "user null");
    }
    assertThat(Shell.run(box.environment(), "", "journal").out())
        .contains("user (page)", "user (script)");
  }
}
