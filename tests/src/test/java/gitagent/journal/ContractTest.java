package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.guard.Consent;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.tools.Toolbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every changing tool owes: no change without a yes, and an exact undo and redo. */
public class ContractTest {
  /** A call, and a script that makes the fixture ready for it. */
  public record Sample(String setUp, List<ToolCall> earlier, ToolCall call) {
    @Override
    public String toString() {
      return call.name();
    }
  }

  /** The first writes only the agent's state, and the second stands for calls of other tools. */
  private static final List<String> NO_CHANGE_OF_THEIR_OWN =
      List.of("propose_change", "run_workflow");

  private static final String CONFLICT =
      """
      git commit -qam ours; git switch -qc theirs main; echo theirs >> README.md
      git commit -qam theirs; git switch -q -; ! git merge theirs
      """;

  private static Sample sample(String setUp, String tool, Object... args) {
    return new Sample(setUp, List.of(), ToolCall.of(tool, args));
  }

  public static List<Sample> samples() {
    ToolCall stash = ToolCall.of("stash_push");
    return List.of(
        sample("", "stage_files", "paths", List.of(".")),
        sample("", "unstage_files", "paths", List.of("README.md")),
        sample("", "discard_changes", "path", "."),
        sample("mkdir -p junk/empty; echo 1 > junk/1", "clean_untracked"),
        sample("", "create_branch", "name", "topic", "start", "origin/main"),
        sample("", "switch_branch", "name", "main"),
        sample("", "delete_branch", "name", "fix/typo"),
        sample("", "stash_push"),
        sample("", "stash_pop"),
        sample("", "stash_drop"),
        sample("", "commit_changes", "message", "Describe the login"),
        sample("", "ignore_paths", "paths", List.of("notes.txt")),
        sample("", "split_commit", "all", true),
        sample("", "push"),
        sample("git switch -q main", "pull"),
        sample("", "merge_branch", "target", "old-experiment", "allow_uncommitted", true),
        sample("", "rollback_to_commit", "hash", "HEAD~2", "allow_uncommitted", true),
        sample("", "force_reset", "hash", "v1.0.0"),
        sample("", "amend_commit", "paths", List.of("src/app.py")),
        sample("", "reword_commit", "ref", "HEAD~1", "message", "Test the login form"),
        sample("", "squash_commits", "count", 3, "message", "Add login and logout"),
        sample("", "drop_commit", "ref", "HEAD~1"),
        sample("", "revert_commit", "ref", "HEAD"),
        sample("", "cherry_pick", "ref", "old-experiment"),
        sample("", "rebase_branch", "onto", "origin/main"),
        sample("", "move_commits", "refs", List.of("HEAD~1"), "to", "old-experiment"),
        sample("echo '# more' >> tests/test_login.py", "absorb", "paths", List.of("tests")),
        sample("", "sync"),
        sample("", "clean_branches"),
        sample(CONFLICT, "resolve_conflict", "path", "README.md", "side", "theirs"),
        sample(CONFLICT + "echo both > README.md; git add README.md", "continue_operation"),
        sample(CONFLICT + "echo by hand >> README.md", "abort_operation"),
        sample("git stash -qu", "bisect", "good", "HEAD~3"),
        sample("", "create_tag", "name", "v1.1.0", "message", "Release 1.1.0"),
        sample("", "restore_file", "path", "legacy.py"),
        sample("", "run_git", "args", List.of("branch", "-m", "main", "trunk")),
        sample("git branch -qD old-experiment", "find_lost_work", "rescue", "latest"),
        new Sample("", List.of(ToolCall.of("checkpoint"), stash), ToolCall.of("rewind")),
        new Sample("", List.of(stash), ToolCall.of("undo")),
        new Sample("", List.of(stash, ToolCall.of("undo")), ToolCall.of("redo")));
  }

  @Test
  void everyChangingToolHasASample() {
    assertThat(samples().stream().map(sample -> sample.call.name()))
        .containsAll(
            Toolbox.registry().listed().stream()
                .filter(spec -> spec.usual() != Risk.READ)
                .map(Spec::name)
                .filter(name -> !NO_CHANGE_OF_THEIR_OWN.contains(name))
                .toList());
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("samples")
  void itChangesNothingUnaskedAndIsUndoneAndRedoneExactly(Sample sample, @TempDir Path dir) {
    Sandbox box = Sandbox.fixture(dir);
    box.sh(sample.setUp);
    Driver agent = Driver.script(box);
    sample.earlier.forEach(call -> assertThat(agent.plan(call).error()).isNull());
    String before = Rig.state(box);

    assertThat(agent.dryRun().plan(sample.call).error()).isNull();
    assertThat(agent.level(Consent.Level.READS).plan(sample.call).exitCode()).isEqualTo(3);
    assertThat(Rig.difference(Rig.state(box), before)).as("unasked").isEmpty();

    RequestReport ending = agent.level(Consent.Level.EVERYTHING).plan(sample.call);
    assertThat(ending.error()).isNull();
    String after = Rig.state(box);
    assertThat(after).isNotEqualTo(before);
    Rig.prune(box);

    agent.level(Consent.Level.WRITES).ok("undo", "id", ending.requestId());
    assertThat(Rig.difference(Rig.state(box), before)).as("undone").isEmpty();
    agent.ok("redo");
    assertThat(Rig.difference(Rig.state(box), after)).as("redone").isEmpty();
  }
}
