package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.tool.Result;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random tool calls and outside edits in random repositories, undone to the start. {@code
 * -Dundo.operations} sets how many changes run, and {@code -Dundo.seed} the first repository.
 */
class UndoPropertyTest {
  private static final int PER_REPOSITORY = 12;

  /** One thing to take back: a request, or else an outside edit with a copy from before it. */
  private record Done(String what, String before, String after, Path copy) {}

  @Test
  void anySequenceIsUndoneToTheStart(@TempDir Path dir) {
    int wanted = Integer.getInteger("undo.operations", 12);
    long first = Long.getLong("undo.seed", 1);
    Map<String, Integer> ran = new TreeMap<>();
    long seed = first;
    for (int left = wanted; left > 0; seed++) {
      RandomWork work = new RandomWork(dir.resolve("seed" + seed), seed);
      List<String> story = new ArrayList<>();
      try {
        left -= play(work, Math.min(left, PER_REPOSITORY), story, ran);
      } catch (AssertionError e) {
        throw new AssertionError(
            "-Dundo.seed=" + seed + "\n" + String.join("\n", story) + "\n" + e.getMessage(), e);
      }
      work.box.sh("rm -rf \"$(dirname \"$HOME\")\"");
    }
    assertThat(ran.values().stream().mapToInt(n -> n).sum()).isEqualTo(wanted);
    System.out.println(
        "Undid " + wanted + " operations in " + (seed - first) + " repositories: " + ran);
  }

  private static int play(RandomWork work, int most, List<String> story, Map<String, Integer> ran) {
    Sandbox box = work.box;
    Driver agent = Driver.script(box);
    Deque<Done> done = new ArrayDeque<>();
    String state = Rig.state(box);
    int count = 0;
    for (int tries = 0; count < most && tries < most * 10; tries++) {
      String before = state;
      if (work.number(5) == 0) {
        Path copy = box.base.resolve("copy" + tries);
        String script = work.outside();
        box.sh("mkdir " + copy + "; cp -pPR . " + copy);
        box.run("sh", "-c", script + "true");
        state = Rig.state(box);
        story.add("outside: " + script.strip());
        done.push(new Done(script, before, state, copy));
        continue;
      }
      ToolCall call = work.call();
      Result result = agent.conversation.call(call, agent.channel());
      story.add(call.name() + " " + call.arguments() + " -> " + result.error());
      assertThat(
              result.failedWith(ErrorCode.INTERNAL) || result.failedWith(ErrorCode.SNAPSHOT_FAILED))
          .isFalse();
      state = Rig.state(box);
      if (result.operation() == null) {
        same(state, before);
      } else if (!state.equals(before)) {
        done.push(new Done(result.operation(), before, state, null));
        ran.merge(call.name(), 1, Integer::sum);
        count++;
      }
    }
    if (work.number(2) == 0 && done.stream().allMatch(step -> step.copy == null)) {
      story.add("gc");
      Rig.prune(box);
    }
    for (Done step : done) {
      story.add("back " + step.what.strip());
      if (step.copy == null) {
        undo(work, step);
      } else {
        box.sh(
            "find . -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +; cp -p "
                + step.copy
                + "/.git/*index* .git;"
                + " rm -rf "
                + step.copy
                + "/.git; cp -pPR "
                + step.copy
                + "/. .");
      }
      same(Rig.state(box), step.before);
    }
    box.sh("git fsck --no-dangling >&2");
    return count;
  }

  /** Sometimes a file is edited first. Undo then either leaves it alone, or stops. */
  private static void undo(RandomWork work, Done step) {
    Sandbox box = work.box;
    Driver careful = Driver.script(box).level(Consent.Level.WRITES);
    Path file = box.root.resolve(work.path());
    if (work.number(4) == 0 && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      String path = box.root.relativize(file).toString();
      String old = box.read(path);
      String edited = Rig.state(box.write(path, "newer"));
      Result result = careful.call("undo", "id", step.what);
      assertThat(box.read(path)).isEqualTo("newer");
      if (result.ok()) {
        box.write(path, old);
        return;
      }
      assertThat(result.error().code()).isEqualTo(ErrorCode.CHANGED_SINCE);
      String forced = Driver.script(box).call("undo", "id", step.what).operation();
      same(Rig.state(box), step.before);
      careful.ok("undo", "id", forced);
      same(Rig.state(box), edited);
      box.write(path, old);
    }
    Result result = careful.call("undo", "id", step.what);
    assertThat(result.error()).isNull();
    String undo = result.operation();
    if (work.number(4) == 0) {
      careful.ok("undo", "id", undo);
      same(Rig.state(box), step.after);
      careful.ok("undo", "id", step.what);
    }
  }

  private static void same(String actual, String expected) {
    assertThat(Rig.difference(exact(actual), exact(expected))).isEmpty();
  }

  /** Status guesses "modified" from a file's cached size. Its bytes and its entry still count. */
  private static String exact(String state) {
    return state.replaceAll("(?m)^ M .*\n", "").replaceAll("(?m)^([MATRC])M ", "$1  ");
  }
}
