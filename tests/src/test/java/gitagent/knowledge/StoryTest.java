package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.host.Exit;
import gitagent.llm.ToolCall;
import gitagent.testing.Driver;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StoryTest {
  private static final Map<String, String> IMPROVEMENT =
      Map.of(
          "memory/tests-first.md", "A review starts with the tests.\n",
          "skills/branch-review/SKILL.md",
              "---\nname: branch-review\ndescription: How to review a branch\n---\nRead the tests, then the code.\n",
          "scripts/summary", "#!/bin/sh\necho reviewed >> ../summary.log\n",
          "workflows/review.yaml",
              "description: Summarise the branch\nsteps:\n  - script: summary\n  - tool: git_status\n",
          "automations/often.yaml", "schedule: \"* * * * *\"\nworkflow: review\n",
          "policy.yaml", "permissions:\n  unattended: [summary, git_status]\n");

  @Test
  void anImprovementIsOneCommitThatIsReviewedPinnedRolledBackAndShared(@TempDir Path directory) {
    Items me = Items.in(directory.resolve("first"));
    Sandbox box = me.box();
    Map<String, String> noScript = new HashMap<>(IMPROVEMENT);
    noScript.remove("scripts/summary");
    ScriptedModel model =
        new ScriptedModel()
            .calls(ToolCall.of("propose_change", "files", noScript))
            .says("It failed.")
            .says("Hello.");
    Driver running = Driver.person(box, model);
    assertThat(running.ask("Improve how you review branches").results().get(0).error())
        .hasMessageContaining("workflows/review.yaml, line 3")
        .hasMessageContaining("summary");
    assertThat(me.git("for-each-ref")).isEmpty();

    try (ModelServer server =
        new ModelServer()
            .serving(box)
            .calls(ToolCall.of("propose_change", "files", IMPROVEMENT, "reason", "Better reviews"))
            .says("Proposed.")) {
      assertThat(box.launch("", "--force-destructive", "Improve how you review branches").code())
          .isZero();
      assertThat(server.requests).hasSize(2);
    }
    box.variables.keySet().removeIf(name -> name.startsWith("GIT_AGENT_"));
    JsonNode candidate = me.show().path("candidates").get(0);
    assertThat(candidate.path("risk").asText()).isEqualTo("high");
    assertThat(me.show().path("active").isNull()).isTrue();
    assertThat(me.ok("state", "diff", candidate.path("id").asText()))
        .containsSubsequence(
            "Better reviews",
            "inferred from the request: Improve",
            "\nmemory\n",
            "\nskill\n",
            "\nworkflow\n",
            "\nscript\n",
            "+echo reviewed",
            "\nautomation\n",
            "\npolicy\n");

    me.fails(3, "state", "accept", "--yes");
    assertThat(box.launch("y\n", "state", "accept").code()).isZero();
    assertThat(me.git("rev-list", "--count", "main")).isEqualTo("1");
    assertThat(me.git("log", "--format=%B", "active"))
        .contains(
            "Actor: user",
            "Reason: Better reviews",
            "Evidence: inferred",
            "Confidence:",
            "Scope:",
            "Risk: high",
            "Checks: schemas passed",
            "Approval: accepted by user",
            "Activation:");

    running.ask("hello");
    assertThat(model.lastPrompt()).doesNotContain("How to review a branch");
    running.fails(ErrorCode.NOT_FOUND, "run_workflow", "name", "review");
    ScriptedModel later = new ScriptedModel().says("Hello.");
    Driver fresh = Driver.person(box, later);
    fresh.ask("hello");
    assertThat(later.lastPrompt())
        .contains(
            "A review starts with the tests.", "How to review a branch", "Summarise the branch")
        .doesNotContain("then the code");
    assertThat(fresh.ok("recall", "skill", "branch-review").path("instructions").asText())
        .contains("then the code");
    me.ok("automations", "run-due");
    assertThat(box.read("../summary.log")).isEqualTo("reviewed\n");
    assertThat(me.ok("journal", "--json")).contains(me.show().path("active").asText());

    me.ok("state", "share");
    box.sh("git add .git-agent && git commit -qm 'chore: share the review'");
    me.ok("state", "rollback");
    assertThat(me.inForce()).doesNotContain("review", "summary", "often");
    me.fails(1, "run", "review", "--yes");

    Sandbox other = Sandbox.empty(directory.resolve("second"));
    other.git("pull", "-q", box.root.toString(), "main");
    new Items(other).fails(3, "run", "review", "--force-destructive");
    assertThat(other.exists("../summary.log")).isFalse();
    Exit<String> asked = other.launch("y\ny\n", "run", "review");
    assertThat(asked.code()).as(asked.err()).isZero();
    assertThat(asked.out() + asked.err())
        .containsSubsequence("+echo reviewed", "Accept all of it?", "outside undo");
    assertThat(other.read("../summary.log")).isEqualTo("reviewed\n");
  }
}
