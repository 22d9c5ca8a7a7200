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
 * @param git takes the set-up repository to where the whole conversation should leave it
 */
record Case(
    String id,
    String text,
    boolean changes,
    String setup,
    List<String> earlier,
    List<List<String>> git) {

  private static final Map<String, String> SETUPS =
      Map.of(
          "",
          ":",
          "conflict",
          """
          git reset -q --hard
          git switch -q main
          printf '[app]\\ndebug = true\\n' > config.ini
          git commit -qam 'Turn debugging on'
          git switch -q feature/login
          printf '[app]\\ndebug = verbose\\n' > config.ini
          git commit -qam 'Debug verbosely'
          ! git merge main
          """,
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
    return Stream.of("/requests.jsonl", "/follow-ups.jsonl", "/phrasings.jsonl", "/held-out.jsonl")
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
        json.path("git").valueStream().map(Case::strings).toList());
  }

  private static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
