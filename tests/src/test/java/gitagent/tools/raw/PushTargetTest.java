package gitagent.tools.raw;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Risk;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PushTargetTest {
  @Test
  void aPushGoesWhereTheRemotesRefspecSendsIt(@TempDir Path temp) {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("git stash -qu; git switch -q main");
    box.git("config", "remote.origin.push", "refs/heads/*:refs/for/*");
    String branches = box.git("ls-remote", "--heads", "origin");
    RawGit git = new RawGit(box);

    box.commit("one", "1", "Add one");
    git.ok(Risk.WRITE, "push origin main");
    assertThat(box.git("ls-remote", "origin", "refs/for/main"))
        .startsWith(box.git("rev-parse", "HEAD"));
    box.commit("two", "2", "Add two");
    git.driver().ok("push");
    git.ok(Risk.WRITE, "push origin HEAD:refs/for/other");
    assertThat(box.git("ls-remote", "origin", "refs/for/*").lines())
        .hasSize(2)
        .allMatch(line -> line.startsWith(box.git("rev-parse", "HEAD")));
    assertThat(box.git("ls-remote", "--heads", "origin")).isEqualTo(branches);
  }
}
