package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.testing.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What travels, to which project, and at what risk. */
class StateSyncTest extends TwoMachines {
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
}
