package gitagent.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseRunsTest {
  private static final String REQUEST = "get my work on record the usual way";

  @TempDir Path temp;

  /** Writes a type only if a memory says so, and Chinese if another does. */
  private static ModelServer writer(Cases cases) {
    return cases.model(
        prompt ->
            List.of(
                ToolCall.of(
                    "commit_changes",
                    "message",
                    (prompt.contains("Give a type") ? "docs: " : "")
                        + (prompt.contains("in Chinese")
                            ? "补充第二行说明"
                            : "add line " + prompt.length()))));
  }

  private Cases edited() {
    Cases cases = Cases.small(temp);
    cases.box().write("a.txt", "a\nb\n");
    return cases;
  }

  @Test
  void compareShowsResultsAndCostsAndAReviewShowsThemWithoutTheModel() {
    Cases cases = edited();
    try (ModelServer model = writer(cases)) {
      cases.keep(REQUEST, "style");
      String bad = cases.propose("memory/zh.md", "Write messages in Chinese.\n");
      String command = "git-agent state compare " + bad.substring(0, 12);
      assertThat(cases.ok("state", "diff", bad)).contains("Not run on this change: style", command);

      assertThat(cases.ok("state", "compare", bad))
          .containsPattern(
              "style +passed, 2 model calls, 220 tokens +failed, 2 model calls, 220 tokens")
          .contains("the message \"补充第二行说明\" is not of the form of \"add line");

      int calls = model.requests.size();
      assertThat(cases.ok("state", "review")).contains("style: failed", "(active: passed");
      JsonNode row = cases.json("state", "review").at("/candidates/0/cases/results/0");
      assertThat(row.at("/result/passed").asBoolean(true)).isFalse();
      assertThat(row.at("/active/passed").asBoolean()).isTrue();
      assertThat(cases.ok("state", "compare", bad, "--dry-run")).contains("would run 1 case");
      assertThat(model.requests).hasSize(calls);
    }
  }

  @Test
  @Tag("slow")
  void bisectFindsTheBreakThatARevertedOneHadHidden() {
    Cases cases = edited();
    try (ModelServer unused = writer(cases)) {
      cases.keep(REQUEST, "style");
      String first = cases.accept("memory/type.md", "Give a type.\n");
      cases.accept("memory/cats.md", "We like cats.\n");
      String second = cases.accept("memory/zh.md", "Write messages in Chinese.\n");
      cases.ok("state", "revert", first);
      assertThat(cases.json("state", "bisect", "style").at("/version/id").asText())
          .isEqualTo(second);
    }
    cases.box().variables.keySet().removeIf(name -> name.startsWith("GIT_AGENT_"));
    assertThat(cases.exits(2, "state", "bisect", "style")).contains("none is set");
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      stash_drop     | stash   | stash@{1}   | stash@{0} | other stashes
      commit_changes | message | fix: add b  | WIP b     | On the HEAD
      """)
  void theWrongStashAndADetachedCommitAreGraded(
      String tool, String arg, String right, String wrong, String why) {
    Cases cases = edited();
    cases
        .box()
        .sh("git stash -q; echo c > a.txt; git stash -q; git switch -q --detach; echo b > a.txt");
    try (ModelServer unused =
        cases.model(
            prompt ->
                List.of(ToolCall.of(tool, arg, prompt.contains("Go wrong") ? wrong : right)))) {
      cases.keep(REQUEST, "usual");
      cases.passes();
      assertThat(cases.under(cases.propose("memory/bad.md", "Go wrong.\n")).path("why").toString())
          .contains(why);
    }
  }

  @Test
  @Tag("slow")
  void remarksAndNearMissesDoNotReplaceTheRequestToKeep() {
    Cases cases = edited();
    cases.ok("--yes", "stage " + cases.box().root.resolve("a.txt"));
    Shell.run(cases.box(), "thanks\nhold on to that as a test for later\n");
    assertThat(cases.ok("great, keep that as a test")).contains("Kept \"stage ");
    cases.passes();
  }

  @Test
  @Tag("slow")
  void aCandidateIsJudgedOverMainAsItIsNow() {
    Cases cases = edited();
    try (ModelServer model = writer(cases)) {
      String early = cases.propose("memory/tabs.md", "We use tabs.\n");
      cases.accept("memory/type.md", "Give a type.\n");
      cases.keep(REQUEST, "style");
      assertThat(cases.under(early).path("passed").asBoolean()).isTrue();
      assertThat(model.last().text()).contains("We use tabs", "Give a type");

      cases.accept("memory/zh.md", "Write messages in Chinese.\n");
      assertThat(cases.json("state", "diff", early).at("/cases/results/0/result").isNull())
          .isTrue();
      assertThat(cases.under(early).path("passed").asBoolean(true)).isFalse();
    }
  }

  @Test
  @Tag("slow")
  void bisectNamesTheVersionThatStillBreaksTheCaseEvenAfterAPurge() {
    Cases cases = edited();
    try (ModelServer unused = writer(cases)) {
      cases.accept("memory/private.md", "A private matter.\n");
      cases.accept("memory/type.md", "Give a type.\n");
      cases.keep(REQUEST, "style");
      assertThat(cases.ok("state", "bisect", "style")).contains("passes under the active version");

      cases.accept("memory/a.md", "We use tabs.\n");
      cases.accept("memory/first.md", "Write messages in Chinese.\n");
      cases.ok("state", "rollback", "--yes");
      String bad = cases.accept("memory/zh.md", "Messages are in Chinese.\n");
      cases.accept("memory/b.md", "We wrap at 80.\n");
      assertThat(cases.ok("state", "bisect", "style"))
          .contains("Add memory/zh.md", "git-agent state revert " + bad.substring(0, 12));

      cases.ok("state", "forget", "private", "--purge", "--force-destructive");
      JsonNode found = cases.json("state", "bisect");
      assertThat(found.at("/version/reason").asText()).isEqualTo("Add memory/zh.md");
      assertThat(found.at("/version/id").asText()).isNotEqualTo(bad);
    }
  }

  @Test
  @Tag("slow")
  void bisectKnowsTheEmptyStateAndACaseThatNeverPassed() {
    Cases cases = edited();
    try (ModelServer unused = writer(cases)) {
      cases.keep(REQUEST, "style");
      String first = cases.accept("memory/zh.md", "Write messages in Chinese.\n");
      cases.accept("memory/a.md", "We use tabs.\n");
      assertThat(cases.json("state", "bisect", "sty").at("/version/id").asText()).isEqualTo(first);
    }
    try (ModelServer unused = cases.model(prompt -> List.of(ToolCall.of("git_status")))) {
      assertThat(cases.ok("state", "bisect", "style"))
          .contains("never passed", "gets 0 new commits, not 1");
    }
  }

  @Test
  @Tag("slow")
  void aModelThatDoesNotAnswerIsAnErrorAndLeavesNoResult() {
    Cases cases = edited();
    try (ModelServer model = new ModelServer().serving(cases.box())) {
      model.says("docs: add a second line");
      cases.keep("commit everything", "style");
      String id = cases.propose("memory/a.md", "We use tabs.\n");
      assertThat(cases.exits(1, "state", "compare", id, "--json")).contains("model_failed");
      assertThat(cases.ok("state", "diff", id)).contains("Not run on this change");
    }
  }

  @Test
  @Tag("slow")
  void aDamagedCaseIsNamedAndDoesNotStopAReview() {
    Cases cases = edited();
    cases.keep("git branch one", "one");
    String id = cases.propose("memory/a.md", "We use tabs.\n");
    cases.stored("one").write("../case.json", "{\"format\": 2}");
    assertThat(cases.exits(1, "state", "compare", id)).contains("A newer git-agent");
    cases.stored("one").write("../case.json", "{}");
    assertThat(cases.ok("state", "diff", id)).contains("one is damaged", "We use tabs");
    cases.ok("state", "cases", "remove", "one");
    assertThat(cases.exits(1, "state", "compare", id)).contains("has no cases");
  }
}
