package gitagent.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** A project whose cases a test keeps and runs through the command line. */
record Cases(Sandbox box) {
  static Cases small(Path directory) {
    return new Cases(Sandbox.empty(directory).commit("a.txt", "a\n", "chore: start"));
  }

  String ok(String... args) {
    return exits(0, args);
  }

  String exits(int code, String... args) {
    Exit<String> exit = Shell.run(box, "", args);
    assertThat(exit.code()).as(exit.out() + exit.err()).isEqualTo(code);
    return exit.out() + exit.err();
  }

  JsonNode json(String... args) {
    Exit<String> exit =
        Shell.run(
            box, "", Stream.concat(Stream.of(args), Stream.of("--json")).toArray(String[]::new));
    assertThat(exit.code()).as(exit.out() + exit.err()).isZero();
    return Json.parse(exit.out());
  }

  /** Makes a request and keeps it. */
  void keep(String request, String name) {
    ok("--force-destructive", request);
    ok("state", "keep", name);
  }

  /** The last case's result under a version. */
  JsonNode under(String id) {
    JsonNode cases = json("state", "compare", id, id).path("cases");
    return cases.path(cases.size() - 1).path("results").path(0);
  }

  void passes() {
    JsonNode result = under("active");
    assertThat(result.path("why")).isEmpty();
    assertThat(result.path("passed").asBoolean()).isTrue();
  }

  /** Proposes files, given as paths and texts in turn. */
  String propose(String... files) {
    Sandbox folder = box.at(box.base.resolve("items-" + UUID.randomUUID()));
    for (int i = 0; i < files.length; i += 2) {
      folder.write(files[i], files[i + 1]);
    }
    return json("state", "propose", "--from", folder.root.toString(), "--reason", "Add " + files[0])
        .path("id")
        .asText();
  }

  String accept(String... files) {
    return json("state", "accept", propose(files), "--force-destructive").path("id").asText();
  }

  Sandbox stored(String name) {
    return box.at(new CaseShelf(box.repo()).folder(name).resolve(CaseShelf.REPOSITORY));
  }

  /** Every byte of the repositories and of the home, apart from the cases' results. */
  String bytes() {
    return box.at(box.base)
        .sh("find . -type f ! -name results.json -exec cksum {} + | sort; find . ! -type f | sort");
  }

  /** A model that makes the calls which it finds for the whole prompt, and then finishes. */
  ModelServer model(Function<String, List<ToolCall>> calls) {
    return new ModelServer()
        .serving(box)
        .always(
            request -> {
              JsonNode messages = request.body().path("messages");
              return messages.path(messages.size() - 1).path("role").asText().equals("tool")
                  ? ModelServer.text("Done.")
                  : ModelServer.toolCalls(
                      calls.apply(Json.write(messages)).toArray(ToolCall[]::new));
            });
  }
}
