package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConflictsApiTest {
  @TempDir Path directory;

  private static JsonNode view(Served server, String path) {
    return server.get("/api/conflict?path=" + path).json();
  }

  private static void resolve(Served server, JsonNode view, JsonNode how) {
    ObjectNode args =
        Json.object("path", view.path("path"), "seen", view.path("version"))
            .setAll((ObjectNode) how);
    server.post(
        "/api/run",
        "words",
        "resolve",
        "calls",
        List.of(Json.object("tool", "resolve_conflict", "args", args)));
  }

  private static JsonNode typed(String content) {
    return Json.object("choices", List.of(Json.object("conflict", 1, "content", content)));
  }

  private static void approve(Served server) {
    server.answer(server.next("question").path("id").asText(), "yes");
    assertThat(server.next("ended").path("exit_code").asInt()).isZero();
  }

  private static String refusal(Served server) {
    return server.next("result").at("/error/code").asText();
  }

  @Test
  void aTextIsRefusedIfTheFileChangedAfterItWasShown() throws IOException {
    Sandbox box = Conflicted.file(directory, "a\n", "mine\n", "theirs\n");
    try (Served server = new Served(box)) {
      JsonNode shown = view(server, "f");
      String edited = box.read("f").replace("mine", "mine, edited");
      box.write("f", edited);
      resolve(server, shown, typed("typed\n"));
      assertThat(refusal(server)).isEqualTo("changed_since");
      assertThat(box.read("f")).isEqualTo(edited);
    }
  }

  static Stream<Arguments> typedTexts() {
    String token = "ghp_" + "a1B2c3D4e5".repeat(3) + "f6G7h8";
    return Stream.of(
        Arguments.of("a\r\nb\n", "m\r\nn\n", "t\r\nu\n", "m\nx\nu\ny\n", "m\r\nx\r\nu\ny\n"),
        Arguments.of("top\na", "top\nm", "top\nt", "m\nt\n", "top\nm\nt"),
        Arguments.of(
            "\\357\\273\\277a\n", "\\357\\273\\277m\n", "\\357\\273\\277t\n", "x\n", "\uFEFFx\n"),
        Arguments.of("top\na\n", "top\nm\n", "top\nt\n", "", "top\n"),
        Arguments.of("a\n", "token = " + token + "\n", "t\n", "x\n", "x\n"));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("typedTexts")
  void aTypedTextKeepsWhatATextFieldForgets(
      String base, String mine, String theirs, String typed, String result) throws IOException {
    Sandbox box = Conflicted.file(directory, base, mine, theirs);
    try (Served server = new Served(box)) {
      resolve(server, view(server, "f"), typed(typed));
      approve(server);
      assertThat(box.read("f")).isEqualTo(result);
      assertThat(box.status()).containsExactly("M  f");
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"caf\\351\n", "%20000s.\n"})
  void aPartThatWasShownCutOrReencodedTakesNoText(String mine) throws IOException {
    Sandbox box = Conflicted.file(directory, "a\n", mine, "theirs\n");
    String before = box.git("hash-object", "f");
    try (Served server = new Served(box)) {
      JsonNode view = view(server, "f");
      assertThat(view.at("/parts/0/editable").asBoolean(true)).isFalse();
      resolve(server, view, typed("typed\n"));
      assertThat(refusal(server)).isEqualTo("not_allowed");
      assertThat(box.git("hash-object", "f")).isEqualTo(before);
    }
  }

  @Tag("slow")
  @Test
  void everyConflictWithoutLinesHasAShapeAndAWayOut() throws IOException {
    Sandbox box =
        Conflicted.branches(
            directory,
            "printf 'a\\0' > binary; ln -s a link; seq 50 > old; seq 100 150 > moved; echo whole -merge > .gitattributes; for f in changed dropped whole mended stray missing large; do echo $f > $f; done",
            "printf 'm\\0' > binary; ln -sfn m link; mv old left; mv moved renamed; rm dropped; for f in changed whole mended stray missing large; do echo m >> $f; done",
            "printf 't\\0' > binary; ln -sfn t link; mv old right; rm moved changed; for f in dropped whole mended stray missing large; do echo t >> $f; done");
    box.sh(
        "! git merge topic; echo mended > mended; sed -i.bak '/^>>>/d' stray; rm missing stray.bak; seq 2500000 >> large");
    String[][] cases = {
      {"binary", "binary", "theirs"},
      {"link", "link", "theirs"},
      {"whole", "unmergeable", "mine"},
      {"old", "gone", "delete"},
      {"left", "only_mine", "keep"},
      {"right", "only_theirs", "delete"},
      {"renamed", "renamed_by_mine", "keep"},
      {"changed", "deleted_by_theirs", "delete"},
      {"dropped", "deleted_by_mine", "keep"},
      {"mended", "mended", "as_it_is"},
      {"missing", "missing", "mine"},
      {"large", "too_large", "all_mine"}
    };
    try (Served server = new Served(box)) {
      for (String[] each : cases) {
        JsonNode view = view(server, each[0]);
        assertThat(view.path("shape").asText()).isEqualTo(each[1]);
        resolve(server, view, view.path("ways").path(each[2]));
        approve(server);
      }
      assertThat(view(server, "stray").path("stray_line").asInt()).isEqualTo(2);
      assertThat(server.get("/api/conflicts").json().path("count").asInt()).isEqualTo(1);
    }
    assertThat(box.git("ls-files").lines().distinct())
        .containsExactly(
            ".gitattributes",
            "binary",
            "dropped",
            "large",
            "left",
            "link",
            "mended",
            "missing",
            "renamed",
            "stray",
            "whole");
    assertThat(box.read("binary")).isEqualTo("t\0");
    assertThat(box.read("large")).startsWith("large\nm\n1\n").endsWith("2500000\n");
  }

  @Tag("slow")
  @Test
  void theSidesOfARebaseAreNamedInChinese() throws IOException {
    Sandbox box = Conflicted.branches(directory, "echo a > f", "echo own > f", "echo base > f");
    box.sh("! git rebase topic");
    try (Served server = new Served(box)) {
      server.post("/api/language", "language", "chinese");
      JsonNode stopped = server.get("/api/conflicts").json();
      assertThat(stopped.path("mine").asText()).startsWith("正在重放的你自己的提交").endsWith("Main");
      assertThat(stopped.path("theirs").asText()).startsWith("不是你的工作").endsWith("Topic");
    }
  }

  @Tag("slow")
  @Test
  void mineIsTheStashedWorkInAStashPop() throws IOException {
    Sandbox box = Sandbox.empty(directory).commit("f", "a\n", "Base");
    box.write("f", "stashed\n").git("stash");
    box.commit("f", "committed\n", "Other");
    Driver.script(box).call("stash_pop");
    try (Served server = new Served(box)) {
      JsonNode stopped = server.get("/api/conflicts").json();
      assertThat(stopped.path("operation").asText()).isEqualTo("stash-pop");
      assertThat(stopped.path("mine").asText()).isEqualTo("your stashed edits");
      assertThat(stopped.path("can_skip").asBoolean()).isFalse();
      assertThat(view(server, "f").at("/parts/0/mine").asText()).isEqualTo("stashed\n");
    }
  }
}
