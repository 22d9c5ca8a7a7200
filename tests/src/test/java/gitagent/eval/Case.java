package gitagent.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A request, with the git commands that give the right end state.
 *
 * @param earlier requests that come first in the same conversation
 * @param labels each takes the set-up repository to where the whole conversation may leave it. A
 *     command that starts with "sh" is a line for the shell
 * @param answer what the reply to a question must contain
 */
record Case(
    String id,
    String text,
    boolean changes,
    String setup,
    List<String> earlier,
    List<List<List<String>>> labels,
    List<String> answer) {

  private static final String DIVERGED =
"""
git reset -q --hard
git switch -q main
printf '[app]\\ndebug = true\\n' > config.ini
git commit -qam 'Turn debugging on'
git switch -q feature/login
printf '[app]\\ndebug = verbose\\n' > config.ini
git commit -qam 'Debug verbosely'
""";
  private static final Map<String, String> SETUPS =
      Map.of(
          "",
          ":",
          "clean",
          "git reset -q --hard; git clean -qfd",
          "on-main",
          "git reset -q --hard; git clean -qfd; git switch -q main",
          "pushed",
          "git push -q -u origin feature/login",
          "bisect",
          "git reset -q --hard; git bisect start HEAD v1.0.0",
          "conflict",
          DIVERGED + "! git merge main",
          "rebase-conflict",
          DIVERGED + "! git rebase main",
          "deleted-branch",
          """
          git reset -q --hard
          git switch -q old-experiment
          git switch -q -
          git branch -D old-experiment
          """,
          "hard-reset",
          "git reset -q --hard HEAD~1");

  static List<Case> all() {
    return Stream.of(
            "/requests.jsonl",
            "/follow-ups.jsonl",
            "/phrasings.jsonl",
            "/more-requests.jsonl",
            "/studied.jsonl",
            "/unseen.jsonl")
        .flatMap(Case::lines)
        .map(Case::parse)
        .toList();
  }

  Sandbox prepare(Path directory) {
    Sandbox box = Sandbox.fixture(directory);
    box.sh(SETUPS.get(setup));
    return box;
  }

  private static Stream<String> lines(String resource) {
    try (InputStream in = Case.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8).lines();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Case parse(String line) {
    JsonNode json = Json.parse(line);
    return new Case(
        json.path("id").asText(),
        json.path("text").asText(),
        json.path("changes_repo").asBoolean(),
        json.path("setup").asText(),
        strings(json.path("earlier")),
        Stream.concat(Stream.of(json.path("git")), json.path("or").valueStream())
            .map(label -> label.valueStream().map(Case::strings).toList())
            .toList(),
        strings(json.path("answer")));
  }

  private static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
