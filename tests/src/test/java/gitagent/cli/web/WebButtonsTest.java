package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import gitagent.tools.Toolbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebButtonsTest {
  @TempDir Path directory;

  @Test
  void aButtonReachesOnlyListedToolsAndOnlyThroughAQuestion() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    String before = box.state();
    String unlisted = "run_script";
    assertThat(Toolbox.registry().find(unlisted)).isPresent();
    try (Served web = new Served(box)) {
      for (Object calls :
          List.of(
              List.of(),
              "push",
              List.of("push"),
              List.of(Json.object("tool", "push", "args", 1)),
              List.of(Json.object("tool", unlisted)))) {
        assertThat(web.post("/api/run", "words", "x", "calls", calls).status()).isEqualTo(400);
      }
      web.post(
          "/api/run",
          "words",
          "Tag",
          "calls",
          List.of(Json.object("tool", "create_tag", "args", Json.object("name", "v9"))));
      web.next("question");
      assertThat(box.state()).isEqualTo(before);

      JsonNode news = web.get("/api/news?after=1").json();
      assertThat(news.path("events").findValuesAsText("type")).containsExactly("plan", "question");
      assertThat(web.get("/api/news?after=" + news.path("last")).json().path("events")).isEmpty();
      assertThat(web.get("/api/news?after=x").status()).isEqualTo(400);
    }
  }

  @Test
  void aButtonDoesNoMoreThanItSaid() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.sh("echo n > n; git add -N n; rm n");
    try (Served web = new Served(box)) {
      String head = box.git("rev-parse", "HEAD");
      assertThat(
              web.post(
                      "/api/changes/commit",
                      "words",
                      "Amend the message",
                      "take",
                      "reword",
                      "message",
                      "New",
                      "author",
                      "person",
                      "head",
                      head)
                  .status())
          .isEqualTo(409);

      JsonNode args = Json.object("row", Json.object("side", "unstaged", "path", "n"));
      web.post(
          "/api/run",
          "words",
          "Discard n",
          "calls",
          List.of(Json.object("tool", "discard_changes", "args", args)));
      web.answer(web.next("question").path("id").asText(), "yes");
      web.answer(web.next("question").path("id").asText(), "yes");
      web.next("ended");
    }
    assertThat(box.status()).containsExactly("M  README.md", " M src/app.py", "?? notes.txt");
  }
}
