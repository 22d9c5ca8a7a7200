package gitagent.tools.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.message.PullRequestTemplate;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescribeBranchTest {
  private final Sandbox box;

  DescribeBranchTest(@TempDir Path directory) {
    box = Sandbox.fixture(directory);
  }

  @Test
  void theCommitsFillTheTemplateAndNoBoxIsTicked() {
    box.write(
        ".github/PULL_REQUEST_TEMPLATE.md",
        """
        \uFEFF<!--
        # What to write
        -->
        ## Type of change
        - [ ] Fix

        ## Summary
        <!-- Say why -->

        ## Testing
        <!-- Say how -->
        """
            .replace("\n", "\r\n"));

    JsonNode request = Driver.script(box).ok("describe_branch");

    assertThat(request.path("title").asText()).isEqualTo("Add login form");
    assertThat(request.path("body").asText())
        .isEqualTo(
            """
            <!--
            # What to write
            -->
            ## Type of change
            - [ ] Fix

            ## Summary

            - Add login form
            - Add login tests
            - wip

            ## Testing
            <!-- Say how -->""");
  }

  @Test
  void aModelIsShownTheTemplateAndKeepsItsOwnFences() {
    box.write(".gitlab/merge_request_templates/Default.md", "## Risks\n");
    ScriptedModel model =
        new ScriptedModel().says("Title: Let people log in\n\n## Risks\n---\n```\nlogin()\n```");

    JsonNode request = Driver.person(box, model).ok("describe_branch", "base", "main");

    assertThat(request.path("title").asText()).isEqualTo("Let people log in");
    assertThat(request.path("body").asText()).isEqualTo("## Risks\n---\n```\nlogin()\n```");
    assertThat(model.lastPrompt()).contains("## Risks", "Add login tests", "def logout");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
  void aTemplateThatIsNotUtf8IsLeftUnused(String encoding) throws IOException {
    Files.write(
        box.repo().root().resolve("pull_request_template.md"),
        (encoding.startsWith("UTF") ? "## Why" : "## Résumé").getBytes(Charset.forName(encoding)));
    PullRequestTemplate template = PullRequestTemplate.find(box.repo(), "main");
    assertThat(template.text()).isEmpty();
    assertThat(template.warnings()).singleElement().asString().contains("not UTF-8");
  }
}
