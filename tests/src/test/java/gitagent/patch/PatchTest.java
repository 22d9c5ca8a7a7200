package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PatchTest {
  @Test
  void aHunkCountsFromZeroEvenWhereARangeIsEmptyOrAMergeHasSeveral() {
    assertThat(Hunk.parse("@@ -3,2 +3,4 @@ a +1 b")).isEqualTo(new Hunk(2, 4, 2, 6));
    assertThat(Hunk.parse("@@ -0,0 +1 @@")).isEqualTo(new Hunk(0, 0, 0, 1));
    assertThat(Hunk.parse("@@ -7 +6,0 @@")).isEqualTo(new Hunk(6, 7, 6, 6));
    assertThat(Hunk.parse("@@@ -1,2 -5,3 +9,4 @@@")).isEqualTo(new Hunk(0, 2, 8, 12));
  }

  @Test
  void aLongLineComesInOverlappingPiecesAndItsRestMayBeSkipped() throws IOException {
    String line = "x".repeat(65_533) + "token" + "y".repeat(100_000) + "\n";
    Lines lines = new Lines(new ByteArrayInputStream((line + "last").getBytes(UTF_8)));
    assertThat(lines.next()).hasSize(65_536);
    assertThat(lines.cut && lines.advance()).isTrue();
    assertThat(new String(lines.buffer, lines.from, lines.until - lines.from, UTF_8))
        .contains("token");
    assertThat(lines.next()).asString(UTF_8).isEqualTo("last");
    assertThat(lines.cut).isFalse();
    assertThat(lines.next()).isNull();
  }

  @Test
  void whatSmallTextsDoNotNeedGoesToTheLargeOnes() {
    assertThat(TextBudget.share(100, LongStream.of(500, 10, 70))).isEqualTo(45);
    assertThat(TextBudget.share(100, LongStream.of(10, 90))).isEqualTo(100);
  }
}
