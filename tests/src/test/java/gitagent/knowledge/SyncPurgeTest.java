package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SyncPurgeTest extends TwoMachines {
  @BeforeEach
  void bothKnowThePrivateItem() {
    laptop.learn("memory/keep.md", "We use tabs.\n");
    laptop.items().ok("remember that the launch is codenamed Bluebird");
    laptop.sync();
    desktop.catchUp();
  }

  private static final String ITEM = "the-launch-is-codenamed-bluebird";
  private static final String FILE = "memory/" + ITEM + ".md";

  private static String stateOf(Machine machine) {
    return machine.items().git("cat-file", "--batch-all-objects", "--batch")
        + machine.box().at(machine.items().home().directory()).read("sync-v1.json");
  }

  @Test
  void aPurgeLeavesTheRemoteAndDoesNotComeBackFromAMachineThatEditedIt() {
    desktop.learn(FILE, "Bluebird launches in May.\n");
    desktop.sync();
    assertThat(laptop.items().ok("state", "forget", ITEM, "--purge"))
        .contains("Any copy remains on the remote " + laptop.url(), "Every other machine");
    assertThat(laptop.sync().path("candidates")).isEmpty();

    desktop.learn(FILE, "Bluebird launches in June.\n");
    assertThat(desktop.sync().path("warnings").toString())
        .contains("this machine's history still has a copy", "--purge");
    JsonNode removal = desktop.onlyCandidate();
    assertThat(removal.path("reason").asText()).contains("purged");
    desktop.items().ok("state", "accept", removal.path("id").asText());
    assertThat(desktop.files()).isEqualTo(laptop.files());

    desktop.items().ok("state", "rollback");
    assertThat(desktop.sync().path("sent")).isEmpty();
    assertThat(laptop.sync().path("candidates")).isEmpty();
    assertThat(stateOf(laptop) + Machine.everythingIn(laptop.remote()))
        .doesNotContainIgnoringCase("bluebird")
        .contains("We use tabs.");

    desktop.items().ok("state", "forget", ITEM, "--purge");
    assertThat(desktop.sync().path("warnings")).isEmpty();
    assertThat(stateOf(desktop)).doesNotContainIgnoringCase("bluebird");
  }

  @Test
  void anItemWrittenAnewUnderAPurgedNameTravelsAndTheOldTextDoesNot() {
    laptop.items().ok("state", "forget", ITEM, "--purge");
    laptop.learn(FILE, "It has no name.\n");
    laptop.sync();
    desktop.catchUp();
    desktop.learn(FILE, "It has no name yet.\n");
    desktop.sync();
    laptop.catchUp();

    assertThat(laptop.items().inForce()).contains("It has no name yet.");
    assertThat(Machine.everythingIn(laptop.remote())).doesNotContain("codenamed Bluebird");
  }

  @Test
  void aSecondPurgeFindsTheObjectsThatTheFirstOnePacked() {
    laptop.items().ok("state", "forget", ITEM, "--purge");
    laptop.learn("memory/other.md", "Another private matter.\n");
    Exit<String> second = laptop.box().launch("", "state", "forget", "other", "--purge");
    assertThat(second.code()).as(second.err()).isZero();
    assertThat(stateOf(laptop)).contains("We use tabs.").doesNotContain("private matter");
  }

  @Test
  void followingAPurgeSparesWhatWasWrittenAnewMeanwhile() {
    laptop.items().ok("state", "forget", ITEM, "--purge");
    laptop.sync();
    desktop.catchUp();
    laptop.learn(FILE, "It has no name.\n");
    laptop.sync();
    desktop.items().ok("state", "forget", ITEM, "--purge");
    desktop.catchUp();

    assertThat(laptop.sync().path("candidates")).isEmpty();
    assertThat(desktop.items().inForce()).contains("It has no name.");
  }

  @Test
  void aPurgeBeforeAnySyncConcernsTheSameTextAndNotTheSameName() {
    Machine spare = Machine.named("spare", directory);
    spare.learn("memory/keep.md", "Something else.\n");
    spare.items().ok("remember that the launch is codenamed Bluebird");
    spare.items().ok("state", "forget", "keep", "--purge");
    spare.items().ok("state", "forget", ITEM, "--purge");

    assertThat(spare.sync().path("candidates").toString())
        .contains("We use tabs.")
        .doesNotContain("Bluebird");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"git remote set-url origin ../renamed.git", "rm .git/git-agent/project-v1"})
  void aPurgeReachesTheFolderOfACloneThatIsGoneOrHasAnotherRemote(String change) {
    laptop.items().ok("state", "forget", ITEM, "--purge");
    laptop.box().sh(change);

    assertThat(laptop.sync().toString() + Machine.everythingIn(laptop.remote()))
        .doesNotContainIgnoringCase("bluebird");
  }

  @Test
  void neitherAWithdrawnCandidateNorASupersedesListKeepsIt() {
    laptop.learn("memory/newer.md", "---\nsupersedes: [" + ITEM + "]\n---\nIt has no name.\n");
    laptop.sync();
    desktop.catchUp();
    Machine spare = Machine.named("spare", directory);
    spare.sync();
    laptop.items().ok("state", "forget", ITEM, "--purge");
    laptop.sync();
    desktop.catchUp();
    spare.sync();

    assertThat(stateOf(spare) + Machine.everythingIn(laptop.remote()))
        .doesNotContainIgnoringCase("bluebird");
    assertThat(desktop.files()).isEqualTo(laptop.files());
  }

  @Test
  void aServerThatForbidsRewritingStillLosesTheItemAndIsNamedAsHoldingACopy() {
    laptop.remote().git("config", "receive.denyNonFastForwards", "true");
    laptop.items().ok("state", "forget", ITEM, "--purge");

    assertThat(laptop.sync().path("warnings").toString())
        .contains("remains in the remote's history");
    assertThat(laptop.remote().git("ls-tree", "-r", Machine.BRANCH)).doesNotContain(ITEM);
    laptop.remote().git("config", "receive.denyNonFastForwards", "false");
    desktop.sync();
    assertThat(Machine.everythingIn(laptop.remote())).doesNotContainIgnoringCase("bluebird");
  }
}
