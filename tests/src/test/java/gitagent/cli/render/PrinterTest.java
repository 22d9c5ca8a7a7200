package gitagent.cli.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.text.Json;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class PrinterTest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Printer printer = new Printer(bytes, true);

  @Test
  void onlyLinesInsideAHunkAreColouredAsChanges() {
    printer.block("- a list\n@@ -1 +1 @@\n--- old\n+new\nprose\n+1 for that\n");

    assertThat(bytes.toString(UTF_8).lines())
        .contains("- a list", "\033[31m--- old\033[0m", "\033[32m+new\033[0m", "+1 for that");
  }

  @Test
  void escapedJsonMeansTheSame() {
    String name = "a\033\n" + (char) 0x9b + (char) 0x2066 + "文";

    printer.json(Json.object("name", name));

    String written = bytes.toString(UTF_8);
    assertThat(written).matches("[ -~文]+\n");
    assertThat(Json.parse(written).get("name").asText()).isEqualTo(name);
  }

  @Test
  void aLineStartsAfterAnUnfinishedReply() {
    printer.piece("thinking");
    printer.line("Plan:");

    assertThat(bytes.toString(UTF_8)).isEqualTo("thinking\nPlan:\n");
  }
}
