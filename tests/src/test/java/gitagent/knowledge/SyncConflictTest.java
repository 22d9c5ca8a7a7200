package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that meet, and changes that are rejected. */
class SyncConflictTest extends TwoMachines {
  @Test
  @Tag("slow")
  void fieldsMergeAndATrueConflictShowsBothUntilEitherAnswerSettlesIt() {
    laptop.learn("policy.yaml", "commit: {convention: plain, max_subject: 72}\n");
    laptop.sync();
    desktop.catchUp();
    laptop.learn("policy.yaml", "commit: {convention: conventional, max_subject: 72}\n");
    desktop.learn("policy.yaml", "commit: {convention: plain, max_subject: 60}\n");
    laptop.sync();
    desktop.sync();
    assertThat(desktop.onlyCandidate().path("conflicts")).isEmpty();
    desktop.catchUp();
    laptop.catchUp();
    assertThat(laptop.items().inForce()).contains("convention: conventional", "max_subject: 60");

    laptop.learn("policy.yaml", "commit: {convention: conventional, max_subject: 50}\n");
    desktop.learn("policy.yaml", "commit: {convention: conventional, max_subject: 40}\n");
    laptop.sync();
    assertThat(desktop.sync().path("sent")).isEmpty();
    String conflict = desktop.onlyCandidate().path("id").asText();
    assertThat(desktop.items().ok("state", "diff", conflict))
        .contains(
            "conflict",
            "-commit: {convention: conventional, max_subject: 40}",
            "+commit: {convention: conventional, max_subject: 50}");
    desktop.items().ok("state", "reject", conflict);
    assertThat(desktop.sync().path("sent")).hasSize(1);
    laptop.catchUp();
    assertThat(laptop.files()).isEqualTo(desktop.files());
    assertThat(laptop.items().inForce()).contains("max_subject: 40");
  }

  @ParameterizedTest
  @ValueSource(strings = {"accept", "reject"})
  @Tag("slow")
  void twoMemoriesThatCannotStandTogetherAreOneConflict(String answer) {
    laptop.learn("memory/tabs.md", "---\ntopic: indent\n---\nTabs.\n");
    desktop.learn("memory/spaces.md", "---\ntopic: indent\n---\nSpaces.\n");
    desktop.learn("memory/english.md", "English.\n");
    laptop.sync();
    assertThat(desktop.sync().path("sent")).hasSize(1);
    JsonNode conflict = desktop.onlyCandidate();
    assertThat(conflict.path("conflicts").toString()).isEqualTo("[\"memory/spaces.md\"]");
    assertThat(conflict.toString()).contains("+Tabs.", "-Spaces.").doesNotContain("English");

    desktop.items().ok("state", answer, conflict.path("id").asText());
    desktop.sync();
    laptop.catchUp();
    assertThat(laptop.files())
        .isEqualTo(desktop.files())
        .contains("english", answer.equals("accept") ? "tabs" : "spaces")
        .hasLineCount(2);
  }

  @Test
  @Tag("slow")
  void whatIsRejectedStaysOnTheOtherMachineAndIsOfferedAgainOnlyOnRequest() {
    laptop.learn("memory/tabs.md", "We use tabs.\n");
    laptop.sync();
    desktop.sync();
    desktop.items().ok("state", "reject", desktop.onlyCandidate().path("id").asText());

    assertThat(desktop.sync().path("warnings").toString()).contains("memory/tabs.md", "--all");
    assertThat(desktop.candidates()).isEmpty();
    assertThat(laptop.sync().path("candidates")).isEmpty();
    assertThat(desktop.sync("--all").path("candidates")).hasSize(1);
  }

  @Test
  @Tag("slow")
  void anEditOverARejectedChangeReachesItsAuthorAsAConflict() {
    laptop.learn("memory/a.md", "One.\n\nTwo.\n");
    laptop.sync();
    desktop.catchUp();
    laptop.learn("memory/a.md", "First.\n\nTwo.\n");
    laptop.sync();
    desktop.items().ok("state", "reject", desktop.sync().at("/candidates/0/id").asText());
    desktop.learn("memory/a.md", "One.\n\nSecond.\n");
    desktop.sync();

    assertThat(laptop.sync().at("/candidates/0/conflicts")).hasSize(1);
    laptop.items().fails(3, "state", "accept", "--all", "--yes");
  }

  @Test
  @Tag("slow")
  void sentencesThatStartAlikeBothStayAndAFileBesideAFolderOfItsNameIsAConflict() {
    String skill = "---\ndescription: K\n---\nK.\n";
    laptop.items().ok("remember that we always run the full integration test suite before pushing");
    desktop
        .items()
        .ok("remember that we always run the full integration test suite before tagging");
    laptop.learn("skills/k/SKILL.md", skill, "skills/k/ref", "A file.\n");
    desktop.learn("skills/k/SKILL.md", skill, "skills/k/ref/x.md", "In a folder.\n");
    laptop.sync();

    assertThat(desktop.sync().path("candidates").findValues("conflicts").toString())
        .isEqualTo("[[], [\"skills/k/ref/x.md\"]]");
    desktop.catchUp();
    laptop.catchUp();
    assertThat(laptop.files()).isEqualTo(desktop.files()).hasLineCount(4);
  }
}
