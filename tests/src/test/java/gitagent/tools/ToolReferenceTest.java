package gitagent.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ToolReferenceTest {
  private static final Path PAGE = Path.of("../docs/tools.md");
  private static final String MARK = "<!-- Generated from the registry below this line. -->\n";

  @Test
  void theReferenceMatchesTheRegistry() throws IOException {
    String page = Files.readString(PAGE);
    String wanted =
        page.substring(0, page.indexOf(MARK))
            + MARK
            + Toolbox.registry().listed().stream()
                .map(ToolReferenceTest::section)
                .collect(Collectors.joining());
    if (Boolean.getBoolean("gitagent.writeDocs")) {
      Files.writeString(PAGE, wanted);
    }

    assertThat(Files.readString(PAGE))
        .as("run `mvn verify -Dgitagent.writeDocs=true` to rewrite docs/tools.md")
        .isEqualTo(wanted);
  }

  private static String section(Spec<?> spec) {
    String risk =
        spec.usual().id()
            + (spec.has(Spec.Trait.CAN_DESTROY) ? ", or destructive when it drops something" : "");
    StringBuilder text =
        new StringBuilder(
            "\n### " + spec.name() + "\n\n" + spec.description() + " Risk: " + risk + ".\n");
    JsonNode schema = spec.schema();
    if (!schema.path("properties").isEmpty()) {
      text.append('\n');
    }
    for (Map.Entry<String, JsonNode> field : schema.path("properties").properties()) {
      JsonNode about = field.getValue();
      boolean required =
          schema
              .path("required")
              .valueStream()
              .anyMatch(name -> name.asText().equals(field.getKey()));
      String type =
          about.has("enum")
              ? about
                  .path("enum")
                  .valueStream()
                  .map(value -> "`" + value.asText() + "`")
                  .collect(Collectors.joining(" or "))
              : about.path("type").asText();
      text.append("- `" + field.getKey() + "` (" + type + (required ? ", required)" : ")"))
          .append(about.has("description") ? ": " + about.path("description").asText() : "")
          .append('\n');
    }
    return text.toString();
  }
}
