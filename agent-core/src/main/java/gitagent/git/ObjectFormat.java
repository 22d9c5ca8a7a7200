package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The hash function that names a repository's objects. */
public enum ObjectFormat {
  SHA1("SHA-1", 40),
  SHA256("SHA-256", 64);

  private final String algorithm;
  private final int digits;

  ObjectFormat(String algorithm, int digits) {
    this.algorithm = algorithm;
    this.digits = digits;
  }

  public static ObjectFormat of(Repo repo) {
    return repo.layout().format();
  }

  /** The commit or, where there is none, the empty tree, which a diff takes in its place. */
  public static String orEmptyTree(Repo repo, @Nullable String commit) {
    return commit == null ? of(repo).emptyTree().hex() : commit;
  }

  public ObjectId zero() {
    return ObjectId.of("0".repeat(digits));
  }

  public ObjectId emptyBlob() {
    return blobOf("");
  }

  /** The id of a blob that holds this text, as a link's holds its target. */
  public ObjectId blobOf(String text) {
    return blobOf(text.getBytes(UTF_8));
  }

  public ObjectId blobOf(byte[] bytes) {
    MessageDigest digest = start("blob", bytes.length);
    digest.update(bytes);
    return finish(digest);
  }

  public ObjectId emptyTree() {
    return finish(start("tree", 0));
  }

  /** A digest that has been given an object's header, and waits for its content. */
  public MessageDigest start(String type, long size) {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      digest.update((type + " " + size + "\0").getBytes(UTF_8));
      return digest;
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  public static ObjectId finish(MessageDigest digest) {
    return ObjectId.of(HexFormat.of().formatHex(digest.digest()));
  }
}
