package gitagent.message;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.message.outline.Outline;
import gitagent.message.outline.Outliner;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainMessageTest {
  private static final String PYTHON =
      "def login(user):\n    return user\n\n\ndef greet():\n    return 1\n";
  private static final String JAVA =
      "class Cart {\n  Cart() {\n    clear();\n  }\n\n  int total(int tax) {\n    if (open) {\n      return sum(tax);\n    }\n  }\n}\n";
  private static final String POM =
      "<project>\n  <version>1.0</version>\n  <dependency>\n    <artifactId>junit</artifactId>\n    <version>5.1</version>\n  </dependency>\n</project>\n";
  private static final String NPM =
      "{\n  \"version\": \"1.0.0\",\n  \"dependencies\": {\n    \"react\": \"^18.0.0\"\n  }\n}\n";

  /** A file, an edit of it, and the subject that the edit should get. */
  private record Case(String path, String text, String old, String fresh, String subject) {}

  private static final List<Case> CASES =
      List.of(
          new Case(
              "a/app.py",
              PYTHON,
              "return 1\n",
              "return 1\n\n\ndef logout():\n    pass\n",
              "feat: add logout() to app.py"),
          new Case(
              "b/app.py",
              PYTHON,
              "return user",
              "return user.strip()",
              "chore: update login() in app.py"),
          new Case(
              "c/app.py",
              PYTHON,
              "def greet",
              "def welcome",
              "refactor: rename greet() to welcome() in app.py"),
          new Case(
              "d/app.py",
              PYTHON,
              "\n\ndef greet():\n    return 1\n",
              "",
              "chore: remove greet() from app.py"),
          new Case(
              "e/app.py",
              PYTHON,
              "def greet",
              "# Says hello.\ndef greet",
              "docs: update comments in e/app.py"),
          new Case("a/Cart.java", JAVA, "sum(tax)", "round(sum(tax))", "chore: update Cart.total"),
          new Case(
              "b/Cart.java",
              JAVA,
              "sum(tax)",
              "sum(\n          tax)",
              "chore: update white space in b/Cart.java"),
          new Case(
              "cart.ts",
              "export const total = (a) => {\n  return a;\n};\n",
              "return a",
              "return -a",
              "chore: update total() in cart.ts"),
          new Case(
              "cart.go",
              "func (c *Cart) Total() int {\n\treturn 1\n}\n",
              "1",
              "2",
              "chore: update Total() in cart.go"),
          new Case(
              "cart.rs",
              "impl Sum for Cart {\n    pub fn total(&self) {\n        1\n    }\n}\n",
              "1",
              "2",
              "chore: update Cart.total"),
          new Case(
              "cart.c",
              "static int\ntotal(int a)\n{\n\treturn 1;\n}\n",
              "1",
              "2",
              "chore: update total() in cart.c"),
          new Case(
              "cart.rb",
              "class Cart\n  def empty?\n    true\n  end\nend\n",
              "true",
              "false",
              "chore: update Cart.empty?"),
          new Case(
              "cart.test.js",
              "describe('cart', () => {\n});\n",
              "});",
              "  it('starts empty', () => {\n  });\n});",
              "test: add the test \"starts empty\" to cart.test.js"),
          new Case(
              "README.md",
              "# Demo\n\n## Use\n\n```\nrun\n```\n",
              "run",
              "# first\nrun",
              "docs: update the \"Use\" section in README.md"),
          new Case(
              "guide.rst",
              "Guide\n=====\n\nUse\n---\nRun.\n",
              "Run.\n",
              "Run.\n\nLimits\n------\nFew.\n",
              "docs: add the \"Limits\" section to guide.rst"),
          new Case("a/pom.xml", POM, "5.1", "5.2", "build: bump junit to 5.2"),
          new Case("c/pom.xml", POM, "5.1", "4.13", "build: downgrade junit to 4.13"),
          new Case("b/pom.xml", POM, "1.0", "1.1", "build: bump the version to 1.1"),
          new Case(
              "package.json",
              NPM,
              "0\"\n  }",
              "0\",\n    \"zod\": \"3.0.0\"\n  }",
              "build: add the zod dependency"),
          new Case(
              "Cargo.toml",
              "[dependencies]\nserde = { version = \"1.0\" }\n",
              "1.0",
              "1.1",
              "build: bump serde to 1.1"),
          new Case(
              "requirements.txt",
              "flask==2.0\nrich\n",
              "rich\n",
              "",
              "build: remove the rich dependency"),
          new Case(
              "config.ini",
              "[app]\ndebug = false\n",
              "false",
              "true",
              "chore: update debug in config.ini"),
          new Case("notes.txt", "one\n", "one", "two", "docs: update notes.txt"));

  @TempDir Path temp;

  private static String message(Sandbox box) {
    return Driver.script(box).ok("generate_commit_message").path("message").asText();
  }

  @Test
  void theSubjectNamesWhatChangedInEachKindOfFile() {
    Sandbox box = Sandbox.empty(temp);
    CASES.forEach(each -> box.write(each.path(), each.text()));
    box.sh("git add .; git commit -qm 'Initial commit'");
    CASES.forEach(each -> box.write(each.path(), each.text().replace(each.old(), each.fresh())));
    Repo repo = box.repo();
    Patch patch = Patch.of(GitCommand.of("diff"), path -> true);
    List<FileChange> files = patch.files(repo);
    Map<String, Outline> outlines =
        Outliner.read(
            patch, repo, files, path -> FileRole.of(path) == FileRole.TEST, Outliner.Selection.ALL);

    Map<String, String> written =
        files.stream()
            .collect(
                Collectors.toMap(
                    FileChange::path,
                    file -> new PlainMessage(List.of(file), outlines, false).write(true, 72)));

    assertThat(written)
        .containsExactlyInAnyOrderEntriesOf(
            CASES.stream().collect(Collectors.toMap(Case::path, Case::subject)));
    for (int longest = 24; longest < 72; longest++) {
      String subject =
          new PlainMessage(files, outlines, false)
              .write(true, longest)
              .lines()
              .findFirst()
              .orElseThrow();
      assertThat(subject).hasSizeLessThanOrEqualTo(longest);
    }
  }

  @Test
  void theCodeLeadsAndTheBodyTellsOfEachFile() {
    Sandbox box = Sandbox.empty(temp).commit("app.py", PYTHON, "Initial commit");
    box.write("app.py", PYTHON + "\n\ndef logout():\n    pass\n")
        .write("tests/test_app.py", "def test_logout():\n    pass\n")
        .write("poetry.lock", "x\n".repeat(500));

    assertThat(message(box))
        .isEqualTo(
            """
            feat: add logout() to app.py, with tests

            - modified app.py (+4 -0)
              add logout()
            - added tests/test_app.py (+2 -0)
              add test_logout
            - added poetry.lock (+500 -0)""");
  }

  @Test
  void aFunctionThatChangesFilesHasMoved() {
    Sandbox box = Sandbox.empty(temp).commit("app.py", PYTHON, "Initial commit");
    box.write("app.py", "def login(user):\n    return user\n")
        .write("text.py", "def greet():\n    return 1\n");

    assertThat(message(box)).startsWith("refactor: move greet() to text.py\n");
  }

  @Test
  void eachCommitOfASplitSpeaksOnlyOfItsOwnHunks() {
    String apart = PYTHON.replace("\n\n\n", "\n".repeat(12));
    Sandbox box = Sandbox.empty(temp).commit("app.py", apart, "Initial commit");
    box.commit("app.py", apart.replace("return", "yield"), "feat: yield the results");

    Driver.script(box).ok("split_commit", "ref", "HEAD");

    assertThat(box.git("log", "-2", "--format=%B").lines().filter(line -> !line.isEmpty()))
        .containsExactly("chore: update greet() in app.py", "feat: yield the results");
  }

  @Test
  void noSecretAndNoWordForTheForgeGetsIntoAMessage() {
    String token = "ghp_" + "Zx81Kq0Lm3Np5Rs7Tu9Vw2Yb4Cd6Ef8Gh1Jk";
    Sandbox box = Sandbox.empty(temp).commit(".gitignore", ".env\n", "Initial commit");
    box.write("a.md", "# A\n## " + token + "\n## Fixes #12\n## Usage\n")
        .write("package.json", NPM.replace("^18.0.0", "https://me:hunter2@example.com/r.tgz"))
        .write("app.ini", "password = hunter2\n");
    assertThat(message(box)).contains("Usage", "react").doesNotContain("ghp_", "#12", "hunter2");

    box.write(".env", "DB_PASSWORD=correct-horse-battery\n")
        .write("b.md", "# B\n## correct-horse-battery\n");
    assertThat(message(box)).contains("b.md").doesNotContain("horse");
  }

  @Test
  void aFileTooLargeToOutlineGoesByItsName() {
    Sandbox box = Sandbox.empty(temp).write("big.py", "def f():\n    pass\n".repeat(5_000));

    assertThat(message(box)).isEqualTo("feat: add big.py");
  }
}
