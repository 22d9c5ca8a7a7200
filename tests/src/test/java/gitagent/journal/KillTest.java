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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills the program and its children at a random moment of a rehearsal, a change or an undo. {@code
 * -Dundo.kills} sets how often, and {@code -Dundo.seed} the moments, as far as a seed can.
 */
@Tag("slow")
class KillTest {
  /** Each is aimed at in turn, since a rehearsal takes far longer than the change that follows. */
  private enum Phase {
    REHEARSAL,
    CHANGE,
    UNDO
  }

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
          List.of("tool", "sync"),
          List.of("tool", "move_commits", "{\"refs\": [\"HEAD~1\"], \"to\": \"old-experiment\"}"),
          List.of("tool", "amend_commit", "{\"ref\": \"HEAD~2\", \"paths\": [\"src/app.py\"]}"),
          List.of("tool", "stash_push", "{\"paths\": [\"README.md\"], \"lines\": \"5\"}"),
          List.of("stash, switch to main, merge old-experiment"),
          List.of("stash, then reword HEAD~2 to \"Add the form\""));
  private static final List<String> UNDO = List.of("tool", "undo");

  @Test
  void nothingIsLostAndNoShadowIsLeftWheneverItDies(@TempDir Path dir) throws Exception {
    int wanted = Integer.getInteger("undo.kills", 3);
    Random random = new Random(Long.getLong("undo.seed", 1));
    Map<String, Integer> moments = new TreeMap<>();
    Map<Phase, Long> windows = new EnumMap<>(Phase.class);
    for (int round = 0, kills = 0; kills < wanted; round++) {
      Sandbox box = Sandbox.fixture(dir.resolve("round" + round));
      // Since git 2.48 a fetch would add this ref, and undo keeps what a fetch has learnt.
      box.git("remote", "set-head", "origin", "main");
      TemporaryDirectory temporary = new TemporaryDirectory(box);
      Driver agent = Driver.script(box).level(Consent.Level.WRITES);
      List<String> change = CHANGES.get(random.nextInt(CHANGES.size()));
      Observation start = Observation.of(box);
      Phase phase = Phase.values()[kills % Phase.values().length];
      if (phase == Phase.UNDO) {
        assertThat(Shell.run(box, "", forced(change)).code()).isZero();
      }
      Observation before = Observation.of(box);
      long window = windows.getOrDefault(phase, 100L);
      long delay = (long) (random.nextDouble() * window);
      boolean killed = kill(box, temporary, phase == Phase.UNDO ? UNDO : change, phase, delay);
      // The window follows the machine's speed, so that kills reach the end of the work too.
      windows.put(phase, killed ? window * 11 / 10 + 1 : delay / 2 + 1);
      kills += killed ? 1 : 0;

      boolean cutOff = !agent.agent.notices().isEmpty();
      String what = change + " killed " + delay + " ms into its " + phase;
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
            phase + (cutOff ? ", left unfinished" : ", before or after the real work"),
            1,
            Integer::sum);
      }
      box.sh("rm -rf \"$(dirname \"$HOME\")\"");
    }
    System.out.println("Survived " + wanted + " kills: " + moments);
  }

  /** Counts the delay from the first sign of the phase. False if the program ended first. */
  private static boolean kill(
      Sandbox box, TemporaryDirectory temporary, List<String> request, Phase phase, long delay)
      throws Exception {
    Process process = temporary.start(forced(request));
    while (process.isAlive()
        && (phase != Phase.REHEARSAL || temporary.shadows().isEmpty())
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
