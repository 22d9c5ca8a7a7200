package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the README's tour as a reader would, in a shell with the launcher on its PATH. */
@Tag("slow")
class TourTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(sh|console)\n(.*?)```");
  private static final Pattern TYPED = Pattern.compile("(?:tour \\(.*?\\)>|.*\\[y/N]) (.+)");

  @Test
  void everyStepSucceedsAndPrintsWhatTheReadmeShows(@TempDir Path directory) throws IOException {
    Tour tour = Tour.in(Files.readString(Path.of("../README.md")));
    Sandbox box = Sandbox.empty(directory).at("..");
    box.variables.put(
        "PATH", Path.of(Sandbox.launcher()).getParent() + ":" + box.variables.get("PATH"));

    Exit<String> exit = box.attempt("", List.of("sh", "-ec", "exec 2>&1\n" + tour.script()));

    assertThat(exit.code()).as(exit.out()).isZero();
    // A conversation exits 0 however its requests ended, and every failure comes with a hint.
    assertThat(exit.out()).doesNotContain("error:", "hint:");
    assertThat(comparable(exit.out().lines().toList()))
        .containsSubsequence(comparable(tour.shown()));
    Sandbox after = box.at("tour");
    assertThat(after.git("log", "--format=%s", "main..goodbye")).isEqualTo("Say goodbye");
    assertThat(after.read("hello.py")).endsWith("# An hour of work\n");
  }

  /** Hashes differ in each run, and the README keeps no spaces at the end of a line. */
  private static List<String> comparable(List<String> lines) {
    return lines.stream()
        .map(line -> line.stripTrailing().replaceAll("\\b[0-9a-f]{7,}\\b", "HASH"))
        .toList();
  }

  /** All that the reader types, as one script, and the lines that they are told to expect. */
  private record Tour(String script, List<String> shown) {
    static Tour in(String readme) {
      int start = readme.indexOf("## A ten-minute tour");
      Matcher block = BLOCK.matcher(readme.substring(start, readme.indexOf("\n## ", start)));
      List<String> script = new ArrayList<>();
      List<String> shown = new ArrayList<>();
      while (block.find()) {
        if (block.group(1).equals("sh")) {
          script.add(block.group(2));
          continue;
        }
        for (String line : block.group(2).lines().toList()) {
          if (line.startsWith("$ ")) {
            script.add(line.substring(2) + " <<'TYPED'");
            script.add("TYPED");
            continue;
          }
          shown.add(line);
          Matcher typed = TYPED.matcher(line);
          if (typed.matches()) {
            // Requests and answers are the input of the latest command, even in a later block.
            script.add(script.size() - 1, typed.group(1));
          }
        }
      }
      return new Tour(String.join("\n", script), shown);
    }
  }
}
