package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One of a person's computers: its own HOME and clone of the fixture, beside a shared sync remote.
 */
record Machine(Items items, Sandbox box, Sandbox remote) {
  static final String BRANCH = "git-agent-state-v1";

  static Machine named(String name, Path directory) {
    Sandbox box = Sandbox.fixture(directory.resolve(name));
    Sandbox remote = box.at(box.base.resolveSibling("state.git"));
    box.git("init", "-q", "--bare", "--template=", remote.root.toString());
    return new Machine(new Items(box), box, remote);
  }

  String url() {
    return remote.root.toString();
  }

  JsonNode sync(String... options) {
    return Json.parse(
        items.ok(
            Stream.concat(Stream.of("state", "sync", url(), "--json"), Stream.of(options))
                .toArray(String[]::new)));
  }

  void learn(String... files) {
    items.accept(files);
  }

  void learnEverywhere(String... files) {
    String proposed =
        items.ok(
            "state",
            "propose",
            "--user",
            "--from",
            items.folder(files),
            "--reason",
            "A test",
            "--json");
    items.ok("state", "accept", Json.parse(proposed).path("id").asText(), "--force-destructive");
  }

  List<JsonNode> candidates() {
    return items.show().path("candidates").valueStream().toList();
  }

  JsonNode onlyCandidate() {
    List<JsonNode> all = candidates();
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  /** Syncs, accepts all that arrives, and syncs again to send what that leaves. */
  void catchUp() {
    JsonNode arrived = sync().path("candidates");
    arrived.forEach(
        candidate ->
            items.ok("state", "accept", candidate.path("id").asText(), "--force-destructive"));
    if (!arrived.isEmpty()) {
      sync();
    }
  }

  /** Every accepted file with its content's id, without the project's key. */
  String files() {
    return items.show().path("main").isNull()
        ? ""
        : items.git("ls-tree", "-r", "main").replaceAll("projects/\\w+", "project");
  }

  /** All that a repository's refs reach: messages, names and contents. */
  static String everythingIn(Sandbox repository) {
    return repository.git("log", "--all", "-p", "--text");
  }

  /** Changes the remote with plain git, in a clone whose project folder is {@code $p}. */
  void editRemote(String script) {
    box.at(box.base)
        .sh(
            "rm -rf by-hand; git clone -q -b %s %s by-hand; cd by-hand; p=$(echo projects/*); %s; git push -qf"
                .formatted(BRANCH, url(), script));
  }
}
