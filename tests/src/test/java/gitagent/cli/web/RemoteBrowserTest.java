package gitagent.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.PasswordRemote;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@InChromium
class RemoteBrowserTest {
  @TempDir Path directory;

  @Test
  void aPushThatNeedsAPasswordSaysSoAndWorksWithAHelper() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    Path bare = box.repo().root().resolve(box.git("remote", "get-url", "origin").strip());
    try (PasswordRemote remote = new PasswordRemote(bare);
        Page page = new Page(box)) {
      box.git("remote", "set-url", "origin", remote.url());
      page.click("#push");
      page.approve();
      page.awaitText("#log .problem", "credential helper");
      page.awaitIdle();
      assertThat(box.git("ls-remote", bare.toString())).doesNotContain("feature/login");

      box.git(
          "config",
          "credential.helper",
          "!printf 'username=%s\\npassword=%s\\n' "
              + PasswordRemote.USER
              + " "
              + PasswordRemote.PASSWORD
              + " #");
      page.click("#push");
      page.approve();
      assertThat(box.git("ls-remote", bare.toString()))
          .contains(box.git("rev-parse", "HEAD").strip() + "\trefs/heads/feature/login");
      assertThat(page.texts("body").get(0)).doesNotContain(PasswordRemote.PASSWORD);
    }
  }

  @Test
  void theHeaderFetchesPullsAndSyncs() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.sh(
        """
    git stash -qu; git switch -q main; git pull -q --ff-only
    git commit -q --allow-empty -m "From a colleague"; git push -q
    git reset -q --hard HEAD~1; git update-ref refs/remotes/origin/main HEAD
    """);
    try (Page page = new Page(box)) {
      page.click("#fetch");
      page.awaitText("#pull .count", "1");
      page.awaitIdle();
      page.click("#pull");
      page.approve();
      assertThat(box.git("log", "-1", "--format=%s")).contains("From a colleague");

      box.git("switch", "-q", "feature/login");
      page.awaitText("#branch", "feature/login");
      page.click("#sync");
      page.approve();
      assertThat(box.git("log", "--format=%s", "feature/login")).contains("From a colleague");
    }
  }

  @Test
  void aDivergedBranchOffersTheWayThatKeepsItsWork() throws IOException {
    Sandbox box = Sandbox.fixture(directory);
    box.sh("git stash -qu; git switch -q main; git commit -q --allow-empty -m Mine");
    try (Page page = new Page(box)) {
      page.click("#pull");
      page.click("#log button", "pull with merge");
      page.approve();
      assertThat(box.git("log", "--format=%s")).contains("Mine", "Add changelog");

      // Once pushed commits are rewritten here, a pull would only bring them back.
      box.sh("git push -q; git commit -q --amend -m Reworded");
      page.awaitText("#suggestions", "force push");
      assertThat(page.texts("#suggestions").get(0)).doesNotContain("pull");
      page.click("#push");
      page.click("#log .problem button", "force push");
      page.approveLoss();
      assertThat(box.git("log", "-1", "--format=%s", "origin/main")).isEqualTo("Reworded");
      assertThat(page.texts("#log > button")).isEmpty();
    }
  }
}
