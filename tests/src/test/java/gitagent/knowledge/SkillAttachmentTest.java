package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkillAttachmentTest {
  private static final String SKILL = "---\ndescription: How to draw\n---\nSee the picture.\n";

  @Test
  void aTeamsSkillWithPicturesIsListedAcceptedAndSharedByteForByte(@TempDir Path directory)
      throws IOException {
    Items me = Items.in(directory);
    Sandbox box =
        me.box()
            .write(".git-agent/skills/draw/SKILL.md", SKILL)
            .write(".git-agent/skills/draw/assets/notes (old).md", "Old.\n");
    byte[] picture = new byte[300_000];
    new Random(1).nextBytes(picture);
    Path file = box.root.resolve(".git-agent/skills/draw/assets/a@2x.png");
    Files.write(file, picture);

    assertThat(me.ok("state", "diff"))
        .contains("added skills/draw/assets/a@2x.png", "not shown as text: 292 KB", "+Old.")
        .hasSizeLessThan(2000);
    me.ok("state", "accept");

    assertThat(me.ok("tool", "recall", "{\"skill\": \"draw\"}")).contains("See the picture.");
    assertThat(me.fails(1, "tool", "recall", "{\"skill\": \"draw/assets/a@2x.png\"}"))
        .contains("is binary");

    box.sh("rm -r .git-agent");
    me.ok("state", "share");
    assertThat(file).hasBinaryContent(picture);
  }

  @Test
  void onlyAFileBesideASkillMayBeBinary(@TempDir Path directory) {
    Items me = Items.in(directory);
    assertThat(me.refused("scripts/tool", "a\0b")).contains("scripts/tool", "not UTF-8 text");
    assertThat(me.refused("skills/draw/SKILL.md", SKILL + "\0"))
        .contains("SKILL.md", "not UTF-8 text");
    assertThat(me.refused("skills/draw/SKILL.md", SKILL, "skills/draw/big", "x".repeat(9 << 20)))
        .contains("at most 8 MB");
  }
}
