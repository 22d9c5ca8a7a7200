package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes long or wide histories with one git process. */
final class MadeHistory {
  private MadeHistory() {}

  /** Adds "Commit 1" and so on to main, in a repository that has no commit yet. */
  static void line(Sandbox box, int count) {
    load(box, IntStream.rangeClosed(1, count).mapToObj(i -> commit("main", "Commit " + i, i)));
  }

  /** Starts that many branches at main, each with one commit. */
  static void fan(Sandbox box, int count) {
    String from = "from " + box.git("rev-parse", "main") + "\n";
    load(
        box,
        IntStream.rangeClosed(1, count).mapToObj(i -> commit("topic" + i, "Topic " + i, i) + from));
  }

  private static String commit(String branch, String subject, int second) {
    return "commit refs/heads/%s\ncommitter Alice <alice@example.com> %d +0000\ndata %d\n%s\n"
        .formatted(branch, 1_700_000_000 + second, subject.length(), subject);
  }

  private static void load(Sandbox box, Stream<String> commits) {
    Exit<String> exit =
        box.attempt(
            commits.collect(Collectors.joining()), List.of("git", "fast-import", "--quiet"));
    assertThat(exit.ok()).as(exit.err()).isTrue();
  }
}
