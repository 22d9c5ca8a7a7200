package gitagent.patch;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.git.Repo;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountedDiffTest {
  @TempDir Path temp;

  @Test
  void aLargeChangeIsCountedOnceAndOtherContentIsCountedAfresh() {
    Sandbox box = Sandbox.empty(temp);
    box.sh(
        """
        seq 50 > moved; seq 60 90 > edited; echo a > gone; echo b > link; echo c > mode; echo d > old
        git add .; git commit -qm Base
        git mv moved 'new name'; echo 51 >> 'new name'; git mv old same; echo e >> edited
        rm gone link; ln -s mode link; chmod +x mode; : > empty; printf 'x\\0' > binary
        seq 200000 > large; git add -A
        """);
    Repo repo = box.repo();
    List<FileChange> staged = new PendingCommit(true, List.of()).files(repo);
    box.git("commit", "-qm", "Change");
    List<FileChange> counted = Patch.between("HEAD^", "HEAD").files(box.repo());
    // Without the content, the counts can come only from memory.
    box.sh("rm .git/objects/$(git rev-parse HEAD:edited | sed 's,..,&/,')");

    assertThat(Patch.between("HEAD^", "HEAD").files(repo.fresh()))
        .hasSize(10)
        .isEqualTo(staged)
        .isEqualTo(counted);

    box.sh("git hash-object -w edited; echo more >> large; git commit -qa --amend --no-edit");
    assertThat(Patch.between("HEAD^", "HEAD").files(repo.fresh()))
        .extracting(FileChange::describe)
        .contains("added large (+200001 -0)");
  }
}
