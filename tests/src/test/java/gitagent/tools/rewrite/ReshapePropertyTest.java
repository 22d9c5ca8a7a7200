package gitagent.tools.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.rehearsal.Dice;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Reorders, splits and absorbs in random stacks, and holds the result against plain git's view of
 * it. A longer run: {@code -Dreshape.stories=300 -Dreshape.seed=1}.
 */
class ReshapePropertyTest {
  private static final List<String> FILES = List.of("plain", "crlf", "dir/no end");

  /** Prints each file's name, permissions and checksum. */
  private static final String FILE_BYTES =
      "find . -name .git -prune -o -type f -print | sort | while read -r f; do ls -l \"$f\" | cut -c1-10; echo \"$f\"; cksum <\"$f\"; done";

  private final Map<String, List<String>> lines = new HashMap<>();
  private final StringBuilder script = new StringBuilder();
  private Dice dice;

  static LongStream seeds() {
    long first = Long.getLong("reshape.seed", 1);
    return LongStream.range(first, first + Integer.getInteger("reshape.stories", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theFinalTreeAndTheUncommittedWorkStayExactlyAsTheyWere(long seed, @TempDir Path directory) {
    dice = new Dice(seed);
    Sandbox box = Sandbox.empty(directory);
    box.sh(story());
    Driver driver = Driver.script(box).level(Consent.Level.WRITES);
    String files = box.sh(FILE_BYTES);

    for (ToolCall call :
        List.of(
            move(),
            ToolCall.of("split_commit", "ref", "HEAD~" + dice.below(4)),
            ToolCall.of("absorb"))) {
      String before = box.sh("git rev-parse HEAD^{tree}; git write-tree");
      String state = box.state();
      RequestReport report = driver.plan(call);
      if (box.repo().operation().isPresent()) {
        Driver.script(box).ok("abort_operation");
      }
      String outcome =
          call.name() + " " + (report.error() == null ? "ok" : report.error().code().id());
      System.out.print(Integer.getInteger("reshape.stories") == null ? "" : outcome + "\n");
      assertThat(outcome)
          .as("%s: %s", call, report.error())
          .matches(".* ok|move_commits (conflicts|not_allowed)|split_commit invalid_arguments");
      assertThat(box.sh(FILE_BYTES)).as(outcome).isEqualTo(files);
      if (report.error() != null) {
        assertThat(box.state()).as(outcome).isEqualTo(state);
      } else if (!call.name().equals("absorb")) {
        assertThat(box.sh("git rev-parse HEAD^{tree}; git write-tree"))
            .as(outcome)
            .isEqualTo(before);
      } else {
        checkAbsorbed(box, before.lines().toList());
      }
      assertThat(box.git("branch", "--contains", "lower")).as(outcome).contains("upper");
      assertThat(box.git("log", "--format=%an %aI", "main..").lines())
          .containsOnly("Alice 2020-02-02T02:02:02+03:00");
    }
  }

  /** HEAD may gain only lines of the work, and lose only lines that the work removed. */
  private static void checkAbsorbed(Sandbox box, List<String> before) {
    boolean staged = !before.get(0).equals(before.get(1));
    assertThat(box.git("write-tree"))
        .isEqualTo(staged ? before.get(1) : box.git("rev-parse", "HEAD^{tree}"));
    String words = " | grep '^[-+]t' | tr -d '\\r' | sort";
    List<String> work =
        box.sh("git diff " + before.get(0) + " " + (staged ? before.get(1) : "") + words)
            .lines()
            .toList();
    assertThat(box.sh("git diff " + before.get(0) + " HEAD" + words).lines()).isSubsetOf(work);
  }

  private ToolCall move() {
    int moved = dice.below(5);
    int mark = (moved + 1 + dice.below(4)) % 5;
    return ToolCall.of(
        "move_commits",
        "refs",
        List.of("HEAD~" + moved),
        dice.pick("before", "after"),
        "HEAD~" + mark);
  }

  private String story() {
    script
        .append("mkdir dir\n")
        .append(dice.oneIn(2) ? "echo 'crlf text eol=crlf' >.gitattributes\n" : "");
    for (String file : FILES) {
      lines.put(file, new ArrayList<>(Stream.generate(dice::token).limit(40).toList()));
      edit(file);
    }
    script.append("git add .; git commit -qm 'Start the files'; git switch -qc lower\n");
    for (int commit = 0; commit < 5; commit++) {
      edit(dice.pick(FILES));
      edit(dice.pick(FILES));
      script.append(
          "git commit -qa --allow-empty --date 2020-02-02T02:02:02+0300 -m 'Write part "
              + commit
              + "'\n");
      script.append(commit == 1 ? "git switch -qc upper\n" : "");
    }
    for (int round = 0; round < 8; round++) {
      edit(dice.pick(FILES));
      script.append(round == 3 && dice.oneIn(2) ? "git add -u\n" : "");
    }
    return script + "echo loose >untracked\n" + (dice.oneIn(3) ? "chmod 700 plain\n" : "");
  }

  private void edit(String file) {
    List<String> text = lines.get(file);
    int at = dice.oneIn(6) ? text.size() - 1 : dice.below(text.size());
    int removed = Math.min(dice.below(3), text.size() - at);
    text.subList(at, at + removed).clear();
    text.addAll(
        at,
        Stream.generate(dice::token)
            .limit(removed == 0 ? 1 + dice.below(4) : dice.below(4))
            .toList());
    String end = file.equals("crlf") ? "\\r\\n" : "\\n";
    script.append(
        "printf '"
            + String.join(end, text)
            + (file.endsWith("end") ? "" : end)
            + "' >'"
            + file
            + "'\n");
  }
}
