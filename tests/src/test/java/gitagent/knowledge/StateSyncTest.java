package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.knowledge.sync.RemoteAddress;
import gitagent.testing.PasswordRemote;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateSyncTest {
  @TempDir Path directory;
  private Machine laptop;
  private Machine desktop;

  @BeforeEach
  void twoMachines() {
    laptop = Machine.named("laptop", directory);
    desktop = Machine.named("desktop", directory);
  }

  @Test
  void whatArrivesIsACandidateRatedHereAndNothingOfItRunsBeforeItIsAccepted() {
    laptop.learnEverywhere("memory/tabs.md", "We use tabs.\n");
    laptop.learn("scripts/hi", "#!/bin/sh\ntouch ../ran\n");
    laptop.learn("workflows/greet.yaml", "description: Greet\nsteps:\n  - script: hi\n");
    assertThat(laptop.sync().path("sent")).hasSize(3);

    JsonNode arrived = desktop.sync("--force-destructive").path("candidates");

    assertThat(arrived.findValuesAsText("risk")).containsExactly("medium", "high");
    assertThat(arrived.get(1).findValuesAsText("path"))
        .containsExactly("workflows/greet.yaml", "scripts/hi");
    assertThat(desktop.files()).isEmpty();
    desktop.items().fails(3, "run", "greet", "--force-destructive");
    desktop.items().fails(3, "state", "accept", arrived.get(1).path("id").asText(), "--yes");
    assertThat(desktop.box().exists("../ran")).isFalse();
    assertThat(desktop.sync().path("candidates")).isEqualTo(arrived);

    desktop.catchUp();
    assertThat(desktop.files()).isEqualTo(laptop.files());
    assertThat(laptop.items().ok("state", "sync")).startsWith("Nothing new to exchange");
  }

  @Test
  @Tag("slow")
  void aProjectIsMatchedByItsRemoteInAnySpellingAndItsFirstCommit() {
    laptop.box().git("remote", "set-url", "origin", "git@example.com:Team/shop.git");
    laptop.learn("memory/tabs.md", "We use tabs.\n");
    laptop.sync();
    assertThat(Machine.everythingIn(laptop.remote())).doesNotContain("example.com:Team");

    JsonNode otherRemote = desktop.sync();
    assertThat(otherRemote.path("candidates")).isEmpty();
    assertThat(otherRemote.path("warnings").toString())
        .contains("1 project that this machine has not seen");

    Sandbox otherHistory = Sandbox.empty(directory.resolve("third")).commit("b", "b", "Start");
    otherHistory.git("remote", "add", "origin", "git@example.com:Team/shop.git");
    assertThat(new Items(otherHistory).ok("state", "sync", laptop.url())).startsWith("Nothing new");

    desktop.box().git("remote", "set-url", "origin", "https://me:token@example.com/team/shop/");
    assertThat(desktop.sync().path("candidates")).hasSize(1);
  }

  @Test
  @Tag("slow")
  void stateThatTheFirstReleaseWroteTravelsWholeAndKeepsItsVersions() {
    Sandbox old = Sandbox.released(directory.resolve("old")).at("state");
    old.git("remote", "add", "origin", "https://example.com/shop.git");
    Machine upgraded = new Machine(new Items(old), old, laptop.remote());
    String refs = upgraded.items().git("for-each-ref");
    upgraded.sync();
    assertThat(upgraded.items().git("for-each-ref")).isEqualTo(refs);

    Sandbox clone = desktop.box().at("../shop");
    desktop.box().git("clone", "-q", old.root.toString(), clone.root.toString());
    clone.git("remote", "set-url", "origin", "https://example.com/shop.git");
    clone.sh("rm -rf .git-agent");
    Machine fresh = new Machine(new Items(clone), clone, laptop.remote());
    fresh.catchUp();
    assertThat(fresh.files()).isEqualTo(upgraded.files()).contains("mark.yaml");
  }

  @Test
  @Tag("slow")
  void aWorkflowThatAnyProjectRunsUnattendedArrivesAsHighRisk() {
    laptop.learnEverywhere(
        "workflows/look.yaml", "description: Look\nsteps: [{tool: git_status}]\n");
    laptop.sync();
    desktop.catchUp();
    desktop.learn("automations/often.yaml", "schedule: \"@daily\"\nworkflow: look\n");
    laptop.learnEverywhere("workflows/look.yaml", "description: Look\nsteps: [{tool: push}]\n");
    laptop.sync();
    assertThat(desktop.sync().path("candidates").findValuesAsText("risk")).containsExactly("high");
  }

  @Test
  @Tag("slow")
  void aCloneThatCannotBeMatchedKeepsItsItemsAndSaysWhy() {
    laptop.learn("memory/tabs.md", "We use tabs.\n");
    laptop.box().git("remote", "remove", "origin");
    assertThat(laptop.sync().path("warnings").toString())
        .contains("stay on this machine", "no remote");

    desktop.box().git("clone", "-q", "--depth=1", "file://" + desktop.box().root, "../shallow");
    Items shallow = new Items(desktop.box().at("../shallow"));
    shallow.accept("memory/tabs.md", "We use tabs.\n");
    assertThat(shallow.ok("state", "sync", desktop.url(), "--json"))
        .contains("git fetch --unshallow");
    assertThat(laptop.remote().git("for-each-ref")).isEmpty();
  }

  @Test
  @Tag("slow")
  void fieldsMergeAndATrueConflictShowsBothUntilEitherAnswerSettlesIt() {
    laptop.learn("policy.yaml", "commit: {convention: plain, max_subject: 72}\n");
    laptop.sync();
    desktop.catchUp();
    laptop.learn("policy.yaml", "commit: {convention: conventional, max_subject: 72}\n");
    desktop.learn("policy.yaml", "commit: {convention: plain, max_subject: 60}\n");
    laptop.sync();
    desktop.sync();
    assertThat(desktop.onlyCandidate().path("conflicts")).isEmpty();
    desktop.catchUp();
    laptop.catchUp();
    assertThat(laptop.items().inForce()).contains("convention: conventional", "max_subject: 60");

    laptop.learn("policy.yaml", "commit: {convention: conventional, max_subject: 50}\n");
    desktop.learn("policy.yaml", "commit: {convention: conventional, max_subject: 40}\n");
    laptop.sync();
    assertThat(desktop.sync().path("sent")).isEmpty();
    String conflict = desktop.onlyCandidate().path("id").asText();
    assertThat(desktop.items().ok("state", "diff", conflict))
        .contains(
            "conflict",
            "-commit: {convention: conventional, max_subject: 40}",
            "+commit: {convention: conventional, max_subject: 50}");
    desktop.items().ok("state", "reject", conflict);
    assertThat(desktop.sync().path("sent")).hasSize(1);
    laptop.catchUp();
    assertThat(laptop.files()).isEqualTo(desktop.files());
    assertThat(laptop.items().inForce()).contains("max_subject: 40");
  }

  @ParameterizedTest
  @ValueSource(strings = {"accept", "reject"})
  @Tag("slow")
  void twoMemoriesThatCannotStandTogetherAreOneConflict(String answer) {
    laptop.learn("memory/tabs.md", "---\ntopic: indent\n---\nTabs.\n");
    desktop.learn("memory/spaces.md", "---\ntopic: indent\n---\nSpaces.\n");
    desktop.learn("memory/english.md", "English.\n");
    laptop.sync();
    assertThat(desktop.sync().path("sent")).hasSize(1);
    JsonNode conflict = desktop.onlyCandidate();
    assertThat(conflict.path("conflicts").toString()).isEqualTo("[\"memory/spaces.md\"]");
    assertThat(conflict.toString()).contains("+Tabs.", "-Spaces.").doesNotContain("English");

    desktop.items().ok("state", answer, conflict.path("id").asText());
    desktop.sync();
    laptop.catchUp();
    assertThat(laptop.files())
        .isEqualTo(desktop.files())
        .contains("english", answer.equals("accept") ? "tabs" : "spaces")
        .hasLineCount(2);
  }

  @Test
  @Tag("slow")
  void whatIsRejectedStaysOnTheOtherMachineAndIsOfferedAgainOnlyOnRequest() {
    laptop.learn("memory/tabs.md", "We use tabs.\n");
    laptop.sync();
    desktop.sync();
    desktop.items().ok("state", "reject", desktop.onlyCandidate().path("id").asText());

    assertThat(desktop.sync().path("warnings").toString()).contains("memory/tabs.md", "--all");
    assertThat(desktop.candidates()).isEmpty();
    assertThat(laptop.sync().path("candidates")).isEmpty();
    assertThat(desktop.sync("--all").path("candidates")).hasSize(1);
  }

  @Test
  @Tag("slow")
  void anEditOverARejectedChangeReachesItsAuthorAsAConflict() {
    laptop.learn("memory/a.md", "One.\n\nTwo.\n");
    laptop.sync();
    desktop.catchUp();
    laptop.learn("memory/a.md", "First.\n\nTwo.\n");
    laptop.sync();
    desktop.items().ok("state", "reject", desktop.sync().at("/candidates/0/id").asText());
    desktop.learn("memory/a.md", "One.\n\nSecond.\n");
    desktop.sync();

    assertThat(laptop.sync().at("/candidates/0/conflicts")).hasSize(1);
    laptop.items().fails(3, "state", "accept", "--all", "--yes");
  }

  @Test
  @Tag("slow")
  void sentencesThatStartAlikeBothStayAndAFileBesideAFolderOfItsNameIsAConflict() {
    String skill = "---\ndescription: K\n---\nK.\n";
    laptop.items().ok("remember that we always run the full integration test suite before pushing");
    desktop
        .items()
        .ok("remember that we always run the full integration test suite before tagging");
    laptop.learn("skills/k/SKILL.md", skill, "skills/k/ref", "A file.\n");
    desktop.learn("skills/k/SKILL.md", skill, "skills/k/ref/x.md", "In a folder.\n");
    laptop.sync();

    assertThat(desktop.sync().path("candidates").findValues("conflicts").toString())
        .isEqualTo("[[], [\"skills/k/ref/x.md\"]]");
    desktop.catchUp();
    laptop.catchUp();
    assertThat(laptop.files()).isEqualTo(desktop.files()).hasLineCount(4);
  }

  @Test
  @Tag("slow")
  void aRemoteThatIsEmptiedOrWoundBackRemovesNothing() {
    laptop.learn("memory/a.md", "A.\n");
    laptop.learn("memory/b.md", "B.\n");
    laptop.sync();
    laptop.sync();
    for (String harm : List.of("update-ref refs/heads/%1$s %1$s~", "branch -D %s")) {
      laptop.remote().sh("git " + harm.formatted(Machine.BRANCH));
      assertThat(laptop.sync().path("candidates")).isEmpty();
      assertThat(laptop.remote().git("ls-tree", "-r", Machine.BRANCH)).contains("a.md", "b.md");
    }
  }

  @Test
  @Tag("slow")
  void aRemoteThatIsAwayOrRefusesLosesNothingAndADryRunChangesNothing() {
    assertThat(desktop.items().fails(2, "state", "sync")).contains("state sync URL");
    laptop.learn("memory/a.md", "A.\n");
    desktop.learn("memory/b.md", "B.\n");
    laptop.sync();
    String refs = desktop.items().git("for-each-ref") + desktop.remote().git("for-each-ref");

    assertThat(desktop.items().fails(1, "state", "sync", "../nowhere"))
        .contains("nothing was changed");
    JsonNode planned = desktop.sync("--dry-run");
    assertThat(List.of(planned.path("sent").size(), planned.path("candidates").size()))
        .containsOnly(1);
    assertThat(desktop.items().git("for-each-ref") + desktop.remote().git("for-each-ref"))
        .isEqualTo(refs);
    desktop.items().fails(2, "state", "sync");

    desktop
        .remote()
        .write("hooks/pre-receive", "#!/bin/sh\necho closed today; exit 1\n")
        .sh("chmod +x hooks/*");
    assertThat(desktop.items().fails(1, "state", "sync", desktop.url())).contains("closed today");
    assertThat(desktop.candidates()).hasSize(1);
    desktop.remote().sh("rm hooks/*");
    desktop.catchUp();
    laptop.catchUp();
    assertThat(laptop.files()).isEqualTo(desktop.files()).hasLineCount(2);
  }

  @Test
  @Tag("slow")
  void aSyncThatLosesARaceStartsAgain() {
    laptop.learn("memory/a.md", "A.\n");
    desktop.learn("memory/b.md", "B.\n");
    laptop.sync();
    // The laptop's push lands between the desktop's fetch and its push.
    desktop.remote().sh("git branch -m " + Machine.BRANCH + " held");
    desktop
        .remote()
        .write(
            "hooks/pre-receive",
            "#!/bin/sh\nunset GIT_QUARANTINE_PATH\nrm \"$0\"\ngit branch "
                + Machine.BRANCH
                + " held\n")
        .sh("chmod +x hooks/*");

    JsonNode raced = desktop.sync();

    assertThat(raced.path("candidates")).hasSize(1);
    assertThat(desktop.remote().git("ls-tree", "-r", Machine.BRANCH)).contains("a.md", "b.md");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pre-receive", "post-receive"})
  @Tag("slow")
  void aSyncThatIsKilledAroundItsPushLeavesNoConflictWithItself(String hook) {
    laptop.learn("memory/a.md", "A.\n");
    laptop
        .remote()
        .write("hooks/" + hook, "#!/bin/sh\nrm \"$0\"\nkill -9 $(cat ../pid)\nexit 1\n")
        .sh("chmod +x hooks/*");
    Exit<String> killed =
        laptop
            .box()
            .attempt(
                "",
                List.of(
                    "sh",
                    "-c",
                    "echo $$ > \"$1/../pid\"; exec \"$0\" state sync \"$1\"",
                    Sandbox.launcher(),
                    laptop.url()));
    assertThat(killed.code()).isEqualTo(137);

    laptop.learn("memory/a.md", "A, changed.\n");
    assertThat(laptop.sync().path("candidates")).isEmpty();
    desktop.catchUp();
    assertThat(desktop.items().inForce()).contains("A, changed.");
  }

  @Test
  @Tag("slow")
  void whatIsNoValidItemOnTheRemoteIsLeftOutAndLeftAlone() {
    laptop.learn("memory/a.md", "A.\n");
    laptop.sync();
    laptop.editRemote(
        """
        echo hello > README.md; echo 'commit: [' > $p/policy.yaml; printf 'B.\\r\\n' > $p/memory/b.md
        mkdir $p/workflows; printf 'description: x\\nsteps: [{script: none}]\\n' > $p/workflows/w.yaml
        git add . ':!*/b.md'; git commit -qm Faults; git add .; git commit -qm 'By hand'""");

    JsonNode report = desktop.sync();

    assertThat(report.path("candidates").findValuesAsText("reason"))
        .containsExactly("A test", "By hand");
    assertThat(report.path("warnings").toString())
        .contains("policy.yaml, line", "no script called none");
    desktop.learn("memory/c.md", "C.\n");
    desktop.catchUp();
    assertThat(desktop.sync().path("sent")).isEmpty();
    assertThat(desktop.remote().git("ls-tree", "-r", Machine.BRANCH))
        .contains("README.md", "policy.yaml", "c.md");
  }

  @Test
  @Tag("slow")
  void aServerIsReachedWithThePersonsOwnCredentials() throws IOException {
    laptop.learn("memory/a.md", "A.\n");
    try (PasswordRemote server = new PasswordRemote(laptop.remote().root)) {
      assertThat(laptop.items().fails(1, "state", "sync", server.url())).contains("credentials");
      String token = server.url().replace("//", "//hunter2tok@");
      assertThat(laptop.items().fails(1, "state", "sync", token, "--verbose"))
          .doesNotContain("hunter2tok");
      laptop
          .box()
          .git(
              "config",
              "--global",
              "credential.helper",
              "!f() { echo username=%s; echo password=%s; }; f"
                  .formatted(PasswordRemote.USER, PasswordRemote.PASSWORD));
      assertThat(laptop.items().ok("state", "sync", server.url())).startsWith("Sent 1 change");
    }
    assertThat(desktop.sync().path("candidates")).hasSize(1);
  }

  @Test
  @Tag("slow")
  void theProjectsOwnRemoteNeedsAYesAndAPasswordIsNeverShown() {
    laptop.learn("memory/a.md", "A.\n");
    assertThat(laptop.items().fails(3, "state", "sync", "../origin.git")).contains("state share");
    laptop.box().git("init", "-q", "../other");
    new Items(laptop.box().at("../other")).fails(3, "state", "sync", "../origin.git");
    laptop.items().fails(2, "state", "sync", "two", "words");
    assertThat(laptop.box().git("ls-remote", "origin")).doesNotContain(Machine.BRANCH);
    assertThat(new RemoteAddress("https://me:hunter2@example.com/s.git").shown())
        .isEqualTo("https://example.com/s.git");
    assertThat(new RemoteAddress("ssh://git@example.com/s.git").shown()).contains("git@");
  }
}
