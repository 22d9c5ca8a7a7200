package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest {
  private Items me;

  @BeforeEach
  void start(@TempDir Path directory) {
    me = new Items(Sandbox.empty(directory));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          workflows/w.yaml   | steps:~  - tool: push~   bad: [            | workflows/w.yaml, line 3
          workflows/w.yaml   | steps:~  - tool: push~  - tool: nope       | line 3: there is no tool called nope
          workflows/w.yaml   | steps:~  - tool: run_script                | no tool called run_script
          workflows/w.yaml   | steps:~  - script: ../../bin/sh            | no script called ../../bin/sh
          workflows/w.yaml   | steps:~  - tool: push~    args: {forse: 1} | no argument called forse
          workflows/w.yaml   | steps:~  - tool: push~    args: {remote: "${r}"} | line 3: ${r} is not among
          automations/a.yaml | workflow: w~schedule: daily at nine        | automations/a.yaml, line 2
          automations/a.yaml | schedule: "@daily"~workflow: w             | no workflow called w
          policy.yaml        | branches:~  protcted: [main]               | policy.yaml, line 2: protcted
          policy.yaml        | commit: {}~commit: {}                      | line 2: commit is given twice
          policy.yaml        | commit:~  checks: [lint]                   | no script called lint
          memory/m.md        | ---~expires: 01/02/2030~---~Text           | memory/m.md, line 2
          skills/s/SKILL.md  | Just text                                  | front matter
          notes/n.md         | Text                                       | not the path of an item
          """)
  void aFaultIsNamedWithItsFileAndLineAndNothingIsStored(String path, String text, String said) {
    assertThat(me.refused(path, text.replace('~', '\n'))).contains(said);
    assertThat(me.show().path("candidates")).isEmpty();
  }

  @Test
  void aSecretIsRefusedAndNeverStoredOrShown() {
    String password = "Zq8" + "vT2mXw91Lk";
    assertThat(
            me.refused(
                "scripts/s", "#!/bin/sh\ncurl https://bob:" + password + "@host.internal/\n"))
        .contains("scripts/s, line 2")
        .doesNotContain(password);
    assertThat(me.git("cat-file", "--batch-all-objects", "--batch")).isEmpty();
  }

  @Test
  void memoriesMayNotRepeatOrTieOnATopic() {
    me.accept("memory/en.md", "---\ntopic: language\n---\nWrite in English.\n");
    assertThat(me.refused("memory/again.md", "write in  english")).contains("duplicate");
    assertThat(me.refused("memory/de.md", "---\ntopic: Language\n---\nWrite in German.\n"))
        .contains("topic language");
    me.accept("memory/de.md", "---\ntopic: language\nsupersedes: en\n---\nWrite in German.\n");
    assertThat(me.inForce()).contains("German").doesNotContain("English");
    me.accept(
        "memory/fr.md",
        "---\ntopic: language\npriority: high\n---\nWrite in French.\n",
        "memory/old.md",
        "---\nexpires: 2001-01-01\n---\nStale.\n");
    assertThat(me.inForce()).contains("French").doesNotContain("German", "Stale");
  }

  @Test
  void aPathOrLinkThatLeavesTheFolderIsRefused() {
    me.box().write("../private.md", "Private.\n");
    for (String link : List.of("ln -s ../../work/private.md memory/l.md", "ln -s ../work skills")) {
      String folder = me.folder("memory/m.md", "Fine.");
      me.box().at(folder).sh(link);
      assertThat(me.fails(1, "state", "propose", "--from", folder, "--reason", "r"))
          .contains("link that leaves the folder");
    }
    for (String path :
        List.of("../x.md", "scripts/../../x", "/tmp/x", "skills/s/../../../x", "scripts/..")) {
      Driver.script(me.box())
          .fails(ErrorCode.INVALID_STATE, "propose_change", "files", Map.of(path, "x"));
    }
    me.box().sh("ln -s " + me.folder("memory/m.md", "Fine.") + " .git-agent");
    assertThat(me.show().path("team_problem").asText()).contains("it is a link");
  }

  @Test
  void filesSavedOnWindowsWorkLikeCleanOnes() {
    me.accept(
        "scripts/s",
        "\uFEFF#!/bin/sh\r\necho fine\r\n",
        "workflows/w.yml",
        "\uFEFFsteps:\r\n  - script: s\r\n",
        "memory/m.md",
        "\uFEFF---\r\ntopic: t\r\n---\r\n用中文\r\n",
        ".DS_Store",
        "");
    assertThat(me.ok("run", "w", "--yes")).contains("fine");
    assertThat(me.inForce()).contains("\"text\":\"用中文\"");
  }
}
