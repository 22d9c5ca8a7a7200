package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebAccessTest {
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
  void everyRouteNeedsThisLaunchsToken() throws IOException {
    try (Served other = new Served(box, web.url.getPort())) {
      assertThat(other.url.getPort()).isGreaterThan(web.url.getPort());
      for (String line : List.of("GET /", "GET /api/status", "GET /api/events", "POST /api/ask")) {
        assertThat(web.send(line, "", web.host()).status()).isEqualTo(403);
        assertThat(web.send(line, "", web.host(), other.bearer()).status()).isEqualTo(403);
      }
    }
    assertThat(web.send("GET /?token=" + web.token, "", web.host()).head())
        .contains("200 OK", "default-src 'none'", "frame-ancestors 'none'");
  }

  @Test
  void anotherHostOrOriginIsRefusedEvenWithTheToken() {
    String status = "GET /api/status";
    String ours = "Origin: http://" + web.url.getAuthority();
    assertThat(web.send(status, "", web.host(), web.bearer(), ours).status()).isEqualTo(200);
    assertThat(
            web.send(status, "", "Host: site.example:" + web.url.getPort(), web.bearer()).status())
        .isEqualTo(403);
    for (String origin : List.of("null", "http://site.example", "http://127.0.0.1")) {
      assertThat(web.send(status, "", web.host(), web.bearer(), "Origin: " + origin).status())
          .isEqualTo(403);
    }
  }

  @Test
  void anotherRepositoryIsRefused() {
    box.sh("git init -q ../other");
    assertThat(web.get("/api/status?repo=" + box.root).status()).isEqualTo(200);
    assertThat(web.get("/api/status?repo=../other").status()).isEqualTo(403);
    assertThat(web.post("/api/ask", "text", "stash", "repo", "../other").status()).isEqualTo(403);
  }

  @Test
  void aDiffShowsNoFileThatIsIgnoredOrOutside() {
    box.write("__pycache__/key", "hidden\n").write("../outside", "hidden\n");
    assertThat(web.get("/api/diff?side=untracked&path=notes.txt").body()).contains("+remember");
    for (String path : List.of("__pycache__/key", "../outside", ".git/config")) {
      assertThat(web.get("/api/diff?side=untracked&path=" + path).body())
          .doesNotContain("hidden", "[core]");
    }
    assertThat(web.get("/../prompts/mcp.md").status()).isEqualTo(404);
  }

  @Test
  void aRequestThatIsTooLargeOrMalformedIsRefusedWithItsCause() {
    assertThat(web.post("/api/ask", "text", "x".repeat(3_000_000)).status()).isEqualTo(413);
    assertThat(web.get("/api/diff?path=" + "x".repeat(9_000)).status()).isEqualTo(414);
    assertThat(web.send("POST /api/ask", "{", web.host(), web.bearer()).status()).isEqualTo(400);
    assertThat(web.post("/api/ask", "text", " ").body()).contains("needs text");
    assertThat(web.post("/api/answer", "id", "x", "answer", "maybe").body())
        .contains("no, yes, always");
    assertThat(web.get("/api/undo").status()).isEqualTo(405);
  }

  @Test
  void aHugeDiffIsCutAndSaysSo() {
    box.write("src/app.py", "line\n".repeat(200_000));
    JsonNode patch = web.get("/api/diff?side=unstaged&path=src/app.py").json();
    assertThat(patch.path("cut").asBoolean()).isTrue();
    assertThat(patch.path("text").asText().length()).isLessThan(300_000);
  }

  @Test
  void theGraphHoldsEveryBranchAndTagButNoStash() {
    JsonNode graph = web.get("/api/graph").json();
    assertThat(graph.path("commits")).hasSize(9);
    assertThat(Json.write(graph.path("labels").path(box.git("rev-parse", "v1.0.0^{}"))))
        .isEqualTo("[\"refs/tags/v1.0.0\"]");
    assertThat(web.get("/api/commit?hash=" + box.git("rev-parse", "HEAD")).body())
        .contains("+def logout");
  }

  @Test
  void aRepositoryWithNoCommitHasAStatusADiffAndAnEmptyGraph() throws IOException {
    Sandbox fresh = Sandbox.empty(directory.resolve("fresh")).write("说明.md", "hi\n");
    fresh.git("add", ".");
    try (Served other = new Served(fresh)) {
      assertThat(other.get("/api/status").body()).contains("说明.md");
      assertThat(other.get("/api/diff?side=staged&path=%E8%AF%B4%E6%98%8E.md").body())
          .contains("+hi");
      assertThat(other.get("/api/graph").body()).contains("\"commits\":[]");
    }
  }
}
