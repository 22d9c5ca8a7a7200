package gitagent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gitagent.knowledge.schedule.Crontab;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The crontab program here is a script that keeps its table in the scratch home. */
class CrontabTest {
  private static final String TABLE = "../../home/table";
  private static final String OWN = "# café\n0 1 * * * backup\n";

  private Items me;
  private Sandbox box;
  private Path bin;

  @BeforeEach
  void start(@TempDir Path directory) {
    me = Items.in(directory);
    box = me.box();
    bin = box.root.resolveSibling("bin");
    box.write(
            "../bin/crontab",
            "#!/bin/sh\nif [ \"$1\" = -l ]; then cat \"$HOME/table\"; else cat > \"$HOME/table\"; fi\n")
        .write("../bin/agent", "#!/bin/sh\necho \"$* $TZ $PATH\"\n")
        .write(TABLE, OWN)
        .sh("chmod +x ../bin/*");
    box.variables.put("PATH", bin + ":" + box.variables.get("PATH"));
  }

  @Test
  void installAndUninstallKeepTheRestOfTheCrontab() {
    me.ok("automations", "install");
    me.ok("automations", "install");
    assertThat(box.read(TABLE)).startsWith(OWN).containsOnlyOnce("automations run-due");
    me.ok("automations", "uninstall");
    assertThat(box.read(TABLE)).isEqualTo(OWN);
    box.write("../bin/crontab", "#!/bin/sh\necho 'permission denied' >&2; exit 1\n");
    assertThat(me.fails(1, "automations", "install")).contains("permission denied");
  }

  /** With six folders the line would fit in characters, but not in bytes. */
  @ParameterizedTest
  @ValueSource(ints = {1, 6, 40})
  void theLineFitsAndHandsOnTheWholePath(int folders) throws IOException {
    StringBuilder path = new StringBuilder(bin + ":/usr/bin:/bin");
    for (int i = 0; i < folders; i++) {
      path.append(':').append(Files.createDirectory(bin.resolve("it's 5% " + "长".repeat(40) + i)));
    }
    box.variables.put("PATH", path.toString());
    box.variables.put("TZ", "Asia/Tokyo");
    Crontab crontab = new Crontab(box.environment());
    crontab.install(bin.resolve("agent").toString());

    String line =
        box.read(TABLE).lines().filter(each -> each.startsWith("*/5")).findFirst().orElseThrow();
    assertThat(line.getBytes(UTF_8)).hasSizeLessThan(1000);
    assertThat(line.replace("\\%", "")).doesNotContain("%");
    box.write("../job", line.substring("*/5 * * * * ".length()).replace("\\%", "%"))
        .sh("env -i /bin/sh ../job");
    assertThat(crontab.log())
        .content(UTF_8)
        .isEqualTo("automations run-due Asia/Tokyo " + path + "\n");
    assertThat(crontab.uninstall()).isTrue();
    assertThat(box.read(TABLE)).isEqualTo(OWN);
  }

  @Test
  void aLineThatCannotFitIsRefusedAndTheTableStays() {
    assertThatThrownBy(() -> new Crontab(box.environment()).install("/deep".repeat(200)))
        .hasMessageContaining("do not fit a crontab line");
    assertThat(box.read(TABLE)).isEqualTo(OWN);
  }
}
