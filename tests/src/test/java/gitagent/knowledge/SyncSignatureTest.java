package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SyncSignatureTest extends TwoMachines {
  @BeforeEach
  void bothSignAndTheLaptopHasSent() {
    assumeTrue(laptop.box().attempt("", List.of("sh", "-c", "command -v ssh-keygen")).ok());
    for (Machine machine : List.of(laptop, desktop)) {
      machine
          .box()
          .sh(
              """
          ssh-keygen -q -t ed25519 -N '' -f ~/key
          echo "alice@example.com $(cat ~/key.pub)" > ~/signers
          git config --global gpg.format ssh
          git config --global gpg.ssh.allowedSignersFile ~/signers
          git config --global user.signingKey ~/key
          git config --global commit.gpgSign true""");
    }
    laptop.learn("memory/tabs.md", "We use tabs.\n");
    laptop.sync();
  }

  private void trustLaptop() {
    desktop.box().sh("cat " + laptop.box().base + "/home/signers >> ~/signers");
  }

  private void assertArrives(String risk, String signature) {
    desktop.sync();
    JsonNode candidate = desktop.onlyCandidate();
    assertThat(candidate.path("risk").asText()).isEqualTo(risk);
    assertThat(desktop.items().ok("state", "diff", candidate.path("id").asText()))
        .contains(signature);
  }

  @Test
  void versionsAreSignedAndAKeyThatIsNotKnownRaisesTheRiskUntilItIs() {
    laptop.items().git("verify-commit", "main");
    laptop.remote().git("verify-commit", Machine.BRANCH);

    assertArrives("high", "unknown key");
    assertThat(desktop.items().fails(3, "state", "accept", "--yes")).contains("unknown key");

    trustLaptop();
    assertArrives("medium", "good signature from alice@example.com");
    desktop.items().ok("state", "accept");
    desktop.items().git("verify-commit", "main");
  }

  @Test
  void aVersionThatWasChangedOrStrippedIsHighRisk() {
    trustLaptop();
    laptop.editRemote(
        """
        echo 'We use spaces.' > $p/memory/tabs.md; git add .
        git reset -q --hard $(git cat-file commit HEAD | sed "1s/.*/tree $(git write-tree)/" | git hash-object -t commit -w --stdin)""");
    assertArrives("high", "bad signature");

    laptop.editRemote("git commit -q --amend --no-edit --no-gpg-sign");
    assertArrives("high", "unsigned");
  }

  @Test
  void aMachineThatDoesNotSignRemembersThatTheRemoteWasSigned() {
    trustLaptop();
    desktop.box().git("config", "--global", "commit.gpgSign", "false");
    assertArrives("medium", "good signature");
    laptop.editRemote("git commit -q --amend --no-edit --no-gpg-sign");
    assertArrives("high", "unsigned");
  }

  @Test
  void aPurgeSignsTheHistoryAgainWithoutVouchingForADoubtfulVersion() {
    trustLaptop();
    laptop.learn("memory/private.md", "A private matter.\n");
    laptop.sync();

    laptop.editRemote(
        "echo 'We use none.' > $p/memory/tabs.md; git commit --no-gpg-sign -qam None");
    laptop.items().ok("state", "forget", "private", "--purge");
    laptop.sync();
    laptop.remote().git("verify-commit", Machine.BRANCH + "~");
    laptop.items().git("verify-commit", "main");
    assertArrives("high", "unsigned");
  }

  @Test
  void aKeyOutOfReachCostsNoChangeHereAndSendsNothingUnsigned() {
    laptop.box().sh("mv ~/key ~/away");
    laptop.learn("memory/english.md", "English.\n");
    assertThat(laptop.items().ok("state", "log")).contains("could not sign");
    assertThat(laptop.items().fails(1, "state", "sync")).contains("git commit -S");
    assertThat(Machine.everythingIn(laptop.remote())).doesNotContain("English");

    laptop.box().sh("mv ~/away ~/key");
    assertThat(laptop.sync().path("sent")).hasSize(1);
  }
}
