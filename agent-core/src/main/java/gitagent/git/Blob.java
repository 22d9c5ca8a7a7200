package gitagent.git;

/** What a tree or the index holds at one path: git's mode, and an object id. */
public record Blob(String mode, ObjectId id) {
  /** What stands for a path that is not there. */
  public static Blob absent(Repo repo) {
    return new Blob("000000", ObjectFormat.of(repo).zero());
  }

  /** Whether it is a regular file, which alone has lines. */
  public boolean isFile() {
    return mode.startsWith("100");
  }

  /** False for the zeros that a raw diff gives to a side without the path. */
  public boolean exists() {
    return !mode.equals("000000");
  }

  public boolean isSubmodule() {
    return mode.equals("160000");
  }

  public boolean isLink() {
    return mode.equals("120000");
  }
}
