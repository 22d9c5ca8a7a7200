package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebCommitBoxTest {
  @TempDir Path directory;

  @Tag("slow")
  @Test
  void onlyAMessageThatThePersonWroteIsExemptFromTheRules() throws IOException {
    Sandbox box = Sandbox.empty(directory).write("a", "one\n");
    try (Served web = new Served(box)) {
      assertThat(commit(web, "staged", "person")).isEqualTo(409);
      commit(web, "all", "agent");
      assertThat(web.agreeToAll()).isEqualTo("bad_message");
      commit(web, "all", "person");
      assertThat(web.agreeToAll()).isEmpty();
      assertThat(box.git("log", "--format=%s")).isEqualTo("wip");
      assertThat(commit(web, "amend", "person")).as("an amend of another commit").isEqualTo(409);
    }
  }

  private static int commit(Served web, String take, String author) {
    return web.post(
            "/api/changes/commit",
            "words",
            "Commit",
            "take",
            take,
            "message",
            "wip",
            "author",
            author,
            "head",
            "1234567")
        .status();
  }
}
