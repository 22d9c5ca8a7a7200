package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.knowledge.sync.RemoteAddress;
import gitagent.testing.PasswordRemote;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A remote that is guarded, away, raced for or edited by hand. */
class SyncRemoteTest extends TwoMachines {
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
