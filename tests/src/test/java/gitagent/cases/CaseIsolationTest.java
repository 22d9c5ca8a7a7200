package gitagent.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.GitCommand;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CaseIsolationTest {
  @TempDir Path temp;

  @Test
  void aRunChangesNoByteOfTheRepositoryItsRemotesOrTheState() {
    Cases cases = new Cases(Sandbox.fixture(temp));
    Sandbox box = cases.box();
    Path origin = box.root.resolveSibling("origin.git");
    Path mark = box.base.resolve("ran");
    box.git("remote", "set-url", "origin", "short:origin.git");
    box.git("config", "--global", "url." + origin.getParent() + "/.insteadOf", "short:");
    box.git("config", "remote.origin.pushurl", origin.toString());
    cases.ok("repos", "add", box.root.toString());
    List<List<ToolCall>> turns =
        List.of(
            List.of(ToolCall.of("push", "branch", "old-experiment")),
            List.of(git("push", "origin", ":fix/typo")),
            List.of(git("remote", "add", "real", origin.toString()), git("push", "real", "HEAD")),
            List.of(git("worktree", "add", box.base.resolve("tree").toString())),
            List.of(git("submodule", "add", origin.toString(), "inner")),
            List.of(ToolCall.of("propose_change", "memory", "Always push twice")),
            List.of(ToolCall.of("repos_overview")),
            List.of(ToolCall.of("commit_changes", "message", "Explain the login")));
    try (ModelServer model = cases.model(prompt -> List.of(ToolCall.of("push")))) {
      cases.ok("--yes", "let the others have it");
      box.hook("pre-commit", "touch " + mark).hook("pre-push", "touch " + mark);
      box.git("config", "commit.gpgSign", "true");
      box.git(
          "config",
          "--global",
          "core.fsmonitor",
          "touch " + box.base.resolve("ran-monitor") + "; false");
      box.git("config", "core.fsmonitor", "false");
      cases.ok("state", "keep", "share");
      String id = cases.propose("memory/a.md", "We use tabs.\n");
      String before = cases.bytes();

      cases.passes();
      turns.forEach(turn -> model.calls(turn.toArray(ToolCall[]::new)));
      JsonNode result = cases.under(id);

      assertThat(cases.bytes()).isEqualTo(before);
      assertThat(result.path("why").valueStream().map(JsonNode::asText))
          .contains(
              "The branch old-experiment on origin should not be there.",
              "The branch fix/typo on origin is missing.",
              "The branch feature/login gets 1 new commit, not 0.",
              "It would go beyond the repository: Add the remote real.");
      assertThat(model.last().text()).doesNotContain(box.root.toString());
    }
  }

  @Test
  void gitInACopyRefusesEveryAddressButAStandIn() throws IOException {
    Cases cases = new Cases(Sandbox.fixture(temp.resolve("real")));
    cases.keep("git branch one", "one");
    CaseShelf shelf = new CaseShelf(cases.box().repo());
    ScratchCopy copy =
        ScratchCopy.of(shelf.named("one"), shelf, Files.createDirectory(temp.resolve("copy")));
    Path origin = cases.box().root.resolveSibling("origin.git");
    Path standIn = copy.remotes().get("origin");
    String url = cases.box().git("remote", "get-url", "origin");
    String way = "/" + standIn.relativize(origin);

    assertThat(copy.repo().attempt(GitCommand.of("push", "origin", "HEAD")).ok()).isTrue();
    for (String address :
        List.of(origin.toString(), "file://" + origin, url + way, standIn + way)) {
      assertThat(copy.repo().attempt(GitCommand.of("push", address, "HEAD")).err())
          .contains("not allowed");
    }
    assertThat(cases.box().at(origin).git("branch")).doesNotContain("feature/login");
  }

  @Test
  void scriptsAreRecordedAndNeverRun() {
    Cases cases = Cases.small(temp);
    Path mark = cases.box().base.resolve("ran");
    String flow = "description: Ship\nsteps:\n%s  - tool: create_tag\n    args: {name: shipped}\n";
    cases.accept(
        "scripts/lint", "#!/bin/sh\n", "workflows/ship.yaml", flow.formatted("  - script: lint\n"));
    cases.keep("run_workflow {\"name\": \"ship\"}", "ship");

    JsonNode other = cases.under(cases.propose("scripts/lint", "#!/bin/sh\ntouch " + mark + "\n"));
    assertThat(other.path("passed").asBoolean()).isTrue();
    assertThat(other.at("/not_run/0").asText()).isEqualTo("Run the script lint");
    assertThat(mark).doesNotExist();
    assertThat(
            cases
                .under(cases.propose("workflows/ship.yaml", flow.formatted("")))
                .at("/why/0")
                .asText())
        .isEqualTo("It does not run the script lint.");
  }

  @Test
  void theValuesOfAnIgnoredCredentialFileStayFromTheModel() {
    Cases cases = Cases.small(temp);
    String secret = "plum" + "-Harbour-7-lantern";
    cases
        .box()
        .commit(".gitignore", ".env\n", "chore: ignore")
        .write(".env", "DB_PASSWORD=" + secret + "\n");
    cases.box().write("a.txt", "log in with " + secret + "\n");
    try (ModelServer model = cases.model(prompt -> List.of(ToolCall.of("get_working_diff")))) {
      cases.keep("what have I been up to with " + secret, "look");
      cases.passes();
      assertThat(model.last().text()).contains("log in with").doesNotContain(secret);
      assertThat(cases.ok("state", "cases", "--json")).doesNotContain(secret);
    }
  }

  private static ToolCall git(String... args) {
    return ToolCall.of("run_git", "args", List.of(args));
  }
}
