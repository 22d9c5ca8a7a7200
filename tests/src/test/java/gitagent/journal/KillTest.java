package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.guard.Consent;
import gitagent.journal.log.JournalPaths;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills the program and its children at a random moment of a change or an undo. {@code
 * -Dundo.kills} sets how often, and {@code -Dundo.seed} the moments, as far as a seed can.
 */
class KillTest {
  private static final List<List<String>> CHANGES =
      List.of(
          List.of("force_reset", "{\"hash\": \"v1.0.0\"}"),
          List.of("rebase_branch", "{\"onto\": \"origin/main\"}"),
          List.of("stash_push", "{}"),
          List.of("commit_changes", "{\"message\": \"Describe the login\", \"all\": true}"),
          List.of("merge_branch", "{\"target\": \"old-experiment\", \"allow_uncommitted\": true}"),
          List.of("discard_changes", "{\"path\": \".\"}"),
          List.of("stash_pop", "{}"));

  @Test
  void nothingIsLostWheneverItDies(@TempDir Path dir) throws Exception {
    int wanted = Integer.getInteger("undo.kills", 2);
    Random random = new Random(Long.getLong("undo.seed", 1));
    Map<String, Integer> moments = new TreeMap<>();
    long[] windows = {200, 200};
    for (int round = 0, kills = 0; kills < wanted; round++) {
      Sandbox box = Sandbox.fixture(dir.resolve("round" + round));
      Driver agent = Driver.script(box);
      List<String> change = CHANGES.get(random.nextInt(CHANGES.size()));
      String start = Rig.state(box);
      int duringUndo = kills % 2;
      if (duringUndo == 1) {
        assertThat(agent.plan(new ToolCall("1", change.get(0), change.get(1))).error()).isNull();
      }
      String before = Rig.state(box);
      long delay = (long) (random.nextDouble() * windows[duringUndo]);
      boolean killed = kill(box, duringUndo == 1 ? List.of("undo", "{}") : change, delay);
      // The window follows the machine's speed, so that kills reach the end of the work too.
      windows[duringUndo] = killed ? windows[duringUndo] * 11 / 10 + 1 : delay / 2 + 1;
      kills += killed ? 1 : 0;

      boolean cutOff = !agent.agent.notices().isEmpty();
      String what = change + (duringUndo == 1 ? ", undo" : "") + " killed after " + delay + " ms";
      agent.level(Consent.Level.WRITES);
      if (cutOff) {
        agent.ok("undo");
        assertThat(Rig.difference(Rig.state(box), before)).as(what).isEmpty();
      }
      if (Timeline.of(box.repo()).hasRequestToUndo()) {
        agent.ok("undo");
      }
      assertThat(Rig.difference(Rig.state(box), start)).as(what).isEmpty();
      box.git("fsck", "--no-dangling");
      if (killed) {
        moments.merge(
            (duringUndo == 1 ? "undo, " : "change, ") + (cutOff ? "part-way" : "before or after"),
            1,
            Integer::sum);
      }
      box.sh("rm -rf \"$(dirname \"$HOME\")\"");
    }
    System.out.println("Survived " + wanted + " kills: " + moments);
  }

  /** Counts the delay from the start of the snapshot. False if the program ended first. */
  private static boolean kill(Sandbox box, List<String> call, long delay) throws Exception {
    Path scratch = new JournalPaths(box.repo().layout()).scratch();
    ProcessBuilder builder =
        new ProcessBuilder(
                Sandbox.launcher(), "tool", call.get(0), call.get(1), "--force-destructive")
            .directory(box.root.toFile())
            .redirectErrorStream(true)
            .redirectOutput(box.base.resolve("output").toFile());
    builder.environment().clear();
    builder.environment().putAll(box.variables);
    Process process = builder.start();
    Path pending = new JournalPaths(box.repo().layout()).pending();
    while (process.isAlive() && !Files.exists(scratch) && !Files.exists(pending)) {
      Thread.sleep(1);
    }
    if (process.waitFor(delay, TimeUnit.MILLISECONDS)) {
      assertThat(process.exitValue()).as(box.read("../../output")).isZero();
      return false;
    }
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.waitFor();
    return true;
  }
}
