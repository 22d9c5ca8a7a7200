package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows of the Changes panel, and what their buttons do. */
class WebChangesTest {
  @TempDir Path directory;
  private Sandbox box;
  private Served web;

  @BeforeEach
  void serve() {
    box = Sandbox.empty(directory);
    web = new Served(box);
  }

  @AfterEach
  void stop() throws IOException {
    web.close();
  }

  @Test
  void eachFileOfANewFolderIsARowAndARenameIsOne() {
    box.sh(
        """
        seq 1 30 > staged; seq 101 130 > moved; echo file > swap; git add .; git commit -qm Start
        git mv staged renamed; mkdir -p new/deep node_modules; mv moved new/moved; echo 131 >> new/moved
        rm swap; mkdir swap; echo in > swap/in; : > 'new/deep/a "b"'; : > node_modules/x; git init -q inner
        """);
    String before = box.state();
    JsonNode status = web.get("/api/status").json();

    assertThat(rows(status.at("/changes/staged"))).containsExactly("renamed staged > renamed");
    assertThat(rows(status.at("/changes/unstaged")))
        .containsExactly(
            "deleted swap",
            "repository inner",
            "added new/deep/a \"b\"",
            "renamed moved > new/moved",
            "folder node_modules",
            "added swap/in");
    assertThat(status.at("/staged/count").asInt()).isEqualTo(2);
    assertThat(status.at("/untracked/files").toString()).contains("\"new/\"");
    assertThat(web.get("/api/changes?count=2").json().at("/unstaged/rows")).hasSize(2);
    assertThat(
            web.get("/api/changes/diff?side=unstaged&from=moved&path=new/moved")
                .json()
                .path("text")
                .asText())
        .contains("rename from moved", "+131")
        .doesNotContain("+101");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void discardingAnUnstagedRowKeepsWhatIsStaged() {
    box.commit("a", "one\n", "Start").sh("echo two >> a; git add a; echo three >> a");

    assertThat(press("discard_changes", shown("unstaged", "a"))).isEmpty();

    assertThat(box.read("a")).isEqualTo("one\ntwo\n");
    assertThat(box.status()).containsExactly("M  a");
  }

  @Test
  void aFileThatChangedSinceItWasShownIsRefused() {
    box.commit("a", "one\n", "Start").write("a", "one\ntwo\n");
    Json.Fields row = shown("unstaged", "a");
    String before = box.write("a", "one\nprecious\ntwo\n").state();

    assertThat(press("discard_changes", row)).isEqualTo("changed_since");
    assertThat(press("discard_changes", row.with("added", "2"))).isEqualTo("changed_since");

    assertThat(box.state()).isEqualTo(before);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      stage_files     | a,b,c,  | a,B,C,  | 2 |     | a,c,      | a,B,C,
      stage_files     | a,b,c,  | a,B,C,  |   | 3   | a,b,c,C,  | a,B,C,
      stage_files     | a,b,c,  | a,B,C,  | 2 | 2   | a,B,c,    | a,B,C,
      stage_files     | a;b;    | a;B;c;  | 2 | 3   | a;c;      | a;B;c;
      stage_files     | a,b     | a,b,c   |   | 3   | a,b,c     | a,b,c
      discard_changes | a,b,c,  | a,B,C,  | 3 |     | a,b,c,    | a,B,c,C,
      discard_changes | a;b;    | a;B;c;  |   | 2-3 | a;b;      | a;
      discard_changes | a,b     | a,      | 2 |     | a,b       | a,b
      unstage_files   | a,b,c,  | a,B,C,  | 2 |     | a,b,B,C,  | a,B,C,
      """)
  void exactlyTheChosenLinesAreTaken(
      String tool,
      String old,
      String edited,
      String removed,
      String added,
      String index,
      String file) {
    box.commit("a", lines(old), "Start").write("a", lines(edited));
    boolean staged = tool.equals("unstage_files");
    box.sh(staged ? "git add a" : "true");

    assertThat(
            press(
                tool,
                shown(staged ? "staged" : "unstaged", "a")
                    .with("removed", removed)
                    .with("added", added)))
        .isEmpty();

    assertThat(box.sh("git show :a; echo .")).isEqualTo(lines(index) + ".");
    assertThat(box.read("a")).isEqualTo(lines(file));
  }

  @Tag("slow")
  @Test
  void theButtonsOfARenameActOnBothNames() {
    box.sh(
        "seq 1 30 > old; git add old; git commit -qm Start; mv old new; echo 31 >> new; echo 32 >> new");

    assertThat(press("stage_files", shown("unstaged", "new", "old"))).isEmpty();
    assertThat(box.status()).containsExactly("R  old -> new");
    assertThat(press("unstage_files", shown("staged", "new", "old").with("added", "31"))).isEmpty();
    assertThat(box.git("show", ":new")).endsWith("30\n32");
    assertThat(press("stage_files", shown("unstaged", "new"))).isEmpty();
    assertThat(press("unstage_files", shown("staged", "new", "old"))).isEmpty();
    assertThat(box.status()).containsExactly(" D old", "?? new");
    assertThat(press("discard_changes", shown("unstaged", "new", "old"))).isEmpty();
    assertThat(box.status()).isEmpty();
    web.post("/api/undo");
    assertThat(web.agreeToAll()).isEmpty();
    assertThat(box.read("new")).endsWith("31\n32\n");
  }

  @Tag("slow")
  @Test
  void oddNamesCanBeTakenApartBeforeTheFirstCommit() {
    for (String name : List.of("-", "a \"b\" [1]*", "说明/新 文件.md", "line\nbreak")) {
      box.write(name, "one\ntwo\nthree\n");

      assertThat(press("stage_files", shown("untracked", name).with("added", "2")))
          .as(name)
          .isEmpty();
      assertThat(press("discard_changes", shown("unstaged", name).with("added", "1"))).isEmpty();
      assertThat(box.git("show", ":" + name)).isEqualTo("two");
      assertThat(box.read(name)).isEqualTo("two\nthree\n");
    }
  }

  @Tag("slow")
  @Test
  void filesWithoutLinesAreTakenWhole() {
    box.sh(
        """
        printf '\\0a' > binary; echo x > script; echo gone > deleted; ln -s a link; git add .; git commit -qm Start
        printf '\\0b' > binary; chmod +x script; rm deleted; ln -sf b link; echo new > intended; git add -N intended
        echo new > untracked
        """);
    for (String name : List.of("binary", "script", "link")) {
      assertThat(
              web.get("/api/changes/diff?side=unstaged&path=" + name)
                  .json()
                  .path("divisible")
                  .asBoolean())
          .isFalse();
    }
    assertThat(press("stage_files", shown("unstaged", "binary").with("added", "1")))
        .isEqualTo("not_allowed");

    for (String name : List.of("binary", "script", "link", "deleted", "intended")) {
      assertThat(press("discard_changes", shown("unstaged", name))).as(name).isEmpty();
    }
    assertThat(press("discard_changes", shown("untracked", "untracked"))).isEmpty();
    assertThat(box.status()).isEmpty();
  }

  @Tag("slow")
  @Test
  void aRowLeavesAFolderOfTheSameNameAlone() {
    box.commit("a", "file\n", "Start").sh("rm a; mkdir a; echo work > a/b");

    assertThat(press("discard_changes", shown("unstaged", "a"))).isEqualTo("not_allowed");
    assertThat(press("stage_files", shown("unstaged", "a"))).isEmpty();

    assertThat(box.status()).containsExactly("D  a", "?? a/b");
    box.git("add", "a/b");
    assertThat(web.get("/api/changes/diff?side=staged&path=a").body())
        .contains("-file")
        .doesNotContain("+work");
  }

  @Tag("slow")
  @Test
  void aSubmoduleIsStagedButNotDiscarded() {
    box.sh(
        """
        git init -q sub; git -C sub commit -q --allow-empty -m One; git add sub; git commit -qm Start
        git -C sub commit -q --allow-empty -m Two
        """);

    assertThat(web.get("/api/changes/diff?side=unstaged&path=sub").body())
        .contains("+Subproject commit", "\"divisible\":false");
    assertThat(press("discard_changes", shown("unstaged", "sub"))).isEqualTo("not_allowed");
    assertThat(press("stage_files", shown("unstaged", "sub"))).isEmpty();
    assertThat(box.status()).containsExactly("M  sub");
  }

  @Tag("slow")
  @Test
  void aDiffThatIsCutHasTheSameVersionAsItsLongerForm() {
    box.sh("seq 1 60000 > long");
    JsonNode start = web.get("/api/changes/diff?side=untracked&path=long").json();
    JsonNode whole = web.get("/api/changes/diff?side=untracked&path=long&more=true").json();

    assertThat(start.path("cut").asBoolean()).isTrue();
    assertThat(whole.path("text").asText()).endsWith("+60000\n");
    assertThat(whole.path("version")).isEqualTo(start.path("version"));
    box.sh("sed -i '$s/6/7/' long");
    assertThat(shown("untracked", "long").path("version")).isNotEqualTo(start.path("version"));
  }

  @Test
  void anIgnoredFileIsNotShownAsTheNewNameOfAnother() {
    box.commit(".gitignore", "private\n", "Start").write("private", "hidden\n");

    assertThat(web.get("/api/changes/diff?side=unstaged&from=.gitignore&path=private").body())
        .doesNotContain("hidden");
  }

  private static String lines(String marked) {
    return marked.replace(",", "\n").replace(";", "\r\n");
  }

  private static List<String> rows(JsonNode group) {
    return group
        .path("rows")
        .valueStream()
        .map(
            row ->
                row.path("kind").asText()
                    + " "
                    + (row.hasNonNull("from") ? row.path("from").asText() + " > " : "")
                    + row.path("path").asText())
        .toList();
  }

  /** A row as the page sends it while its diff is open. */
  private Json.Fields shown(String side, String path, String... from) {
    String query =
        "side="
            + side
            + "&path="
            + URLEncoder.encode(path, UTF_8)
            + (from.length == 0 ? "" : "&from=" + from[0]);
    return Json.object(
        "side",
        side,
        "path",
        ":/" + path,
        "from",
        Stream.of(from).findFirst(),
        "version",
        web.get("/api/changes/diff?" + query).json().path("version"));
  }

  private String press(String tool, JsonNode row) {
    web.post(
        "/api/run",
        "words",
        "A button",
        "calls",
        List.of(Json.object("tool", tool, "args", Json.object("row", row))));
    return web.agreeToAll();
  }
}
