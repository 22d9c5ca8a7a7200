package gitagent.git;

import org.jspecify.annotations.Nullable;

/** The full name of a commit, tree, blob or tag object. */
public final class ObjectId {
  private final String hex;

  private ObjectId(String hex) {
    this.hex = hex;
  }

  public static ObjectId of(String hex) {
    return new ObjectId(hex);
  }

  public String hex() {
    return hex;
  }

  /** The first seven digits, as people quote it. */
  public String brief() {
    return hex.substring(0, Math.min(7, hex.length()));
  }

  /** Whether it is all zeros, which is how git says that there is no object. */
  public boolean isZero() {
    return hex.chars().allMatch(digit -> digit == '0');
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ObjectId id && hex.equals(id.hex);
  }

  @Override
  public int hashCode() {
    return hex.hashCode();
  }

  @Override
  public String toString() {
    return hex;
  }
}
