package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reverts, and what every move between versions lists. */
class RevertTest {
  private Items me;

  @BeforeEach
  void start(@TempDir Path directory) {
    me = Items.in(directory);
  }

  private String version(String... files) {
    me.accept(files);
    return me.git("rev-parse", "main");
  }

  private String forEveryProject(String... files) {
    me.ok("state", "propose", "--user", "--from", me.folder(files), "--reason", "Mine");
    me.ok("state", "accept", "--force-destructive");
    return me.git("rev-parse", "main");
  }

  private Items otherProject() {
    me.box().sh("git init -q ../other");
    return new Items(me.box().at("../other"));
  }

  @Test
  void anyOneVersionGoesAndTheOthersStay() {
    String first = version("memory/one.md", "First.");
    String asCandidate = me.propose("memory/two.md", "Second.");
    me.ok("state", "accept");
    version("memory/three.md", "Third.");

    assertThat(me.ok("state", "revert", asCandidate)).contains("removed memory/two.md", "Second.");
    assertThat(me.inForce()).contains("First.", "Third.").doesNotContain("Second.");
    String revert = me.git("rev-parse", "main");
    assertThat(me.fails(4, "state", "revert", asCandidate)).contains("already taken back");

    me.ok("state", "revert", first);
    me.ok("state", "revert", revert);
    assertThat(me.inForce()).contains("Second.", "Third.").doesNotContain("First.");
  }

  @Test
  @Tag("slow")
  void laterEditsOfTheSameFileStayAndOneOfTheSameLinesIsNamed() {
    version("memory/m.md", "a\n1\n2\n3\nz\n");
    String top = version("memory/m.md", "A\n1\n2\n3\nz\n");
    String again = version("memory/m.md", "AA\n1\n2\n3\nz\n");
    String bottom = version("memory/m.md", "AA\n1\n2\n3\nZ\n");

    assertThat(me.fails(1, "state", "revert", top)).contains(again.substring(0, 12), "memory/m.md");
    assertThat(me.git("rev-parse", "main")).isEqualTo(bottom);

    me.ok("state", "revert", again);
    me.ok("state", "revert", top);
    assertThat(me.show().at("/in_force/memories/0/text").asText()).isEqualTo("a\n1\n2\n3\nZ");
  }

  @Test
  @Tag("slow")
  void aRevertIsValidatedAndRatedLikeAnyChange() {
    String script = version("scripts/lint", "echo tidy");
    String workflow = version("workflows/w.yaml", "steps: [{script: lint}]");
    String rule = version("policy.yaml", "branches: {protected: [main]}");

    assertThat(me.fails(1, "state", "revert", script))
        .contains("workflows/w.yaml", "no script called lint", "First revert");
    me.fails(3, "state", "revert", rule, "--yes");
    me.ok("state", "revert", workflow);
    me.ok("state", "revert", script);
    String removal = me.git("rev-parse", "main");
    assertThat(me.fails(3, "state", "revert", removal, "--yes")).contains("+echo tidy");
    assertThat(Shell.run(me.box(), "y\n", "state", "revert", removal).code()).isZero();
    assertThat(me.inForce()).contains("lint", "protected");
  }

  @Test
  @Tag("slow")
  void whatIsHeldBackStaysHeldBackAndCanBeRevertedItself() {
    String first = version("memory/one.md", "First.", "memory/m.md", "Old.");
    me.ok("state", "accept", me.propose("memory/m.md", "Newer."), "--no-activate");
    String held = me.propose("memory/m.md", "Newest.");
    me.ok("state", "accept", held, "--no-activate");
    me.ok("remember that we squash");

    assertThat(me.ok("state", "revert", held)).contains("not yet active", "+Newer.");
    me.ok("state", "revert", me.git("rev-parse", "active~1"));
    assertThat(me.inForce()).contains("First.", "Old.").doesNotContain("squash", "Newe");
    me.fails(1, "state", "revert", first);

    assertThat(me.ok("state", "accept", me.propose("memory/two.md", "Second.")))
        .contains("also puts to use", "+Newer.");
    assertThat(me.inForce()).contains("Newer.").doesNotContain("squash");
  }

  @Test
  @Tag("slow")
  void whatCannotBeRevertedSaysWhy() {
    Items other = otherProject();
    other.accept("memory/theirs.md", "Elsewhere.");
    assertThat(me.fails(1, "state", "revert", me.git("rev-parse", "main")))
        .contains("another project", other.box().root.getFileName().toString());
    assertThat(me.fails(1, "state", "revert", me.propose("memory/w.md", "Waits.")))
        .contains("state reject");
    version("memory/gone.md", "Private.");
    me.ok("state", "forget", "gone", "--purge");
    assertThat(me.fails(4, "state", "revert", me.git("rev-parse", "main~1"))).contains("purged");
    me.fails(2, "state", "revert");
  }

  @Test
  @Tag("slow")
  void theUsersItemsAreJudgedByEveryProjectThatBuildsOnThem() {
    String script = forEveryProject("scripts/s", "true");
    forEveryProject("workflows/w.yaml", "steps: [{tool: push}]");
    String edit = forEveryProject("workflows/w.yaml", "steps: [{tool: fetch}]");
    otherProject()
        .accept(
            "policy.yaml",
            "commit: {checks: [s]}",
            "automations/a.yaml",
            "{schedule: '@daily', workflow: w}");

    assertThat(me.fails(1, "state", "revert", script)).contains("other needs what");
    me.fails(3, "state", "revert", edit, "--yes");
  }

  @Test
  void aRollbackListsEveryMemoryInWordsAndCanItselfBeRolledBack() {
    version("memory/a.md", "Stays.");
    me.accept(
        IntStream.range(10, 22)
            .boxed()
            .flatMap(n -> Stream.of("memory/m" + n + ".md", "Fact " + n))
            .toArray(String[]::new));

    assertThat(Json.parse(me.ok("state", "rollback", "--dry-run", "--json")).path("listing"))
        .hasSize(12);
    assertThat(me.ok("state", "rollback")).contains("Fact 10", "Fact 21").doesNotContain(" more");
    assertThat(me.ok("state", "rollback", me.git("rev-parse", "main")))
        .contains("added memory/m21.md");

    assertThat(me.inForce()).contains("Stays.", "Fact 21");
  }

  @Test
  @Tag("slow")
  void anActivationListsAndRatesWhatItChangesInOtherProjects() {
    Items other = otherProject();
    other.accept("scripts/s", "echo theirs");
    String earlier = version("memory/one.md", "First.");
    other.ok("state", "forget", "s");
    other.accept("memory/theirs.md", "Elsewhere.");

    assertThat(me.fails(3, "state", "activate", earlier, "--yes"))
        .contains("other:", "+echo theirs", "-Elsewhere.");
    me.ok("state", "activate", earlier, "--force-destructive");
    assertThat(me.ok("state", "activate", me.git("rev-parse", "main")))
        .contains("removed scripts/s", "added memory/theirs.md", "Elsewhere.");
  }

  @Test
  @Tag("slow")
  void acceptingAllGivesEachCandidateTheAgreementThatItNeeds() {
    me.propose("memory/one.md", "First.");
    me.propose("scripts/s", "echo risky");
    me.propose("memory/m.md", "Tabs.");
    me.propose("memory/m.md", "Spaces.");
    me.ok("state", "accept", "--all", "--dry-run");
    assertThat(me.show().path("candidates")).hasSize(4);

    Exit<String> first = me.run("state", "accept", "--all", "--yes", "--json");
    assertThat(first.code()).isNotZero();
    assertThat(Json.parse(first.out()).path("accepted")).hasSize(2);
    assertThat(me.show().at("/in_force/scripts")).isEmpty();

    // What is left is the script, and the conflict between the two that wrote one file.
    assertThat(me.fails(3, "state", "accept", "--all", "--yes"))
        .contains("+echo risky", "replace an edit of yours", "Accepted 0 of 2");
    assertThat(Shell.run(me.box(), "y\ny\n", "state", "accept", "--all").code()).isZero();
    assertThat(me.show().path("candidates")).isEmpty();
  }

  @Test
  @Tag("slow")
  void aClearedConversationAsksAgainAfterAlways() {
    Shell.run(me.box(), "create a branch called one\na\n/clear\ncreate a branch called two\n");

    assertThat(me.box().git("branch")).contains("one").doesNotContain("two");
  }

  @Test
  void aClearedConversationHasWhatWasAcceptedSince() {
    String id =
        me.propose(
            "workflows/look.yaml", "steps: [{tool: create_branch, args: {name: made}}]",
            "policy.yaml", "branches: {pattern: made}");

    Exit<String> repl =
        Shell.run(
            me.box(),
            "/memory\n/state accept " + id + "\n/clear\nlook\ny\ncreate a branch called x\n");

    assertThat(repl.out() + repl.err()).contains("/clear starts", "does not match the policy");
    assertThat(me.box().git("branch")).contains("made");
  }
}
