package gitagent.bench;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.LargeState;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;

/**
 * A whole request with one model call, without any state and with a great deal of it, and a sync.
 */
final class MuchState {
  private static final String REQUEST = "how do things look";

  private MuchState() {}

  static void measure(Path directory) {
    Sandbox none = Sandbox.fixture(directory.resolve("none"));
    Sandbox much = Sandbox.fixture(directory.resolve("much"));
    LargeState.build(much, 1_000, 10_000);
    try (ModelServer server = new ModelServer().serving(none).serving(much)) {
      server.always(
          request ->
              ModelServer.text(
                  Json.write(request.body()).contains("last tuned") ? "Remembered." : "Blank."));
      new Race()
          .add("a request with no state", () -> ask(none, "Blank."))
          .add("with 1,000 memories in 10,000 versions", () -> ask(much, "Remembered."))
          .run(2);
    }
    String remote = directory.resolve("state.git").toString();
    much.git("init", "-q", "--bare", remote);
    much.run(Sandbox.launcher(), "state", "sync", remote);
    new Race()
        .add(
            "a sync of that state with nothing new",
            () ->
                assertThat(much.run(Sandbox.launcher(), "state", "sync")).startsWith("Nothing new"))
        .run(1);
  }

  private static void ask(Sandbox box, String expected) {
    assertThat(box.run(Sandbox.launcher(), "ask", REQUEST)).contains(expected);
  }
}
