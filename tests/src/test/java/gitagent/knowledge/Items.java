package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.knowledge.disk.StateHome;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.UUID;

/** Drives the state commands in a sandbox. */
record Items(Sandbox box) {
  static Items in(Path directory) {
    return new Items(Sandbox.empty(directory).commit("a.txt", "a\n", "chore: start"));
  }

  Exit<String> run(String... args) {
    return Shell.run(box, "", args);
  }

  /** The output of a command that must succeed. */
  String ok(String... args) {
    Exit<String> exit = run(args);
    assertThat(exit.code()).as(exit.out() + exit.err()).isZero();
    return exit.out();
  }

  /** All that a command printed, which must end with this code. */
  String fails(int code, String... args) {
    Exit<String> exit = run(args);
    assertThat(exit.code()).as(exit.out() + exit.err()).isEqualTo(code);
    return exit.out() + exit.err();
  }

  /** A new folder outside the repository, from paths and texts in turn. */
  String folder(String... files) {
    Sandbox folder = box.at(box.base.resolve("items-" + UUID.randomUUID()));
    for (int i = 0; i < files.length; i += 2) {
      folder.write(files[i], files[i + 1]);
    }
    return folder.root.toString();
  }

  String propose(String... files) {
    return Json.parse(
            ok("state", "propose", "--from", folder(files), "--reason", "A test", "--json"))
        .path("id")
        .asText();
  }

  String refused(String... files) {
    return fails(1, "state", "propose", "--from", folder(files), "--reason", "A test");
  }

  void accept(String... files) {
    ok("state", "accept", propose(files), "--force-destructive");
  }

  JsonNode show() {
    return Json.parse(ok("state", "show", "--json"));
  }

  /** What is in force, as JSON text. */
  String inForce() {
    return Json.write(show().path("in_force"));
  }

  StateHome home() {
    return StateHome.of(box.environment());
  }

  /** Plain git on the state repository. */
  String git(String... args) {
    return box.at(home().repository()).git(args);
  }
}
