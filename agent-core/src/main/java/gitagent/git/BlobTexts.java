package gitagent.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads blobs whole, with one char for each byte, so that no encoding can damage them. */
public final class BlobTexts {
  /** The largest file that is taken apart by line. */
  public static final int MOST_BYTES = 8 << 20;

  /** Git looks this far for a NUL. */
  public static final int BINARY_PROBE = 8000;

  private BlobTexts() {}

  /** The text of each blob that is small enough. One that stands for no file is empty. */
  public static Map<ObjectId, String> of(Repo repo, Collection<Blob> blobs) {
    Map<ObjectId, String> texts =
        upTo(MOST_BYTES, repo, blobs.stream().filter(Blob::isFile).map(Blob::id).toList());
    texts.put(ObjectFormat.of(repo).zero(), "");
    return texts;
  }

  /** The texts of those blobs that have at most so many bytes, read with one process. */
  public static Map<ObjectId, String> upTo(int most, Repo repo, List<ObjectId> blobs) {
    Map<ObjectId, String> texts = new HashMap<>();
    List<String> ids = blobs.stream().map(ObjectId::hex).distinct().toList();
    if (!ids.isEmpty()) {
      repo.read(
          GitCommand.of("cat-file", "--batch=%(objectsize)").revisions(ids, List.of()),
          out -> read(new BufferedInputStream(out), ids, most, texts));
    }
    return texts;
  }

  /** Whether lines mean anything in it: it is neither binary nor a pointer into LFS. */
  public static boolean hasLines(String text) {
    int nul = text.indexOf('\0');
    return (nul < 0 || nul >= BINARY_PROBE) && !text.startsWith("version https://git-lfs");
  }

  private static boolean read(
      InputStream in, List<String> ids, int most, Map<ObjectId, String> texts) throws IOException {
    for (String id : ids) {
      StringBuilder header = new StringBuilder();
      for (int c = in.read(); c >= 0 && c != '\n'; c = in.read()) {
        header.append((char) c);
      }
      if (header.toString().matches("\\d+")) {
        long size = Long.parseLong(header.toString());
        if (size <= most) {
          texts.put(ObjectId.of(id), new String(in.readNBytes((int) size), ISO_8859_1));
        }
        in.skipNBytes(size <= most ? 1 : size + 1);
      }
    }
    return true;
  }
}
