package gitagent.patch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HunkTest {
  @Test
  void aCountThatGitTookBelowZeroIsNoLines() {
    assertThat(Hunk.parse("@@@ -1,18446744073709551615 -1,2 +1,1 @@@"))
        .isEqualTo(new Hunk(1, 1, 0, 1));
  }
}
