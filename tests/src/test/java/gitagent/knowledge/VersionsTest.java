package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionsTest {
  private Items me;

  @BeforeEach
  void start(@TempDir Path directory) {
    me = Items.in(directory);
  }

  @Test
  void twoProposalsAtOnceBothSurvive() throws Exception {
    String folder = me.folder("memory/one.md", "First.");
    FutureTask<Exit<String>> process =
        new FutureTask<>(
            () -> me.box().launch("", "state", "propose", "--from", folder, "--reason", "r"));
    new Thread(process).start();
    Stream.of("two", "three")
        .parallel()
        .forEach(name -> me.propose("memory/" + name + ".md", name));
    assertThat(process.get().code()).isZero();
    me.show()
        .path("candidates")
        .forEach(candidate -> me.ok("state", "accept", candidate.path("id").asText()));
    assertThat(me.inForce()).contains("First.", "two", "three");
  }

  @Test
  void aConflictBetweenCandidatesGoesBackToReview() {
    String first = me.propose("memory/m.md", "Tabs.");
    String second = me.propose("memory/m.md", "Spaces.");
    me.ok("state", "accept", first);
    assertThat(me.fails(1, "state", "accept", second)).contains("conflict in memory/m.md");
    assertThat(me.inForce()).contains("Tabs.");
    assertThat(me.ok("state", "diff")).contains("-Tabs.", "+Spaces.");
  }

  @Test
  void codeSetsTheRisk() {
    me.accept("policy.yaml", "commit: {max_subject: 60}\n");
    Map<String, String> risks =
        Map.of(
            "commit: {max_subject: 50}",
            "medium",
            "commit: {max_subject: 70}",
            "high",
            "commit: {max_subject: 60}\npermissions: {unattended: [push]}",
            "high");
    risks.forEach(
        (policy, risk) ->
            assertThat(me.ok("state", "diff", me.propose("policy.yaml", policy)))
                .contains("[" + risk + " risk]"));
    me.fails(3, "state", "forget", "policy.yaml", "--yes");
    me.fails(3, "state", "activate", me.propose("scripts/s", "true"));
  }

  @Test
  void aChangeHeldBackStaysOutOfUseUntilItIsActivated() {
    String id = me.propose("memory/held.md", "Held back.");
    me.ok("state", "accept", id, "--no-activate");
    me.ok("remember that we squash before merging");
    assertThat(me.inForce()).contains("squash").doesNotContain("Held back.");
    me.ok("state", "activate", me.show().path("main").asText());
    assertThat(me.inForce()).contains("squash", "Held back.");
    me.ok("state", "activate", id);
    assertThat(me.inForce()).contains("Held back.").doesNotContain("squash");
  }

  @Test
  void eachRollbackGoesFurtherBackAndLeavesOtherProjectsAlone() {
    me.box().sh("git init -q ../other");
    Items other = new Items(me.box().at("../other"));
    me.accept("memory/one.md", "First.");
    me.accept("memory/two.md", "Second.");
    String both = me.show().path("active").asText();
    other.accept("memory/theirs.md", "Elsewhere.");
    me.ok("state", "rollback");
    assertThat(me.inForce()).contains("First.").doesNotContain("Second.", "Elsewhere.");
    me.ok("state", "rollback");
    assertThat(me.inForce()).doesNotContain("First.");
    me.fails(4, "state", "rollback");
    me.ok("state", "rollback", both);
    assertThat(me.inForce()).contains("First.", "Second.");
    assertThat(other.inForce()).contains("Elsewhere.");
  }

  @Test
  void goingBackToAScriptOrALooserRuleNeedsAPersonWhoSawIt() {
    me.accept("scripts/s", "echo first");
    String first = me.show().path("active").asText();
    me.accept("scripts/s", "echo second");
    assertThat(me.fails(3, "state", "rollback", "--yes")).contains("+echo first");
    me.fails(3, "state", "activate", first, "--yes");
    assertThat(Shell.run(me.box(), "y\n", "state", "rollback").code()).isZero();

    me.accept("policy.yaml", "branches: {protected: [main]}");
    me.fails(3, "state", "rollback");
    assertThat(me.inForce()).contains("protected");
    me.ok("state", "rollback", "--force-destructive");
    assertThat(me.inForce()).doesNotContain("protected");
  }

  @Test
  void itemsFollowAMovedCloneAndANewCloneInItsPlaceMustAdoptThem() {
    me.accept(
        "scripts/s",
        "true",
        "workflows/w.yaml",
        "steps: [{script: s}]",
        "automations/a.yaml",
        "{schedule: '@daily', workflow: w}");
    String name = me.box().root.getFileName().toString();
    Sandbox above = me.box().at(me.box().root.getParent());
    above.sh("mv " + name + " moved && git clone -q moved " + name);
    Items moved = new Items(above.at("moved"));

    assertThat(me.ok("automations", "list")).contains("paused");
    moved.ok("run", "w", "--yes");
    assertThat(me.ok("automations", "list")).contains("moved, next");
    me.fails(1, "run", "w", "--yes");

    above.sh("rm -rf moved");
    assertThat(me.ok("state", "show")).contains("state adopt", "moved");
    me.ok("state", "adopt");
    me.fails(3, "state", "accept", "--yes");
    me.ok("state", "accept", "--force-destructive");
    me.ok("run", "w", "--yes");
  }

  @Test
  void aDryRunChangesNoRef() {
    me.accept("memory/one.md", "First.");
    String id = me.propose("memory/two.md", "Second.");
    String refs = me.git("for-each-ref");
    for (String command :
        List.of(
            "state accept",
            "state reject " + id,
            "state rollback",
            "state forget one --purge",
            "remember that we like tabs")) {
      me.ok(("--dry-run " + command).split(" "));
    }
    assertThat(me.git("for-each-ref")).isEqualTo(refs);
  }

  @Test
  void aPurgeLeavesNoTraceInAnyObjectOrProjection() {
    me.accept("memory/keep.md", "Keep this.");
    me.ok("remember that zanzibar is the code name");
    String name = "zanzibar-is-the-code-name";
    Driver pinned = Driver.script(me.box());
    me.ok("state", "reject", me.propose("memory/copy.md", "Not zanzibar after all."));
    me.accept("memory/new.md", "---\nsupersedes: [" + name + "]\n---\nThere is no code name.\n");
    me.propose("memory/waiting.md", "Still waits.");
    me.ok("state", "share");
    me.ok("state", "forget", name);
    assertThat(me.git("log", "-p", "main")).contains("zanzibar");

    me.ok("state", "forget", "memory/" + name + ".md", "--purge");
    assertThat(me.git("cat-file", "--batch-all-objects", "--batch"))
        .contains("Keep this.")
        .doesNotContain("zanzibar");
    assertThat(
            me.box()
                .at(me.home().directory())
                .sh("grep -rl zanzibar . || true; find . -name '*zanzibar*'"))
        .isEmpty();
    assertThat(me.git("fsck", "--strict", "--unreachable")).isEmpty();
    assertThat(Json.write(pinned.ok("recall"))).contains("Keep this.").doesNotContain("zanzibar");
    me.ok("state", "accept");
    assertThat(me.inForce()).contains("Keep this.", "Still waits.");
  }

  @Test
  void aPurgeLeavesOtherItemsAndOtherProjectsAsTheyWereInEveryVersion() {
    Items other = new Items(me.box().at(me.box().base.resolve("other")));
    me.box().git("clone", "-q", ".", other.box().root.toString());
    other.accept("memory/gone.md", "Theirs.", "scripts/s", "echo one");
    me.accept("memory/gone.md", "Ours.", "scripts/s", "echo two");
    me.accept("scripts/s", "echo three");
    String ours =
        me.git("log", "--raw", "--no-abbrev", "--format=", "main")
            .lines()
            .filter(line -> line.endsWith("/gone.md"))
            .findFirst()
            .orElseThrow();
    List<String> rest =
        me.git("log", "--raw", "--no-abbrev", "--format=", "main")
            .lines()
            .filter(line -> !line.equals(ours))
            .toList();

    me.ok("state", "forget", "gone", "--purge");

    assertThat(me.git("log", "--raw", "--no-abbrev", "--format=", "main").lines())
        .hasSize(4)
        .isEqualTo(rest);
    assertThat(other.inForce()).contains("Theirs.");
  }

  @Test
  void aKillDuringActivationLeavesTheOldVersionAndTheNextTryWorks() throws Exception {
    me.accept(
        "memory/m.md",
        "Old.",
        "scripts/s",
        "echo old-script",
        "workflows/w.yaml",
        "steps: [{script: s}]");
    List<String> files =
        new ArrayList<>(List.of("memory/m.md", "New.", "scripts/s", "echo new-script"));
    for (int i = 0; i < 150; i++) {
      files.addAll(List.of("scripts/filler" + i, "true"));
    }
    String id = me.propose(files.toArray(String[]::new));
    ProcessBuilder builder =
        new ProcessBuilder(Sandbox.launcher(), "state", "accept", id, "--force-destructive")
            .directory(me.box().root.toFile());
    builder.environment().clear();
    builder.environment().putAll(me.box().variables);
    Process accept =
        builder
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    while (accept.isAlive() && !Files.exists(me.home().projections().resolve("trees/aside"))) {
      Thread.sleep(1);
    }
    accept.destroyForcibly().waitFor();
    // What a kill one step later leaves.
    Files.writeString(me.home().repository().resolve("refs/heads/active.lock"), "");

    boolean old = me.inForce().contains("Old.");
    assertThat(me.ok("run", "w", "--yes")).contains(old ? "old-script" : "new-script");
    if (old) {
      me.ok("state", "accept", id, "--force-destructive");
    }
    assertThat(me.inForce()).contains("New.");
    assertThat(me.git("rev-list", "--count", "main")).isEqualTo("2");
  }

  @Test
  void projectionsAreRebuiltAndPackedRefsAreRead() throws IOException {
    me.accept("scripts/s", "echo alive", "workflows/w.yaml", "steps: [{script: s}]");
    me.git("gc", "-q");
    PrivateFiles.erase(me.home().projections());
    assertThat(me.ok("run", "w", "--yes")).contains("alive");
  }
}
