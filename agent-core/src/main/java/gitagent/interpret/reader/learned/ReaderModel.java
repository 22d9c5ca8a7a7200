package gitagent.interpret.reader.learned;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/**
 * All that the reader has learned. The build makes it from the examples, so it has no version.
 *
 * @param moods tells a clause that asks {@link #HOW} from a question, an order, a refusal and other
 *     talk
 * @param joints tells a joint that {@link #SPLITS} two clauses from one inside a clause
 */
public record ReaderModel(
    WordOdds words, Classifier intents, Classifier moods, Classifier roles, Classifier joints) {
  public static final String RESOURCE = "prompts/reader/model.bin";
  public static final String HOW = "how";
  public static final String SPLITS = "splits";
  public static final String PLAIN = "plain";
  public static final String ASIDE = "aside";

  public static ReaderModel load() {
    try (DataInputStream in =
        new DataInputStream(
            Objects.requireNonNull(
                ReaderModel.class.getResourceAsStream("/" + RESOURCE), RESOURCE))) {
      return new ReaderModel(
          new WordOdds(ByteRows.read(in)),
          Classifier.read(in),
          Classifier.read(in),
          Classifier.read(in),
          Classifier.read(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    words.costs().write(out);
    for (Classifier classifier : List.of(intents, moods, roles, joints)) {
      classifier.write(out);
    }
    return bytes.toByteArray();
  }
}
