package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.rehearsal.Observation;
import gitagent.rehearsal.TemporaryDirectory;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills the program and its children at a random moment of a change or an undo. {@code
 * -Dundo.kills} sets how often, and {@code -Dundo.seed} the moments, as far as a seed can.
 */
class KillTest {
  private static final List<List<String>> CHANGES =
      List.of(
          List.of("tool", "force_reset", "{\"hash\": \"v1.0.0\"}"),
          List.of("tool", "rebase_branch", "{\"onto\": \"origin/main\"}"),
          List.of("tool", "stash_push"),
          List.of("tool", "commit_changes", "{\"message\": \"Describe the login\", \"all\": true}"),
          List.of(
              "tool",
              "merge_branch",
              "{\"target\": \"old-experiment\", \"allow_uncommitted\": true}"),
          List.of("tool", "discard_changes", "{\"path\": \".\"}"),
          List.of("tool", "stash_pop"),
          List.of("stash, switch to main, merge old-experiment"),
          List.of("stash, then reword HEAD~2 to \"Add the form\""));
  private static final List<String> UNDO = List.of("tool", "undo");

  @Test
  void nothingIsLostAndNoShadowIsLeftWheneverItDies(@TempDir Path dir) throws Exception {
    int wanted = Integer.getInteger("undo.kills", 2);
    Random random = new Random(Long.getLong("undo.seed", 1));
    Map<String, Integer> moments = new TreeMap<>();
    long[] windows = {200, 200};
    for (int round = 0, kills = 0; kills < wanted; round++) {
      Sandbox box = Sandbox.fixture(dir.resolve("round" + round));
      TemporaryDirectory temporary = new TemporaryDirectory(box);
      Driver agent = Driver.script(box).level(Consent.Level.WRITES);
      List<String> change = CHANGES.get(random.nextInt(CHANGES.size()));
      Observation start = Observation.of(box);
      int duringUndo = kills % 2;
      if (duringUndo == 1) {
        assertThat(Shell.run(box, "", forced(change)).code()).isZero();
      }
      Observation before = Observation.of(box);
      long delay = (long) (random.nextDouble() * windows[duringUndo]);
      boolean killed = kill(box, temporary, duringUndo == 1 ? UNDO : change, delay);
      // The window follows the machine's speed, so that kills reach the end of the work too.
      windows[duringUndo] = killed ? windows[duringUndo] * 11 / 10 + 1 : delay / 2 + 1;
      kills += killed ? 1 : 0;

      boolean cutOff = !agent.agent.notices().isEmpty();
      String what = change + (duringUndo == 1 ? ", undo" : "") + " killed after " + delay + " ms";
      if (cutOff) {
        agent.ok("undo");
        same(box, before, what);
      }
      Result last = agent.call("undo");
      assertThat(last.ok() || last.failedWith(ErrorCode.NOTHING_TO_UNDO))
          .as(what + ": " + last.error())
          .isTrue();
      same(box, start, what);
      box.git("fsck", "--no-dangling");
      if (!temporary.shadows().isEmpty()) {
        // With its children killed too, nothing may be left to clean up until the next rehearsal.
        box.launch("", "--dry-run", "tool", "stash_push");
      }
      assertThat(temporary.shadowsOnceSettled()).as(what).isEmpty();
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

  /** Counts the delay from the first shadow or snapshot. False if the program ended first. */
  private static boolean kill(
      Sandbox box, TemporaryDirectory temporary, List<String> request, long delay)
      throws Exception {
    Process process = temporary.start(forced(request));
    while (process.isAlive()
        && temporary.shadows().isEmpty()
        && !box.exists(".git/git-agent/undo-v1/tmp")
        && !box.exists(".git/git-agent/undo-v1/pending.jsonl")) {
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

  private static String[] forced(List<String> request) {
    return Stream.concat(Stream.of("--force-destructive"), request.stream()).toArray(String[]::new);
  }

  private static void same(Sandbox box, Observation expected, String what) {
    assertThat(Observation.difference(Observation.of(box).facts(), expected.facts()))
        .as(what)
        .isEmpty();
  }
}
