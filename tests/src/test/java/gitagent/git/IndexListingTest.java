package gitagent.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class IndexListingTest {
  @Test
  void findsExactlyThePathsThatDifferHoweverTheOutputArrives() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      Map<String, List<String>> before = new TreeMap<>();
      Map<String, List<String>> after = new TreeMap<>();
      Map<RepoPath, Transition<List<IndexEntry>>> expected = new TreeMap<>();
      for (int i = 0; i < 60; i++) {
        String name = "file" + i;
        List<String> old = stages(random);
        List<String> now = random.nextInt(8) == 0 ? stages(random) : old;
        before.put(name, old);
        after.put(name, now);
        if (!old.equals(now)) {
          expected.put(RepoPath.of(name), new Transition<>(entries(old), entries(now)));
        }
      }

      assertThat(listing(before, random).changesTo(listing(after, random)))
          .as("seed " + seed)
          .isEqualTo(expected);
    }
  }

  @Test
  void readsANameThatIsLongerThanItsBuffer() throws IOException {
    String name = "x".repeat(200_000);
    IndexListing one = listing(Map.of(name, List.of(line(0, 0))), new Random(0));

    assertThat(listing(Map.of(), new Random(0)).changesTo(one)).containsOnlyKeys(RepoPath.of(name));
  }

  /** A path is absent, in conflict with some of its three stages, or merged. */
  private static List<String> stages(Random random) {
    return switch (random.nextInt(8)) {
      case 0 -> List.of();
      case 1 -> List.of(line(1, 0), line(2, random.nextInt(2)));
      case 2, 3 -> List.of(line(1, 0), line(2, 0), line(3, random.nextInt(2)));
      default -> List.of(line(0, random.nextInt(2)));
    };
  }

  private static String line(int stage, int version) {
    return (stage == 0 ? "H" : "M") + " 100644 " + "a".repeat(39) + version + " " + stage;
  }

  private static List<IndexEntry> entries(List<String> lines) {
    return lines.stream().map(IndexEntry::parse).toList();
  }

  private static IndexListing listing(Map<String, List<String>> index, Random random)
      throws IOException {
    StringBuilder text = new StringBuilder();
    index.forEach((name, lines) -> lines.forEach(line -> text.append(line + "\t" + name + "\0")));
    return new IndexListing(
        new ByteArrayInputStream(text.toString().getBytes(ISO_8859_1)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, 1 + random.nextInt(2_000)));
          }
        },
        Set.of());
  }
}
