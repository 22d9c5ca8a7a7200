package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@InChromium
class ModelBrowserTest {
  @TempDir Path directory;

  @Test
  void aReplyStreamsAFailureIsExplainedAndAStallCanBeStopped() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    CountDownLatch seen = new CountDownLatch(1);
    try (ModelServer model = new ModelServer().serving(box);
        Page page = new Page(box)) {
      model.then(
          exchange -> {
            ModelServer.events(piece("The first <b>half</b>")).send(exchange);
            seen.await();
            String rest =
                "data: "
                    + piece(" and the rest.")
                    + "\n\ndata: "
                    + ModelServer.finish("stop", 9)
                    + "\n\ndata: [DONE]\n\n";
            exchange.getResponseBody().write(rest.getBytes(UTF_8));
          });
      page.ask("tell me about this project");
      page.awaitText("#log .reply", "The first <b>half</b>");
      seen.countDown();
      page.awaitText("#log .reply", "The first <b>half</b> and the rest.");
      page.awaitIdle();

      model.then(ModelServer.error(401, "{\"error\":{\"message\":\"no such key\"}}"));
      page.ask("tell me more about it");
      page.awaitText("#log .problem", "wants an API key");
      page.awaitIdle();

      model.then(ModelServer.stall(piece("Let me think")));
      page.ask("and what else is there");
      page.awaitText("#log .reply", "Let me think");
      page.ask("tidy up for me");
      page.awaitText("#toast", "still running");
      page.awaitText("#text", "tidy up for me");
      page.click("#stop");
      page.awaitIdle();

      model.calls(ToolCall.of("stage_files", "paths", List.of("notes.txt"))).says("It is staged.");
      page.click("#send");
      page.approve();
      page.awaitText("#log .reply", "It is staged.");
      assertThat(box.status()).contains("A  notes.txt");
    }
  }

  private static String piece(String text) {
    return ModelServer.delta(Json.object("content", text));
  }
}
